"""Quizzes and gradebook files for Moodle and Canvas."""
