title: The stomach complaint
intro: A doctor is reviewing a patient who has been referred with stomach pains.
variables:
  C:
    states:
      true: the patient has coeliac disease
      false: the patient does not have coeliac disease
    table: 0.02..0.08
  D:
    states:
      true: the patient's diet lacks iron
      false: the patient's diet has enough iron
    table: 0.1..0.3
  A:
    states:
      true: the antibody test is positive
      false: the antibody test is negative
    observable: true
    parents: [C]
    table:
      true: 0.8..0.9
      false: 0.02..0.08
  B:
    states:
      true: the biopsy is abnormal
      false: the biopsy is normal
    observable: true
    parents: [C]
    table:
      true: 0.7..0.9
      false: 0.01..0.05
  W:
    states:
      true: the patient has lost weight
      false: the patient has not lost weight
    observable: true
    parents: [C]
    table:
      true: 0.4..0.7
      false: 0.1..0.2
  H:
    states:
      true: the haemoglobin level is low
      false: the haemoglobin level is normal
    observable: true
    parents: [C, D]
    table:
      true, true: 0.8..0.9
      true, false: 0.5..0.7
      false, true: 0.4..0.6
      false, false: 0.05..0.15
  E:
    states:
      true: the patient feels exhausted
      false: the patient does not feel exhausted
    observable: true
    parents: [W, H]
    table:
      true, true: 0.8..0.9
      true, false: 0.4..0.6
      false, true: 0.5..0.7
      false, false: 0.1..0.3
  L:
    states:
      true: the patient looks pale
      false: the patient does not look pale
    observable: true
    parents: [H]
    table:
      true: 0.6..0.8
      false: 0.1..0.2
