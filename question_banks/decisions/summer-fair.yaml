title: The summer fair
intro: The organiser of a summer fair must choose where to hold it.
variables:
  R:
    states:
      true: it rains on the day
      false: the day is dry
    table: 0.2..0.5
  F:
    states:
      true: the forecast is for rain
      false: the forecast is for a dry day
    parents: [R]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  field:
    means: hold the fair in the open
    utility: {true: -70..-40, false: 80..100}
  hall:
    means: hold the fair in the village hall
    utility: {true: 35..50, false: 10..30}
  tent:
    means: hire a large tent
    utility: {true: 5..25, false: 50..70}
