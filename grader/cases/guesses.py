"""Answers that earn points without doing the work: constants, and a lookup with a pattern."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.nested import identical
from grader.assignment.spec import Expect, Test
from grader.cases.trusted_calls import Caller
from grader.judge.return_types import show

_CONSTANTS: list[object] = [True, False, None, 0, 1, math.nan]
_MOST_COPIED = 8


def table_passes(assignment: Assignment, name: str, test: Test) -> bool:
    """Whether a test of several cases would give its points for looking up the public ones."""
    function = assignment.spec.functions[name]
    public = (assignment.cases(name, each, hidden=False) for each in function.tests)
    shown = {case.id for case in itertools.chain(*public)}
    own = {case.id for part in (False, True) for case in assignment.cases(name, test, hidden=part)}
    is_exempt = function.variable or test.waive or not test.points or len(own) == 1
    return not is_exempt and own <= shown


@dataclass(frozen=True)
class Guess:
    """``values`` holds what it returns for each case."""

    name: str
    values: list[object]

    @property
    def commonest(self) -> object:
        counts = Counter(map(id, self.values))
        return max(self.values, key=lambda value: counts[id(value)], default=None)


class Guesser:
    """For one test. It knows the answers to ``public``, and looks up any case in ``shown``."""

    def __init__(
        self, caller: Caller, expect: Expect, public: Sequence[Case], shown: set[str]
    ) -> None:
        self._caller, self._expect, self._public, self._shown = caller, expect, public, shown
        # What a call returns is not what the function does, and so is nothing to copy.
        self._answers = [] if expect.call else [case.expected for case in public]
        self._verdicts: dict[tuple[int, str], bool] = {}

    @property
    def _constants(self) -> list[object]:
        constants: list[object] = []
        for value in [*self._answers[:_MOST_COPIED], *_CONSTANTS]:
            if not any(identical(value, other) for other in constants):
                constants.append(value)
        return constants

    def passes(self, value: object, case: Case) -> bool:
        def constant(*arguments: object, **keywords: object) -> object:
            return value

        if (key := (id(value), case.id)) not in self._verdicts:
            self._verdicts[key] = self._caller.passes(constant, self._expect, case)
        return self._verdicts[key]

    def on_public(self) -> Guess | None:
        """Return a constant that passes every public case."""
        for value in self._constants:
            if all(self.passes(value, case) for case in self._public):
                return Guess(f"the constant {show(value)}", [value])
        return None

    def on_hidden(self, hidden: Sequence[Case]) -> Guess | None:
        """Return a pattern that passes every hidden case which cannot be looked up."""
        unseen = [case for case in hidden if case.id not in self._shown]
        for guess in self._patterns(unseen):
            if all(map(self.passes, guess.values, unseen)):
                return guess
        return None

    def _patterns(self, cases: Sequence[Case]) -> Iterator[Guess]:
        count = len(cases)
        if not count:
            yield Guess("nothing more", [])
            return
        useful = [value for value in self._constants if any(self.passes(value, c) for c in cases)]
        for value in useful:
            yield Guess(f"always {show(value)}", [value] * count)
        for first, second in itertools.permutations(useful, 2):
            shown = f"{show(first)} and {show(second)}"
            yield Guess(f"{shown} in turn", ([first, second] * count)[:count])
            for switch in range(1, count):
                values = [first] * switch + [second] * (count - switch)
                yield Guess(f"{switch} times {show(first)} and then {show(second)}", values)
        if self._answers:
            yield Guess("the public answers again", (self._answers * count)[:count])
