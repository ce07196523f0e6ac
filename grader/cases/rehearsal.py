"""Try ranges on a function before there is an assignment, as a draft must."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from grader.assignment.modules import Modules
from grader.assignment.spec import Closeness, Test
from grader.cases.case_maker import NOT_FINITE
from grader.cases.drawing.entries import SETTINGS, Entry
from grader.cases.drawing.ranges import Outside, Values
from grader.cases.fairness import Rounding, scale_fault
from grader.cases.trusted_calls import Exhausted, is_finite, plain, trying, watch
from grader.judge.checks import evaluate, is_close
from grader.sandbox.seeding import seed_randomness

_SECONDS_A_CALL = 1
_TRIES_A_DRAW = 50


@dataclass(frozen=True)
class Rehearsed:
    """``unfair`` is "" if a lock could keep the draw, and otherwise completes "draws that ..."."""

    values: Values
    result: Any = None
    unfair: str = ""
    error: Exception | None = None


def rehearse(
    given: Values,
    run: Callable[[Values], Any],
    *,
    count: int = 24,
    seed: int = 0,
    closeness: Closeness | None = None,
) -> Iterator[Rehearsed]:
    """Yield ``count`` draws of an entry that meet its ``where``, or fewer if those are rare."""
    modules, closeness = Modules(Path()), closeness or Closeness()
    names = [name for name in given if name not in SETTINGS]
    entry = Entry(given, Test(name="rehearsal", points=0), names, {}, modules)

    def result_of(values: Values) -> Any:
        with trying():
            seed_randomness(seed)
            try:
                with watch.limited(inf, _SECONDS_A_CALL):
                    return plain(run(values))
            except Exhausted:
                raise TimeoutError(f"a call took over {_SECONDS_A_CALL} s") from None

    def result_for_a_move(values: Values) -> Any:
        try:
            return result_of(values)
        except Exception:
            raise Outside from None

    def rehearsed(values: Values) -> Rehearsed:
        try:
            result = result_of(values)
        except Exception as error:
            return Rehearsed(values, unfair=f"make it raise {error!r}", error=error)
        if not is_finite(result):
            return Rehearsed(values, result, NOT_FINITE)
        accepts = partial(is_close, expected=result, closeness=closeness)
        rounding = Rounding(entry, values, result, result_of, accepts, closeness)
        with trying():
            fault = scale_fault(entry, values) or rounding.fault(shake=not entry.exact)
        return Rehearsed(values, result, fault)

    draws = itertools.islice(entry.edge_draws(seed, result_for_a_move), _TRIES_A_DRAW * count)
    wanted = (
        draw.values for draw in draws if evaluate(entry.where or "True", draw.values, modules)
    )
    return map(rehearsed, itertools.islice(wanted, count))
