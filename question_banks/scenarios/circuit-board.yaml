title: The circuit board
intro: A factory is testing a circuit board that has just left the production line.
variables:
  V:
    about: the temperature of the soldering oven
    states:
      cool: the oven ran too cool
      hot: the oven ran too hot
      right: the oven ran at the right temperature
    table: [0.1..0.3, 0.1..0.3]
  J:
    states:
      true: a solder joint is faulty
      false: every solder joint is sound
    parents: [V]
    table:
      cool: 0.5..0.7
      hot: 0.3..0.4
      right: 0.05..0.15
  D:
    states:
      true: the solder looks dull
      false: the solder looks shiny
    observable: true
    parents: [V]
    table:
      cool: 0.7..0.9
      hot: 0.3..0.5
      right: 0.1..0.2
  B:
    states:
      true: the board has browned
      false: the board has not browned
    observable: true
    parents: [V]
    table:
      cool: 0.01..0.05
      hot: 0.6..0.8
      right: 0.1..0.2
  X:
    states:
      true: the X-ray check flags the board
      false: the X-ray check clears the board
    observable: true
    parents: [J]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  E:
    states:
      true: the electrical test fails
      false: the electrical test passes
    observable: true
    parents: [J]
    table:
      true: 0.6..0.8
      false: 0.02..0.08
  G:
    about: the fate of the board
    states:
      scrap: the board is scrapped
      rework: the board is reworked
      ship: the board is shipped
    observable: true
    parents: [B, E]
    table:
      true, true: [0.6..0.7, 0.2..0.25]
      true, false: [0.2..0.4, 0.2..0.4]
      false, true: [0.1..0.2, 0.5..0.6]
      false, false: [0.01..0.05, 0.05..0.15]
