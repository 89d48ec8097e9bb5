"""Seeded randomness: the stream, random networks and tables, and the redraw loop."""
