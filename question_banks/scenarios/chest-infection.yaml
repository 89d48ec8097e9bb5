title: The chest clinic
intro: A doctor is examining a patient who has felt unwell for a week.
variables:
  V:
    states:
      true: the patient has had a recent virus
      false: the patient has had no recent virus
    table: 0.2..0.4
  N:
    states:
      true: the patient has pneumonia
      false: the patient does not have pneumonia
    parents: [V]
    table:
      true: 0.2..0.4
      false: 0.02..0.08
  A:
    states:
      true: the patient has asthma
      false: the patient does not have asthma
    table: 0.1..0.2
  X:
    states:
      true: the X-ray shows a shadow
      false: the X-ray is clear
    observable: true
    parents: [N]
    table:
      true: 0.7..0.9
      false: 0.1..0.2
  B:
    states:
      true: the blood test is positive
      false: the blood test is negative
    observable: true
    parents: [N]
    table:
      true: 0.6..0.9
      false: 0.1..0.3
  S:
    states:
      true: the patient is short of breath
      false: the patient is breathing normally
    observable: true
    parents: [N, A]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
  R:
    states:
      true: the patient is referred to hospital
      false: the patient is sent home
    observable: true
    parents: [X, S]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.2..0.4
      false, false: 0.01..0.05
  L:
    states:
      true: the patient sleeps badly
      false: the patient sleeps well
    observable: true
    parents: [S]
    table:
      true: 0.6..0.8
      false: 0.1..0.3
