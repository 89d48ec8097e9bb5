title: The volcano
intro: An observatory is reviewing one week of readings from an island volcano.
variables:
  M:
    states:
      true: magma is rising
      false: no magma is rising
    table: 0.05..0.15
  R:
    states:
      true: the week has been rainy
      false: the week has been dry
    table: 0.2..0.4
  G:
    states:
      true: sulphur levels are high
      false: sulphur levels are normal
    observable: true
    parents: [M]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  B:
    states:
      true: the summit is bulging
      false: the summit is not bulging
    observable: true
    parents: [M]
    table:
      true: 0.5..0.8
      false: 0.02..0.08
  Q:
    states:
      true: small earthquakes are frequent
      false: small earthquakes are rare
    observable: true
    parents: [M]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  L:
    states:
      true: a landslide has occurred
      false: no landslide has occurred
    observable: true
    parents: [M, R]
    table:
      true, true: 0.7..0.9
      true, false: 0.4..0.6
      false, true: 0.3..0.5
      false, false: 0.01..0.05
  C:
    states:
      true: the summit path is closed
      false: the summit path is open
    observable: true
    parents: [Q, L]
    table:
      true, true: 0.8..0.9
      true, false: 0.3..0.5
      false, true: 0.6..0.7
      false, false: 0.05..0.15
  S:
    states:
      true: the stream runs muddy
      false: the stream runs clear
    observable: true
    parents: [L]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
