title: The rover's route
intro: A planetary rover must reach a ridge on the far side of a patch of sand.
variables:
  S:
    states:
      true: the sand is soft
      false: the sand is firm
    table: 0.2..0.5
  R:
    states:
      true: the radar echo is weak
      false: the radar echo is strong
    parents: [S]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
actions:
  cross:
    means: drive straight over the sand
    utility: {true: -100..-70, false: 70..90}
  avoid:
    means: go round by the rocks
    utility: {true: 5..15, false: 20..30}
  skirt:
    means: creep along the edge of the sand
    utility: {true: -25..-5, false: 40..55}
