title: The second-hand bicycle
intro: A buyer is looking over a second-hand bicycle.
variables:
  U:
    about: the amount of past use
    states:
      light: the bicycle has had light use
      medium: the bicycle has had medium use
      heavy: the bicycle has had heavy use
    table: [0.2..0.4, 0.3..0.5]
  S:
    states:
      true: the saddle is scuffed
      false: the saddle is not scuffed
    observable: true
    parents: [U]
    table:
      light: 0.1..0.2
      medium: 0.4..0.6
      heavy: 0.7..0.9
  B:
    states:
      true: the brake pads are thin
      false: the brake pads are not thin
    observable: true
    parents: [U]
    table:
      light: 0.05..0.15
      medium: 0.3..0.5
      heavy: 0.6..0.8
  C:
    states:
      true: the chain is worn
      false: the chain is not worn
    parents: [U]
    table:
      light: 0.05..0.15
      medium: 0.3..0.4
      heavy: 0.6..0.8
  G:
    states:
      true: the gears slip
      false: the gears do not slip
    observable: true
    parents: [C]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  R:
    states:
      true: the chain rattles
      false: the chain does not rattle
    observable: true
    parents: [C]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  D:
    states:
      true: the buyer asks for a discount
      false: the buyer does not ask for a discount
    observable: true
    parents: [B, G]
    table:
      true, true: 0.8..0.9
      true, false: 0.4..0.6
      false, true: 0.5..0.7
      false, false: 0.1..0.3
