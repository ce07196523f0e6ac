"""Moving to ``grader.cases.answers``."""

from grader.cases.answers import answers

__all__ = ["answers"]
