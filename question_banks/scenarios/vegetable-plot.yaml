title: The vegetable plot
intro: A gardener has taken over an allotment and is growing potatoes on one plot.
variables:
  S:
    about: the type of soil
    states:
      clay: the soil is clay
      loam: the soil is loam
      sand: the soil is sandy
    table: [0.2..0.4, 0.3..0.5]
  B:
    states:
      true: a handful of soil holds its shape
      false: a handful of soil crumbles
    observable: true
    parents: [S]
    table:
      clay: 0.8..0.9
      loam: 0.4..0.6
      sand: 0.1..0.2
  D:
    states:
      true: a test hole drains within an hour
      false: a test hole does not drain within an hour
    observable: true
    parents: [S]
    table:
      clay: 0.1..0.2
      loam: 0.4..0.6
      sand: 0.7..0.9
  R:
    states:
      true: the roots are rotting
      false: the roots are healthy
    parents: [S]
    table:
      clay: 0.4..0.6
      loam: 0.2..0.3
      sand: 0.05..0.15
  Y:
    states:
      true: the leaves are yellow
      false: the leaves are green
    observable: true
    parents: [R]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  W:
    states:
      true: the stems are wilting
      false: the stems are upright
    observable: true
    parents: [R]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  H:
    about: the size of the harvest
    states:
      poor: the harvest is poor
      fair: the harvest is fair
      good: the harvest is good
    observable: true
    parents: [Y, W]
    table:
      true, true: [0.6..0.7, 0.2..0.25]
      true, false: [0.4..0.5, 0.2..0.3]
      false, true: [0.3..0.4, 0.3..0.4]
      false, false: [0.1..0.2, 0.2..0.3]
