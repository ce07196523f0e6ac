"""How closely right answers agree with a reference: by its precision, and the routines it uses."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from msgspec.structs import replace

from grader.assignment.spec import Closeness
from grader.cases.drawing.ranges import Values
from grader.draft.rivals import RIVALS, SOLVERS, Inapplicable, answering, routines_used
from grader.draft.values import Unjudgeable, is_single_precision, nudged
from grader.judge.checks import is_close
from grader.sandbox.seeding import seed_randomness

Run = Callable[[Values], Any]

_MOST_CALLS = 3
# A tolerance, and a relative change to the arguments that a fair case's result has to withstand.
# Where prices tie, so small a change sends a solver from one best answer to another.
_SOLVER = 1e-2, 1e-4
_SINGLE_PRECISION = 1e-3, 1e-6
_EXACT = 1e-7, 0.0
# Rivals must agree so many times more closely than students have to.
_MARGIN = 10


@dataclass
class Standard:
    run: Run
    # The reference's globals.
    names: dict[str, Any]
    closeness: Closeness = field(default_factory=Closeness)
    nudge: float = 0.0
    routines: set[str] = field(default_factory=set)
    is_random: bool = False
    # The time of the quickest of the notebook's first calls.
    seconds: float = 0.0

    @property
    def uses_a_solver(self) -> bool:
        return not self.routines.isdisjoint(SOLVERS)

    def settles(self, values: Values) -> bool:
        """Whether the case has one answer, whichever right way it is reached."""
        tolerance = (self.closeness.rtol or _EXACT[0]) / _MARGIN
        strictly = replace(self.closeness, rtol=tolerance, atol=tolerance)
        try:
            expected = self.run(values)
            return all(is_close(other, expected, strictly) for other in self._other_results(values))
        except Exception:
            return False

    def _other_results(self, values: Values) -> Iterator[Any]:
        for routine in sorted(self.routines):
            for rival in RIVALS[routine]:
                with answering(routine, rival, self.names), suppress(Inapplicable):
                    yield self.run(values)
        for seed in range(2 if self.nudge else 0):
            yield self.run(nudged(values, self.nudge, np.random.default_rng(seed)))


def standard_for(run: Run, calls: Sequence[Values], names: dict[str, Any], seen: Any) -> Standard:
    """Run the reference on the notebook's first calls. Raise Unjudgeable if it suits none.

    ``seen`` is a result that the notebook got, which still has its type.
    """
    standard, working, reason = Standard(run, names), [], ""
    times: list[float] = []
    with routines_used(names) as standard.routines:
        for values in calls[:_MOST_CALLS]:
            try:
                results = [_timed(run, values, seed, times) for seed in range(3)]
            except Exception as error:
                reason = str(error) if isinstance(error, Unjudgeable) else f"it raised {error!r}"
                continue
            working.append(values)
            standard.is_random |= not all(is_close(r, results[0], Closeness()) for r in results)
    if not working:
        raise Unjudgeable(reason[:160])
    standard.seconds = min(times)
    is_single = is_single_precision([working[0], seen])
    kind = _SOLVER if standard.uses_a_solver else _SINGLE_PRECISION if is_single else _EXACT
    if kind is not _EXACT:
        standard.closeness, standard.nudge = (
            Closeness(rtol=kind[0], atol=kind[0] / _MARGIN),
            kind[1],
        )
    if standard.routines - SOLVERS.keys() and not standard.is_random:
        _allow_what_is_free(standard, working)
    return standard


def _timed(run: Run, values: Values, seed: int, times: list[float]) -> Any:
    seed_randomness(seed)
    start = time.process_time()
    result = run(values)
    times.append(time.process_time() - start)
    return result


def _allow_what_is_free(standard: Standard, calls: Sequence[Values]) -> None:
    exact = standard.closeness
    for up_to in (None, "sign", "order"):
        standard.closeness = replace(exact, up_to=up_to)
        if all(map(standard.settles, calls)):
            return
    raise Unjudgeable("its result depends on the signs or the order that a decomposition chooses")
