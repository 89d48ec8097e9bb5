"""Frozen data: a question is written once here, and every writer and the marker read it."""
