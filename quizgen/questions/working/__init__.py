"""Turns the engine's traces into working, as a lecturer would write it on a board."""
