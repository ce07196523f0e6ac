"""What students get: the starter, the handout, the public cases and a wheel to run them."""
