title: The house survey
intro: A surveyor is inspecting the back bedroom of an old terraced house.
variables:
  R:
    about: the condition of the roof
    states:
      sound: the roof is sound
      worn: the roof is worn
      broken: the roof is broken
    table: [0.4..0.6, 0.2..0.3]
  D:
    states:
      true: the wall is damp
      false: the wall is dry
    parents: [R]
    table:
      sound: 0.1..0.2
      worn: 0.3..0.5
      broken: 0.7..0.9
  S:
    states:
      true: pieces of slate lie in the yard
      false: no pieces of slate lie in the yard
    observable: true
    parents: [R]
    table:
      sound: 0.02..0.08
      worn: 0.2..0.4
      broken: 0.6..0.8
  L:
    states:
      true: daylight shows in the loft
      false: no daylight shows in the loft
    observable: true
    parents: [R]
    table:
      sound: 0.01..0.05
      worn: 0.1..0.3
      broken: 0.6..0.9
  M:
    states:
      true: the moisture meter reads high
      false: the moisture meter reads low
    observable: true
    parents: [D]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  W:
    states:
      true: the wallpaper is peeling
      false: the wallpaper is firmly stuck
    observable: true
    parents: [D]
    table:
      true: 0.5..0.7
      false: 0.1..0.2
  B:
    states:
      true: the surveyor advises calling a builder
      false: the surveyor does not advise calling a builder
    observable: true
    parents: [L, M]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
