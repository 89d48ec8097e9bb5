title: Approximate inference by sampling
course: Reasoning under uncertainty
questions:
  - type: prior-sampling
  - type: rejection-sampling
  - type: likelihood-weighting
  - type: gibbs-sampling
