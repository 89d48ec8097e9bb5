"""The stages of `mark`: whose paper each row is, the review list, and what is stored."""
