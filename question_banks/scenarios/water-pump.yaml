title: The water pump
intro: An engineer is inspecting a pump at a waterworks.
variables:
  W:
    states:
      true: the bearing is worn
      false: the bearing is sound
    table: 0.1..0.3
  B:
    states:
      true: the inlet is blocked
      false: the inlet is clear
    table: 0.1..0.3
  V:
    states:
      true: the pump vibrates
      false: the pump does not vibrate
    observable: true
    parents: [W]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  M:
    states:
      true: the oil contains metal flakes
      false: the oil is free of metal flakes
    observable: true
    parents: [W]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  H:
    states:
      true: the casing is hot
      false: the casing is cool
    observable: true
    parents: [W]
    table:
      true: 0.6..0.8
      false: 0.1..0.3
  L:
    states:
      true: the flow is low
      false: the flow is normal
    observable: true
    parents: [W, B]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.5..0.7
      false, false: 0.05..0.15
  S:
    states:
      true: the pump shuts itself down
      false: the pump keeps running
    observable: true
    parents: [H, L]
    table:
      true, true: 0.7..0.9
      true, false: 0.4..0.6
      false, true: 0.2..0.3
      false, false: 0.01..0.05
  R:
    states:
      true: the reservoir level is falling
      false: the reservoir level is steady
    observable: true
    parents: [L]
    table:
      true: 0.6..0.9
      false: 0.1..0.2
