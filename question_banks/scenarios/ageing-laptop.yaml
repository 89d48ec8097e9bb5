title: The old laptop
intro: A technician is examining a laptop that has been brought in for a service.
variables:
  D:
    states:
      true: the disk is failing
      false: the disk is healthy
    table: 0.1..0.3
  M:
    states:
      true: the laptop has malware
      false: the laptop is free of malware
    table: 0.1..0.3
  C:
    states:
      true: the disk makes a clicking noise
      false: the disk makes no clicking noise
    observable: true
    parents: [D]
    table:
      true: 0.4..0.7
      false: 0.02..0.08
  E:
    states:
      true: the self-test reports errors
      false: the self-test reports no errors
    observable: true
    parents: [D]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  A:
    states:
      true: adverts appear on the desktop
      false: no adverts appear on the desktop
    observable: true
    parents: [M]
    table:
      true: 0.5..0.8
      false: 0.05..0.15
  V:
    states:
      true: the virus scan is positive
      false: the virus scan is negative
    observable: true
    parents: [M]
    table:
      true: 0.7..0.9
      false: 0.02..0.08
  S:
    states:
      true: the laptop starts slowly
      false: the laptop starts at normal speed
    observable: true
    parents: [D, M]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.5..0.7
      false, false: 0.1..0.2
  W:
    states:
      true: the start-up log shows a warning
      false: the start-up log shows no warning
    observable: true
    parents: [S]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
