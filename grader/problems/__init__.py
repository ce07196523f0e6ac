"""Functions, matrices and hard instances, each built with its certificate."""
