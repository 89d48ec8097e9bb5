"""The stages of an export to Moodle or Canvas."""
