title: The radar echo
intro: A controller at a small airfield is watching one echo on the radar.
variables:
  K:
    about: the kind of object
    states:
      bird: the object is a bird
      drone: the object is a drone
      plane: the object is a plane
    table: [0.4..0.6, 0.1..0.3]
  S:
    states:
      true: the echo is strong
      false: the echo is weak
    observable: true
    parents: [K]
    table:
      bird: 0.05..0.15
      drone: 0.2..0.4
      plane: 0.7..0.9
  L:
    states:
      true: the track is straight
      false: the track is not straight
    observable: true
    parents: [K]
    table:
      bird: 0.1..0.3
      drone: 0.4..0.6
      plane: 0.8..0.9
  R:
    states:
      true: the object is sending radio signals
      false: the object is sending no radio signals
    parents: [K]
    table:
      bird: 0.01..0.03
      drone: 0.5..0.7
      plane: 0.8..0.9
  C:
    states:
      true: the scanner picks up a signal
      false: the scanner picks up no signal
    observable: true
    parents: [R]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  H:
    states:
      true: the controller's headset crackles
      false: the controller's headset does not crackle
    observable: true
    parents: [R]
    table:
      true: 0.4..0.6
      false: 0.1..0.2
  D:
    states:
      true: a departure is held back
      false: no departure is held back
    observable: true
    parents: [S, C]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.3..0.5
      false, false: 0.02..0.08
