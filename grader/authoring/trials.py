"""Moving to ``grader.cases.running``."""

from grader.cases.running import plain, trying

__all__ = ["plain", "trying"]
