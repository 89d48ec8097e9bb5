title: The footbridge
intro: A surveyor is inspecting one span of a concrete footbridge.
variables:
  S:
    states:
      true: the deck is salted in winter
      false: the deck is never salted
    table: 0.6..0.8
  C:
    states:
      true: the steel bars are corroded
      false: the steel bars are sound
    parents: [S]
    table:
      true: 0.3..0.5
      false: 0.1..0.2
  J:
    states:
      true: the expansion joint has seized
      false: the expansion joint moves freely
    parents: [S]
    table:
      true: 0.3..0.4
      false: 0.1..0.2
  R:
    states:
      true: the concrete has rust stains
      false: the concrete has no rust stains
    observable: true
    parents: [C]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  H:
    states:
      true: the concrete sounds hollow
      false: the concrete sounds solid
    observable: true
    parents: [C]
    table:
      true: 0.5..0.8
      false: 0.1..0.3
  V:
    states:
      true: the voltage survey is positive
      false: the voltage survey is negative
    observable: true
    parents: [C]
    table:
      true: 0.7..0.9
      false: 0.2..0.3
  K:
    states:
      true: the span is cracked
      false: the span is free of cracks
    observable: true
    parents: [C, J]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
  G:
    about: the grade given to the span
    states:
      poor: the span is graded poor
      fair: the span is graded fair
      good: the span is graded good
    observable: true
    parents: [K]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
