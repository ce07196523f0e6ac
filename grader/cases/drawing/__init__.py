"""Entries of `given` as Hypothesis strategies. A kit carries this folder."""
