"""Grade convexity and gradient-descent homework."""
