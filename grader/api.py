"""What an assignment's own checks, symptoms and strategies import."""

from grader.judge.return_types import Wrong, show
from grader.judge.sampling import same_mean, unbiased, uniform
from grader.problems import steps
from grader.problems.oracle import Oracle, oracle
from grader.problems.tolerance import close

__all__ = [
    "Oracle",
    "Wrong",
    "close",
    "oracle",
    "same_mean",
    "show",
    "steps",
    "unbiased",
    "uniform",
]
