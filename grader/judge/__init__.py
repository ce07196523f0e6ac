"""Run a submission on the locked cases, and decide and explain its points."""
