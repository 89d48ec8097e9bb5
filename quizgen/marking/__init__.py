"""Reads typed answers and judges them against a key."""
