"""Draw from a strategy, and shrink a draw, with Hypothesis's own engine.

Each draw is a run of its own. Within one run Hypothesis begins with the simplest values and then
varies earlier ones, whereas hidden cases must owe nothing to public ones. A draw can also be
shrunk later, from its seed alone.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import hypothesis
from hypothesis import Phase
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers

Drawn = TypeVar("Drawn")
# Builds a value, as the body of a composite strategy does. To make one for each draw is slow.
Builder = Callable[[st.DrawFn], Drawn]


class AllRejected(Exception):
    """A strategy's own filters rejected each of the many values that were tried."""


class _Fails(Exception):
    """Tells Hypothesis to shrink this value."""


class _Enough(BaseException):
    """Not an Exception, which Hypothesis would take for a failure."""


def example(build: Builder[Drawn], seed: int) -> Drawn:
    """Return a random value, or raise AllRejected."""
    found: list[Drawn] = []

    def keep(value: Drawn) -> None:
        found.append(value)
        raise _Enough

    _run(build, seed, keep)
    if not found:
        raise AllRejected
    return found[0]


def shrink(build: Builder[Drawn], seed: int, fails: Callable[[Drawn], bool], trials: int) -> None:
    """Show ``fails`` the example of this seed, and then up to ``trials`` simpler values.

    The last one that it accepts is the simplest.
    """
    left = trials

    def judge(value: Drawn) -> None:
        nonlocal left
        left -= 1
        if left < 0:
            raise _Enough
        if fails(value):
            raise _Fails

    # A strategy may raise on choices that only shrinking makes, and code that keeps state may not
    # fail twice alike. What was found until then still stands.
    with suppress(Exception):
        _run(build, seed, judge)


_SETTINGS = hypothesis.settings(
    max_examples=2,
    phases=[Phase.generate, Phase.shrink],
    database=None,
    deadline=None,
    derandomize=False,
    suppress_health_check=list(hypothesis.HealthCheck),
    report_multiple_bugs=False,
    verbosity=hypothesis.Verbosity.quiet,
)
# The builder and the visitor of each run in progress. Building a test costs more than a draw.
_runs: list[tuple[Builder[Any], Callable[[Any], None]]] = []


@st.composite
def _after_the_simplest(draw: st.DrawFn) -> list[Any]:
    """Hypothesis's first example has the simplest of every choice, so here it draws nothing."""
    build, _ = _runs[-1]
    return [build(draw)] if draw(st.booleans()) else []


@_SETTINGS
@hypothesis.given(_after_the_simplest())
def _test(drawn: list[Any]) -> None:
    for value in drawn:
        _runs[-1][1](value)


# Without a key, Hypothesis reads and digests the test's source in every run to make one.
vars(_test)["_hypothesis_internal_database_key"] = None


def _run(build: Builder[Drawn], seed: int, visit: Callable[[Drawn], None]) -> None:
    _runs.append((build, visit))
    try:
        with _by_the_seed_alone(), suppress(_Enough):
            hypothesis.seed(seed)(_test)()
    finally:
        _runs.pop()


@contextmanager
def _by_the_seed_alone() -> Iterator[None]:
    """Keep Hypothesis from drawing the constants of imported code, and from writing caches.

    Those constants would tie the draws to what was imported, and could put a secret value of the
    reference into a public case.
    """
    harvest = providers._get_local_constants
    providers._get_local_constants = providers.Constants  # type: ignore[attr-defined]
    providers.CONSTANTS_CACHE.cache.clear()
    set_hypothesis_home_dir(os.devnull)
    try:
        yield
    finally:
        providers._get_local_constants = harvest
        providers.CONSTANTS_CACHE.cache.clear()
        set_hypothesis_home_dir(None)
