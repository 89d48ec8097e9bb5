title: The beehive
intro: A beekeeper is opening one hive at the end of summer.
variables:
  M:
    states:
      true: the hive has mites
      false: the hive is free of mites
    table: 0.2..0.4
  Q:
    states:
      true: the queen is failing
      false: the queen is healthy
    table: 0.1..0.3
  W:
    states:
      true: some bees have crumpled wings
      false: no bees have crumpled wings
    observable: true
    parents: [M]
    table:
      true: 0.4..0.7
      false: 0.02..0.08
  S:
    states:
      true: the sugar test is positive
      false: the sugar test is negative
    observable: true
    parents: [M]
    table:
      true: 0.7..0.9
      false: 0.05..0.15
  C:
    states:
      true: the workers are building queen cells
      false: the workers are not building queen cells
    observable: true
    parents: [Q]
    table:
      true: 0.6..0.8
      false: 0.1..0.3
  B:
    states:
      true: the brood is patchy
      false: the brood is even
    observable: true
    parents: [M, Q]
    table:
      true, true: 0.8..0.9
      true, false: 0.4..0.6
      false, true: 0.6..0.7
      false, false: 0.05..0.15
  H:
    about: the yield of honey
    states:
      low: the honey yield is low
      medium: the honey yield is medium
      high: the honey yield is high
    observable: true
    parents: [W, B]
    table:
      true, true: [0.6..0.7, 0.2..0.25]
      true, false: [0.3..0.4, 0.3..0.4]
      false, true: [0.4..0.5, 0.2..0.3]
      false, false: [0.1..0.2, 0.3..0.4]
  N:
    states:
      true: the colony is small
      false: the colony is at full strength
    observable: true
    parents: [B]
    table:
      true: 0.6..0.8
      false: 0.1..0.2
