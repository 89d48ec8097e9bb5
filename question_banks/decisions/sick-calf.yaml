title: The sick calf
intro: A vet must decide how to care for a calf with a cough.
variables:
  B:
    states:
      true: the infection is bacterial
      false: the infection is viral
    table: 0.3..0.7
  T:
    states:
      true: the blood test is positive
      false: the blood test is negative
    parents: [B]
    table:
      true: 0.7..0.9
      false: 0.1..0.3
actions:
  treat:
    means: give a full course of antibiotics
    utility: {true: 60..80, false: -30..-10}
  rest:
    means: let the calf rest
    utility: {true: -60..-30, false: 80..100}
  nurse:
    means: keep the calf in for nursing
    utility: {true: 25..40, false: 45..60}
