title: The car that stood idle
intro: A mechanic is looking at a car that has stood in a garage for a month.
variables:
  B:
    about: the charge in the battery
    states:
      flat: the battery is flat
      weak: the battery is weak
      full: the battery is fully charged
    table: [0.1..0.3, 0.2..0.4]
  S:
    states:
      true: the petrol is stale
      false: the petrol is fresh
    table: 0.1..0.3
  L:
    states:
      true: the headlights are bright
      false: the headlights are dim
    observable: true
    parents: [B]
    table:
      flat: 0.01..0.05
      weak: 0.3..0.5
      full: 0.8..0.9
  R:
    states:
      true: the radio works
      false: the radio is dead
    observable: true
    parents: [B]
    table:
      flat: 0.1..0.2
      weak: 0.5..0.7
      full: 0.8..0.9
  C:
    states:
      true: the petrol looks cloudy
      false: the petrol looks clear
    observable: true
    parents: [S]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  V:
    states:
      true: the petrol smells of varnish
      false: the petrol smells normal
    observable: true
    parents: [S]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  E:
    states:
      true: the engine starts
      false: the engine does not start
    observable: true
    parents: [B, S]
    table:
      flat, true: 0.01..0.03
      flat, false: 0.04..0.08
      weak, true: 0.1..0.2
      weak, false: 0.4..0.6
      full, true: 0.5..0.7
      full, false: 0.8..0.9
