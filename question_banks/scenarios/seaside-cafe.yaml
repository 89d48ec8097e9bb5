title: The seaside café
intro: The owner of a seaside café is looking back on one Saturday's trade.
variables:
  W:
    about: the weather
    states:
      sunny: the day was sunny
      cloudy: the day was cloudy
      wet: the day was wet
    table: [0.2..0.4, 0.3..0.5]
  B:
    states:
      true: the beach was crowded
      false: the beach was quiet
    parents: [W]
    table:
      sunny: 0.7..0.9
      cloudy: 0.3..0.5
      wet: 0.05..0.15
  U:
    states:
      true: an umbrella was left behind
      false: no umbrella was left behind
    observable: true
    parents: [W]
    table:
      sunny: 0.01..0.05
      cloudy: 0.1..0.3
      wet: 0.5..0.7
  S:
    states:
      true: the soup sold out
      false: some soup was left
    observable: true
    parents: [W]
    table:
      sunny: 0.1..0.2
      cloudy: 0.3..0.5
      wet: 0.6..0.8
  C:
    states:
      true: the car park was full
      false: the car park had spaces
    observable: true
    parents: [B]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
  D:
    states:
      true: every deckchair was hired
      false: some deckchairs went unhired
    observable: true
    parents: [B]
    table:
      true: 0.5..0.8
      false: 0.05..0.15
  M:
    about: the level of the takings
    states:
      low: the takings were low
      average: the takings were average
      high: the takings were high
    observable: true
    parents: [S, C]
    table:
      true, true: [0.02..0.08, 0.1..0.3]
      true, false: [0.2..0.3, 0.4..0.5]
      false, true: [0.1..0.2, 0.3..0.5]
      false, false: [0.6..0.7, 0.2..0.25]
