"""Reads what a tutor writes in a bank: marked-up text, formulas and whole questions."""
