"""The verdict that an answer is wrong."""

from typing import Any

from grader.assignment.schema import Problem


class Wrong(Exception):
    """Raised by a check: ``Wrong("the point is outside the box", yours=x, lo=lo)``.

    Each keyword becomes a labelled line of the message.
    """

    problem: Problem = "value"

    def __init__(self, headline: str, /, **details: Any) -> None:
        super().__init__(headline)
        self.headline = headline
        self.details = details

    def of_kind(self, problem: Problem) -> "Wrong":
        self.problem = problem
        return self
