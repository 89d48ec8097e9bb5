"""Reasoning over time."""
