title: The loaf
intro: Tom is baking a loaf of bread at home.
variables:
  Y:
    states:
      true: the yeast is stale
      false: the yeast is fresh
    table: 0.1..0.3
  K:
    states:
      true: the kitchen is cold
      false: the kitchen is warm
    table: 0.2..0.4
  D:
    states:
      true: the yeast smells sour
      false: the yeast does not smell sour
    observable: true
    parents: [Y]
    table:
      true: 0.5..0.8
      false: 0.1..0.3
  W:
    states:
      true: the yeast fails to froth in warm water
      false: the yeast froths in warm water
    observable: true
    parents: [Y]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  B:
    states:
      true: the butter is hard
      false: the butter is soft
    observable: true
    parents: [K]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  R:
    states:
      true: the dough rises slowly
      false: the dough rises normally
    observable: true
    parents: [Y, K]
    table:
      true, true: 0.8..0.9
      true, false: 0.6..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
  L:
    states:
      true: the loaf is dense
      false: the loaf is light
    observable: true
    parents: [R]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  C:
    about: the family's verdict
    states:
      poor: the family rates the loaf poor
      fair: the family rates the loaf fair
      good: the family rates the loaf good
    observable: true
    parents: [L]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
