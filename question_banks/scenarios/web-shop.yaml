title: The web shop
intro: An engineer is checking how an online shop is running this evening.
variables:
  S:
    states:
      true: a sale is under way
      false: no sale is under way
    table: 0.1..0.3
  D:
    states:
      true: the database is overloaded
      false: the database is coping
    parents: [S]
    table:
      true: 0.5..0.7
      false: 0.1..0.2
  N:
    states:
      true: the network is congested
      false: the network is flowing freely
    parents: [S]
    table:
      true: 0.4..0.6
      false: 0.1..0.3
  Q:
    states:
      true: the query queue is long
      false: the query queue is short
    observable: true
    parents: [D]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  A:
    states:
      true: the database monitor raises an alert
      false: the database monitor stays silent
    observable: true
    parents: [D]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
  L:
    states:
      true: pages load slowly
      false: pages load at normal speed
    observable: true
    parents: [D, N]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
  C:
    states:
      true: a customer complains
      false: no customer complains
    observable: true
    parents: [L]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  R:
    about: the share of baskets abandoned
    states:
      high: many baskets are abandoned
      medium: a moderate number of baskets are abandoned
      low: few baskets are abandoned
    observable: true
    parents: [L]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
