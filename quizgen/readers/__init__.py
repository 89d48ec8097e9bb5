"""Turns users' files into the model."""
