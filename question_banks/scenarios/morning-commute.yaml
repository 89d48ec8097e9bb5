title: The morning commute
intro: Priya takes the bus to work. Consider her journey on one weekday morning.
variables:
  S:
    states:
      true: snow is falling
      false: no snow is falling
    table: 0.1..0.2
  C:
    states:
      true: a crash has closed the ring road
      false: the ring road is open
    parents: [S]
    table:
      true: 0.3..0.5
      false: 0.1..0.2
  D:
    states:
      true: the depot is short of drivers
      false: the depot has enough drivers
    parents: [S]
    table:
      true: 0.5..0.7
      false: 0.1..0.3
  R:
    states:
      true: the radio reports a hold-up
      false: the radio reports no hold-up
    observable: true
    parents: [C]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  M:
    states:
      true: the traffic map shows a queue
      false: the traffic map shows no queue
    observable: true
    parents: [C]
    table:
      true: 0.7..0.9
      false: 0.2..0.3
  B:
    states:
      true: the bus is late
      false: the bus is on time
    observable: true
    parents: [C, D]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.4..0.6
      false, false: 0.1..0.3
  A:
    about: the time of Priya's arrival
    states:
      early: Priya arrives early
      punctual: Priya arrives on time
      late: Priya arrives late
    observable: true
    parents: [B]
    table:
      true: [0.02..0.08, 0.1..0.3]
      false: [0.2..0.3, 0.5..0.6]
