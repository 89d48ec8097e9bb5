title: The video call
intro: Amira is joining a video call from her flat.
variables:
  W:
    about: the strength of the wireless signal
    states:
      weak: the wireless signal is weak
      fair: the wireless signal is fair
      strong: the wireless signal is strong
    table: [0.1..0.3, 0.2..0.4]
  D:
    states:
      true: a flatmate is downloading a game
      false: no flatmate is downloading a game
    table: 0.1..0.3
  B:
    states:
      true: the laptop shows full signal bars
      false: the laptop does not show full signal bars
    observable: true
    parents: [W]
    table:
      weak: 0.02..0.08
      fair: 0.3..0.5
      strong: 0.8..0.9
  R:
    states:
      true: the laptop keeps reconnecting
      false: the laptop stays connected
    observable: true
    parents: [W]
    table:
      weak: 0.5..0.7
      fair: 0.2..0.3
      strong: 0.01..0.05
  L:
    states:
      true: packets are being lost
      false: no packets are being lost
    parents: [W, D]
    table:
      weak, true: 0.8..0.9
      weak, false: 0.6..0.7
      fair, true: 0.5..0.7
      fair, false: 0.2..0.4
      strong, true: 0.3..0.5
      strong, false: 0.02..0.08
  V:
    states:
      true: the picture freezes
      false: the picture runs smoothly
    observable: true
    parents: [L]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  S:
    states:
      true: the sound breaks up
      false: the sound is clear
    observable: true
    parents: [L]
    table:
      true: 0.5..0.8
      false: 0.1..0.3
