title: The buried ditch
intro: An archaeologist is digging a trench across an old ditch, on a site that was settled in three periods.
variables:
  A:
    about: the period of the ditch
    states:
      early: the ditch dates from the early period
      middle: the ditch dates from the middle period
      late: the ditch dates from the late period
    table: [0.1..0.3, 0.3..0.5]
  K:
    states:
      true: the trench yields worked flint
      false: the trench yields no worked flint
    observable: true
    parents: [A]
    table:
      early: 0.7..0.9
      middle: 0.2..0.4
      late: 0.05..0.15
  G:
    states:
      true: the trench yields glazed pottery
      false: the trench yields no glazed pottery
    observable: true
    parents: [A]
    table:
      early: 0.01..0.05
      middle: 0.1..0.3
      late: 0.6..0.8
  M:
    states:
      true: metal objects lie in the ditch
      false: no metal objects lie in the ditch
    parents: [A]
    table:
      early: 0.1..0.2
      middle: 0.6..0.8
      late: 0.3..0.5
  D:
    states:
      true: the detector gives a signal
      false: the detector gives no signal
    observable: true
    parents: [M]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  S:
    states:
      true: the soil has green stains
      false: the soil has no green stains
    observable: true
    parents: [M]
    table:
      true: 0.4..0.6
      false: 0.02..0.08
  E:
    states:
      true: the dig is extended
      false: the dig is not extended
    observable: true
    parents: [K, D]
    table:
      true, true: 0.8..0.9
      true, false: 0.3..0.5
      false, true: 0.5..0.7
      false, false: 0.05..0.15
