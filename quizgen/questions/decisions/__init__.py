"""Choosing an action under uncertainty."""
