"""The student's workflows."""
