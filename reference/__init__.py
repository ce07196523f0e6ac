"""The model solution: convexity tests, and descent with its bounds."""
