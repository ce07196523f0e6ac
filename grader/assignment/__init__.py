"""Read an assignment: its YAML, its own Python and its locked cases."""
