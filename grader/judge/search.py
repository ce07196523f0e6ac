"""Run Hypothesis: to draw values, or to find and shrink a failing case."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.errors import Flaky, Unsatisfiable

from grader.assignment.case import Case
from grader.problems.plain import Values


class _Found(Exception):
    pass


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for one more failure to shrink."""


def draw(strategy: st.SearchStrategy[Values], count: int, seed: int) -> list[Values]:
    """Up to ``count`` draws, the simplest possible one first."""
    drawn: list[Values] = []
    _run(strategy, drawn.append, count, seed)
    return drawn


def smallest_failure(
    strategy: st.SearchStrategy[Values],
    failing: Callable[[Values], Case | None],
    *,
    examples: int,
    seed: int,
    go_on: Callable[[], bool],
) -> Case | None:
    """``failing`` returns the case if it fails. The search ends early once ``go_on`` is False."""
    failures = []

    def test(values: Values) -> None:
        if not go_on():
            raise _Enough
        if case := failing(values):
            failures.append(case)
            raise _Found

    with suppress(_Found, _Enough, Flaky):
        _run(strategy, test, examples, seed)
    return min(reversed(failures), key=lambda case: case.size, default=None)


def _run(
    strategy: st.SearchStrategy[Values], test: Callable[[Values], Any], examples: int, seed: int
) -> None:
    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=[hypothesis.Phase.generate, hypothesis.Phase.shrink],
        suppress_health_check=list(hypothesis.HealthCheck),
        report_multiple_bugs=False,
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def run(values: Values) -> None:
        test(values)

    # Hypothesis keeps caches, which would otherwise litter the folder that we were run in.
    with tempfile.TemporaryDirectory() as home, suppress(Unsatisfiable):
        set_hypothesis_home_dir(home)
        try:
            run()
        finally:
            set_hypothesis_home_dir(None)
