"""What marking gives the tutor and the students: marks, feedback and a report."""
