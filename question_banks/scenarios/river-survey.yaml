title: The river survey
intro: An ecologist is surveying one stretch of a lowland river.
variables:
  D:
    states:
      true: a farm drain feeds the stretch
      false: no farm drain feeds the stretch
    table: 0.2..0.4
  Q:
    about: the quality of the water
    states:
      poor: the water quality is poor
      fair: the water quality is fair
      good: the water quality is good
    parents: [D]
    table:
      true: [0.4..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.4]
  A:
    states:
      true: algae cover the stones
      false: the stones are free of algae
    observable: true
    parents: [Q]
    table:
      poor: 0.7..0.9
      fair: 0.4..0.6
      good: 0.1..0.2
  M:
    states:
      true: the net catches mayfly larvae
      false: the net catches no mayfly larvae
    observable: true
    parents: [Q]
    table:
      poor: 0.1..0.2
      fair: 0.4..0.6
      good: 0.7..0.9
  V:
    states:
      true: water voles live on the bank
      false: no water voles live on the bank
    parents: [Q]
    table:
      poor: 0.1..0.2
      fair: 0.3..0.4
      good: 0.5..0.7
  B:
    states:
      true: the survey finds burrows
      false: the survey finds no burrows
    observable: true
    parents: [V]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  C:
    states:
      true: the camera records a vole
      false: the camera records no vole
    observable: true
    parents: [V]
    table:
      true: 0.4..0.7
      false: 0.02..0.08
