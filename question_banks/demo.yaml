title: Sample problem sheet
course: Reasoning under uncertainty
questions:
  - type: bayes
  - type: odds
  - type: parameters
  - type: d-separation
  - type: variable-elimination
  - type: likelihood-weighting
