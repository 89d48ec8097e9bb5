"""The tutor's workflows."""
