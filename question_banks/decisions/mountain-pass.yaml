title: The mountain pass
intro: A lorry driver must get a load across the mountains in winter.
variables:
  S:
    states:
      true: snow blocks the pass
      false: the pass is open
    table: 0.2..0.5
  W:
    states:
      true: the roadside sign shows a warning
      false: the roadside sign is blank
    parents: [S]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  climb:
    means: drive over the pass
    utility: {true: -80..-50, false: 70..90}
  detour:
    means: take the long road by the coast
    utility: {true: 10..20, false: 25..35}
  follow:
    means: wait for the snowplough and follow it
    utility: {true: -15..5, false: 45..60}
