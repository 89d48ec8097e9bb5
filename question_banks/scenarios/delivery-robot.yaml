title: The warehouse robot
intro: A robot is carrying a parcel along one aisle of a warehouse.
variables:
  L:
    states:
      true: a shelf has shed its load
      false: every shelf has kept its load
    table: 0.1..0.3
  B:
    states:
      true: the aisle is blocked
      false: the aisle is clear
    parents: [L]
    table:
      true: 0.6..0.8
      false: 0.1..0.2
  W:
    states:
      true: the floor is wet
      false: the floor is dry
    parents: [L]
    table:
      true: 0.3..0.5
      false: 0.05..0.15
  S:
    states:
      true: the sonar reports an obstacle
      false: the sonar reports no obstacle
    observable: true
    parents: [B]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  C:
    states:
      true: the camera reports an obstacle
      false: the camera reports no obstacle
    observable: true
    parents: [B]
    table:
      true: 0.6..0.8
      false: 0.1..0.2
  R:
    states:
      true: the robot slows to a crawl
      false: the robot keeps its speed
    observable: true
    parents: [B, W]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.3..0.5
      false, false: 0.05..0.15
  D:
    states:
      true: the parcel arrives late
      false: the parcel arrives on time
    observable: true
    parents: [R]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  G:
    about: the grip of the robot's wheels
    states:
      poor: the wheels have poor grip
      fair: the wheels have fair grip
      good: the wheels have good grip
    observable: true
    parents: [W]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
