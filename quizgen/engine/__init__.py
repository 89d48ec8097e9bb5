"""Exact probability."""
