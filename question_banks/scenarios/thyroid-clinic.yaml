title: The thyroid clinic
intro: A nurse is checking a patient at a hospital thyroid clinic.
variables:
  G:
    about: the activity of the thyroid
    states:
      slow: the thyroid is underactive
      fast: the thyroid is overactive
      normal: the thyroid is working normally
    table: [0.2..0.3, 0.1..0.3]
  R:
    states:
      true: the heart rhythm is irregular
      false: the heart rhythm is regular
    parents: [G]
    table:
      slow: 0.1..0.2
      fast: 0.3..0.5
      normal: 0.02..0.08
  W:
    states:
      true: the patient has gained weight
      false: the patient has not gained weight
    observable: true
    parents: [G]
    table:
      slow: 0.6..0.8
      fast: 0.05..0.15
      normal: 0.2..0.3
  S:
    states:
      true: the patient's hands shake
      false: the patient's hands are steady
    observable: true
    parents: [G]
    table:
      slow: 0.02..0.08
      fast: 0.6..0.8
      normal: 0.1..0.2
  E:
    states:
      true: the heart trace is abnormal
      false: the heart trace is normal
    observable: true
    parents: [R]
    table:
      true: 0.7..0.9
      false: 0.05..0.15
  A:
    states:
      true: the patient's smartwatch gives an alert
      false: the patient's smartwatch gives no alert
    observable: true
    parents: [R]
    table:
      true: 0.5..0.8
      false: 0.1..0.2
  D:
    states:
      true: the patient has dizzy spells
      false: the patient has no dizzy spells
    observable: true
    parents: [R]
    table:
      true: 0.4..0.6
      false: 0.1..0.3
