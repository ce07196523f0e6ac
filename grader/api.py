"""What an assignment's own checks, symptoms and strategies import."""

from grader.judge import steps
from grader.judge.values import close, show
from grader.judge.wrong import Wrong
from grader.problems.oracle import Oracle, oracle

__all__ = ["Oracle", "Wrong", "close", "oracle", "show", "steps"]
