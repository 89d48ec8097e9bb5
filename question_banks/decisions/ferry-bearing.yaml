title: The ferry's engine
intro: A ferry's engineer must decide what to do about a bearing before the summer season.
variables:
  C:
    states:
      true: the bearing is cracked
      false: the bearing is sound
    table: 0.2..0.5
  V:
    states:
      true: the vibration test is positive
      false: the vibration test is negative
    parents: [C]
    table:
      true: 0.7..0.9
      false: 0.05..0.25
actions:
  replace:
    means: fit a new bearing now
    utility: {true: 15..25, false: -5..5}
  ignore:
    means: sail as usual
    utility: {true: -100..-70, false: 50..70}
  slow:
    means: sail at reduced speed
    utility: {true: -30..-10, false: 30..45}
