title: The second-hand van
intro: A plumber has been offered a second-hand van.
variables:
  G:
    states:
      true: the gearbox is worn
      false: the gearbox is sound
    table: 0.2..0.6
  N:
    states:
      true: the van is noisy on the test drive
      false: the van is quiet on the test drive
    parents: [G]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  buy:
    means: buy the van as it stands
    utility: {true: -100..-70, false: 50..80}
  rent:
    means: rent the van by the month
    utility: {true: -5..5, false: 10..20}
  insure:
    means: buy the van with a warranty
    utility: {true: -35..-15, false: 25..45}
