title: The vineyard
intro: On a spring evening, a grower must decide how to protect the vines overnight.
variables:
  F:
    states:
      true: there is a frost
      false: the night is mild
    table: 0.2..0.5
  C:
    states:
      true: the sky is clear at dusk
      false: the sky is cloudy at dusk
    parents: [F]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  heat:
    means: light heaters between the rows
    utility: {true: 15..30, false: 35..50}
  leave:
    means: do nothing
    utility: {true: -90..-60, false: 85..100}
  cover:
    means: cover the youngest vines
    utility: {true: -15..5, false: 65..80}
