title: Reasoning under uncertainty
course: Sample problem sheet
questions:
  - type: bayes
