title: The snow slope
intro: A mountain guide is judging a snow slope before leading a party across it.
variables:
  N:
    about: the overnight snowfall
    states:
      none: no snow fell overnight
      light: light snow fell overnight
      heavy: heavy snow fell overnight
    table: [0.3..0.5, 0.2..0.4]
  U:
    states:
      true: the slope is unstable
      false: the slope is stable
    parents: [N]
    table:
      none: 0.05..0.15
      light: 0.2..0.3
      heavy: 0.5..0.7
  R:
    states:
      true: the valley road is covered in snow
      false: the valley road is clear of snow
    observable: true
    parents: [N]
    table:
      none: 0.01..0.05
      light: 0.3..0.5
      heavy: 0.7..0.9
  K:
    states:
      true: yesterday's tracks are buried
      false: yesterday's tracks are visible
    observable: true
    parents: [N]
    table:
      none: 0.05..0.15
      light: 0.4..0.6
      heavy: 0.8..0.9
  C:
    states:
      true: cracks spread from the guide's skis
      false: no cracks spread from the guide's skis
    observable: true
    parents: [U]
    table:
      true: 0.5..0.8
      false: 0.05..0.15
  B:
    states:
      true: a test block slides easily
      false: a test block does not slide easily
    observable: true
    parents: [U]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  H:
    states:
      true: the snow sounds hollow
      false: the snow sounds firm
    observable: true
    parents: [U]
    table:
      true: 0.4..0.7
      false: 0.1..0.2
