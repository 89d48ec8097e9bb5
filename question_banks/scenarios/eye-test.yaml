title: The eye test
intro: An optometrist is testing the eyes of a new patient.
variables:
  A:
    states:
      true: the patient is over sixty
      false: the patient is not over sixty
    table: 0.2..0.4
  G:
    states:
      true: the patient has glaucoma
      false: the patient does not have glaucoma
    parents: [A]
    table:
      true: 0.1..0.2
      false: 0.01..0.05
  C:
    states:
      true: the patient has a cataract
      false: the patient has no cataract
    parents: [A]
    table:
      true: 0.3..0.5
      false: 0.02..0.08
  H:
    states:
      true: the eye pressure is high
      false: the eye pressure is normal
    observable: true
    parents: [G]
    table:
      true: 0.6..0.8
      false: 0.1..0.2
  N:
    states:
      true: the optic nerve looks hollowed
      false: the optic nerve looks healthy
    observable: true
    parents: [G]
    table:
      true: 0.7..0.9
      false: 0.05..0.15
  B:
    states:
      true: the field test finds a blind patch
      false: the field test finds no blind patch
    observable: true
    parents: [G]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  R:
    states:
      true: the patient reads the chart poorly
      false: the patient reads the chart well
    observable: true
    parents: [G, C]
    table:
      true, true: 0.8..0.9
      true, false: 0.3..0.5
      false, true: 0.6..0.7
      false, false: 0.1..0.2
  L:
    about: the look of the lens
    states:
      cloudy: the lens looks cloudy
      hazy: the lens looks slightly hazy
      clear: the lens looks clear
    observable: true
    parents: [C]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
