"""Joint tables, the rules of probability and Bayes' rule."""
