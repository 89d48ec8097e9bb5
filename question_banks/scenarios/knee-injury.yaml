title: The knee injury
intro: A physiotherapist is assessing a footballer whose knee was hurt in a match.
variables:
  L:
    about: the state of the ligament
    states:
      intact: the ligament is intact
      sprained: the ligament is sprained
      torn: the ligament is torn
    table: [0.3..0.5, 0.2..0.4]
  C:
    states:
      true: the cartilage is damaged
      false: the cartilage is undamaged
    parents: [L]
    table:
      intact: 0.1..0.2
      sprained: 0.3..0.4
      torn: 0.5..0.7
  D:
    states:
      true: the drawer test is positive
      false: the drawer test is negative
    observable: true
    parents: [L]
    table:
      intact: 0.05..0.15
      sprained: 0.3..0.5
      torn: 0.7..0.9
  S:
    states:
      true: the knee is swollen
      false: the knee is not swollen
    observable: true
    parents: [L]
    table:
      intact: 0.1..0.3
      sprained: 0.4..0.6
      torn: 0.7..0.9
  K:
    states:
      true: the knee clicks
      false: the knee does not click
    observable: true
    parents: [C]
    table:
      true: 0.5..0.8
      false: 0.1..0.3
  J:
    states:
      true: the joint line is tender
      false: the joint line is not tender
    observable: true
    parents: [C]
    table:
      true: 0.6..0.9
      false: 0.2..0.3
  M:
    states:
      true: the player misses the next match
      false: the player is fit for the next match
    observable: true
    parents: [S, J]
    table:
      true, true: 0.8..0.9
      true, false: 0.4..0.6
      false, true: 0.5..0.7
      false, false: 0.1..0.2
