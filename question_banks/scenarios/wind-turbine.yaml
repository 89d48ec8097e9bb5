title: The wind turbine
intro: A technician is checking one turbine on a hillside wind farm in winter.
variables:
  G:
    states:
      true: the gearbox is damaged
      false: the gearbox is undamaged
    table: 0.05..0.15
  B:
    states:
      true: the blades are iced
      false: the blades are free of ice
    table: 0.1..0.3
  N:
    states:
      true: the gearbox is noisy
      false: the gearbox is quiet
    observable: true
    parents: [G]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  H:
    states:
      true: the oil is overheating
      false: the oil is at its usual temperature
    observable: true
    parents: [G]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  D:
    states:
      true: the oil filter holds debris
      false: the oil filter is clean
    observable: true
    parents: [G]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  L:
    states:
      true: the power output is low
      false: the power output is normal
    observable: true
    parents: [G, B]
    table:
      true, true: 0.8..0.9
      true, false: 0.4..0.6
      false, true: 0.6..0.7
      false, false: 0.05..0.15
  C:
    states:
      true: the control room calls out a crew
      false: the control room does not call out a crew
    observable: true
    parents: [H, L]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.3..0.5
      false, false: 0.01..0.05
  M:
    states:
      true: the farm misses its daily target
      false: the farm meets its daily target
    observable: true
    parents: [L]
    table:
      true: 0.6..0.8
      false: 0.1..0.3
