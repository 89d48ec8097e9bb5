"""Approximate inference by sampling."""
