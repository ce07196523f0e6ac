"""What running a reference shows: its speed, its randomness, and how far right answers differ."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from grader.assignment.spec import Closeness
from grader.cases.drawing.ranges import Values
from grader.draft.library_variants import SOLVERS, VARIANTS, Inapplicable, replaced, routines_used
from grader.draft.seen_values import Unjudgeable, is_single_precision, nudged
from grader.judge.checks import is_close
from grader.sandbox.seeding import seed_randomness

_MOST_CALLS = 3
_DEFAULT_TOLERANCE = 1e-7
# A library's variants must agree so many times more closely than students have to.
_MARGIN = 10


class _Precision(NamedTuple):
    tolerance: float
    # A relative change to the arguments that a fair case's result has to withstand.
    nudge: float


# Where prices tie, so small a nudge sends a solver from one best answer to another.
_SOLVER = _Precision(tolerance=1e-2, nudge=1e-4)
_SINGLE_PRECISION = _Precision(tolerance=1e-3, nudge=1e-6)


@dataclass
class ReferenceProfile:
    run: Callable[[Values], object]
    # The reference's globals.
    names: dict[str, object]
    closeness: Closeness = field(default_factory=Closeness)
    nudge: float = 0.0
    # The solvers and decompositions that it calls.
    routines: set[str] = field(default_factory=set)
    is_random: bool = False
    # The time of the quickest of the notebook's first calls.
    seconds: float = math.inf

    @property
    def uses_a_solver(self) -> bool:
        return not self.routines.isdisjoint(SOLVERS)

    @property
    def tolerance(self) -> float:
        return self.closeness.rtol or _DEFAULT_TOLERANCE

    def has_one_answer(self, values: Values) -> bool:
        """Whether a case's result stays the same with another solver, sign or rounding."""
        strict = self.tolerance / _MARGIN
        strictly = replace(self.closeness, rtol=strict, atol=strict)
        try:
            expected = self.run(values)
            return all(is_close(other, expected, strictly) for other in self._other_results(values))
        except Exception:
            return False

    def _other_results(self, values: Values) -> Iterator[object]:
        for routine in sorted(self.routines):
            for variant in VARIANTS[routine]:
                with replaced(routine, variant, self.names), suppress(Inapplicable):
                    yield self.run(values)
        for seed in range(2 if self.nudge else 0):
            yield self.run(nudged(values, self.nudge, np.random.default_rng(seed)))


def profile_reference(
    run: Callable[[Values], object], calls: Sequence[Values], names: dict[str, object], seen: object
) -> ReferenceProfile:
    """Run the reference on the notebook's first calls. Raise Unjudgeable if it suits none.

    ``seen`` is a result that the notebook got, which still has its type.
    """
    profile, working, reason = ReferenceProfile(run, names), [], ""
    with routines_used(names) as profile.routines:
        for values in calls[:_MOST_CALLS]:
            try:
                results = [_timed(profile, values, seed) for seed in range(3)]
            except Exception as error:
                reason = str(error) if isinstance(error, Unjudgeable) else f"it raised {error!r}"
                continue
            working.append(values)
            profile.is_random |= not all(is_close(r, results[0], Closeness()) for r in results)
    if not working:
        raise Unjudgeable(reason[:160])
    if profile.uses_a_solver or is_single_precision([working[0], seen]):
        tolerance, profile.nudge = _SOLVER if profile.uses_a_solver else _SINGLE_PRECISION
        profile.closeness = Closeness(rtol=tolerance, atol=tolerance / _MARGIN)
    if profile.routines - SOLVERS.keys() and not profile.is_random:
        _allow_other_signs_or_orders(profile, working)
    return profile


def _timed(profile: ReferenceProfile, values: Values, seed: int) -> object:
    seed_randomness(seed)
    start = time.process_time()
    result = profile.run(values)
    profile.seconds = min(profile.seconds, time.process_time() - start)
    return result


def _allow_other_signs_or_orders(profile: ReferenceProfile, calls: Sequence[Values]) -> None:
    """Loosen the comparison no more than the reference's decompositions need."""
    exact = profile.closeness
    for up_to in (None, "sign", "order"):
        profile.closeness = replace(exact, up_to=up_to)
        if all(map(profile.has_one_answer, calls)):
            return
    raise Unjudgeable("its result depends on the signs or the order that a decomposition chooses")
