"""Blocks in a terminal: wrapped text, stacked fractions, ruled tables and pictures of graphs."""

from quizgen.writers.terminal.screen import Screen

__all__ = ["Screen"]
