"""Pages that work offline: a report for each student, and one for the class."""
