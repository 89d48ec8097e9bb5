title: The puffin burrow
intro: A warden is following one pair of puffins through the breeding season.
variables:
  W:
    states:
      true: the sea is unusually warm
      false: the sea is no warmer than usual
    table: 0.2..0.4
  E:
    about: the supply of sand eels
    states:
      scarce: sand eels are scarce
      moderate: sand eels are moderately common
      plentiful: sand eels are plentiful
    parents: [W]
    table:
      true: [0.4..0.6, 0.2..0.3]
      false: [0.1..0.2, 0.2..0.4]
  L:
    states:
      true: the parents make long fishing trips
      false: the parents make short fishing trips
    observable: true
    parents: [E]
    table:
      scarce: 0.7..0.9
      moderate: 0.4..0.6
      plentiful: 0.1..0.2
  B:
    states:
      true: the parents return with full beaks
      false: the parents do not return with full beaks
    observable: true
    parents: [E]
    table:
      scarce: 0.1..0.3
      moderate: 0.4..0.6
      plentiful: 0.7..0.9
  U:
    states:
      true: the chick is underfed
      false: the chick is well fed
    parents: [E]
    table:
      scarce: 0.6..0.8
      moderate: 0.3..0.4
      plentiful: 0.05..0.15
  C:
    states:
      true: the chick calls constantly
      false: the chick is mostly quiet
    observable: true
    parents: [U]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  S:
    states:
      true: the chick grows slowly
      false: the chick grows normally
    observable: true
    parents: [U]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
