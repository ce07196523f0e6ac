"""Run untrusted code in confined worker processes that hold only numbers."""
