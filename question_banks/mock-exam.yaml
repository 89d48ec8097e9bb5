title: Mock examination
course: Reasoning under uncertainty
duration: 2 hours
instructions:
  - You may use a calculator, but no notes.
  - Show your working in the space under each part.
questions:
  - type: joint-table
    marks: 10
  - type: bayes
    marks: 10
  - type: naive-bayes
    marks: 10
  - ask: [factorisation, parameters, markov-blanket]
    marks: 14
  - type: d-separation
    marks: 12
  - type: variable-elimination
    marks: 14
  - type: likelihood-weighting
    marks: 10
