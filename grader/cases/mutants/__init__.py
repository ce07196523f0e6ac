"""Mutants: right answers, each with one small edit made by a program."""
