"""What the structure of a Bayesian network says."""
