title: The apple tree
intro: A grower is following one apple tree from spring to harvest.
variables:
  W:
    states:
      true: the spring is wet
      false: the spring is dry
    table: 0.2..0.4
  S:
    states:
      true: the tree has scab
      false: the tree is free of scab
    parents: [W]
    table:
      true: 0.5..0.7
      false: 0.1..0.3
  B:
    states:
      true: bees visit the blossom often
      false: bees visit the blossom rarely
    parents: [W]
    table:
      true: 0.2..0.4
      false: 0.7..0.9
  L:
    states:
      true: the leaves have dark spots
      false: the leaves have no dark spots
    observable: true
    parents: [S]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  K:
    states:
      true: the twigs are blistered
      false: the twigs are smooth
    observable: true
    parents: [S]
    table:
      true: 0.4..0.6
      false: 0.05..0.15
  C:
    states:
      true: the crop is heavy
      false: the crop is light
    observable: true
    parents: [S, B]
    table:
      true, true: 0.4..0.6
      true, false: 0.05..0.15
      false, true: 0.7..0.9
      false, false: 0.2..0.3
  M:
    states:
      true: a branch needs a prop
      false: no branch needs a prop
    observable: true
    parents: [C]
    table:
      true: 0.4..0.6
      false: 0.02..0.08
  G:
    about: the growth of the grass
    states:
      lush: the grass is lush
      average: the grass is of average length
      sparse: the grass is sparse
    observable: true
    parents: [W]
    table:
      true: [0.5..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.3]
