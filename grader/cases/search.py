"""The many draws from which a lock keeps few, each with the reference's answer."""

import copy
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.lockfile import LockedTest
from grader.assignment.modules import Modules
from grader.assignment.nested import leaves
from grader.assignment.spec import Expect, Test
from grader.cases.case_maker import CaseMaker, seed_of
from grader.cases.drawing.edges import ResultOf
from grader.cases.drawing.entries import Draw, Entry, in_turn
from grader.cases.mutants.mutant import Mutable
from grader.cases.trusted_calls import Exhausted, is_finite, watch
from grader.judge.return_types import as_kind
from grader.problems.oracle import Oracle

# Draws for one function, but no fewer for a test.
_DRAWS, _FEWEST_DRAWS_A_TEST = 500, 250
# Where nothing is moved, a test shows what it has sooner, and so does each of its strategies.
_DRAWS_UNMOVED, _DRAWS_AS_BUILT = 100, 30
# The reference is taken to be stuck past so many steps: on an ordinary draw, and on a moved one.
_STUCK, _STUCK_AT_AN_EDGE = 5_000_000, 50_000


@dataclass(frozen=True, eq=False)
class Trial:
    """A case with the reference's answer, and the steps that the reference took."""

    case: Case
    test: Test
    expect: Expect
    steps: int

    @cached_property
    def length(self) -> int:
        """About how long a call takes, in plain steps. One that calls an oracle is several."""
        has_oracles = any(isinstance(part, Oracle) for part in leaves(self.case.values))
        return 6 + self.steps * (8 if has_oracles or self.expect.call else 1) + self.numbers // 200

    @cached_property
    def numbers(self) -> int:
        """How many there are to read. A character counts as one, in a text or an oracle."""
        texts = (p.source if isinstance(p, Oracle) else p for p in leaves(self.case.values))
        return sum(len(part) if isinstance(part, str) else np.size(part) for part in texts)


@dataclass(frozen=True, eq=False)
class Candidate(Trial):
    """A draw, which may yet prove unfair."""

    draw: Draw


def search_seed(locked: LockedTest) -> int:
    """A lock of release 0.1 kept no seeds, but its hidden cases are as secret."""
    ids = [case.id for case in locked.public + locked.hidden]
    return seed_of("", ids) if locked.seed is None else locked.seed


class Search:
    """For one function, whose tests are in the lock. Each ``purpose`` has draws of its own."""

    def __init__(self, assignment: Assignment, maker: CaseMaker, purpose: str = "search") -> None:
        self.maker, self.task, self.assignment = maker, maker.task, assignment
        self.locked = assignment.lock.tests[self.task.name]
        # The cheapest test first, so that a slip which few draws show costs the least.
        counted = [test for test in reversed(self.task.spec.tests) if not test.waive]
        self.tests = sorted(counted, key=lambda test: (not test.points, test.points))
        self._seeds = {name: seed_of(search_seed(t), purpose) for name, t in self.locked.items()}
        self._pools: dict[Entry, Iterator[Candidate | None]] = {}
        self._fair: dict[tuple[Entry, str], Case | None] = {}
        self._trials: dict[tuple[str, str], Trial | None] = {}

    @cached_property
    def reference(self) -> Mutable:
        """A second copy, so that no mutant can spoil a cache or a global of the real one."""
        spec = self.assignment.spec
        modules = Modules(self.assignment.folder, spec.source, spec.packages)
        return self.mutable(modules.value(self.task.spec.reference))

    def mutable(self, subject: object) -> Mutable:
        return Mutable(subject, {str(path.absolute()) for path in self.assignment.files.values()})

    def result_of(self, test: Test) -> ResultOf:
        subject = self.reference.subject
        return partial(self.maker.result_for_a_move, subject, test, _STUCK_AT_AN_EDGE)

    def candidates(self, test: Test) -> Iterator[Candidate]:
        """Yield the same draws on every call, from each entry in turn."""
        entries, most = self.maker.entries(test), _DRAWS_UNMOVED
        if any(entry.moves for entry in entries):
            most = max(_DRAWS // len(self.tests), _FEWEST_DRAWS_A_TEST)
        return filter(None, itertools.islice(in_turn(map(self._pool, entries)), most))

    def _pool(self, entry: Entry) -> Iterator[Candidate | None]:
        if entry not in self._pools:
            (self._pools[entry],) = itertools.tee(self._new_pool(entry), 1)
        return copy.copy(self._pools[entry])

    def _new_pool(self, entry: Entry) -> Iterator[Candidate | None]:
        test, seen = entry.test, set()
        seed = seed_of(self._seeds[test.name], self.maker.entries(test).index(entry))
        most = _DRAWS_AS_BUILT if entry.strategies and not entry.moves else None
        draws = entry.edge_draws(seed, self.result_of(test))
        for draw in itertools.islice(draws, most if entry.can_change else 1):
            found = self.candidate(draw)
            yield None if found is None or found.case.id in seen else found
            seen.add(found and found.case.id)

    def candidate(self, draw: Draw) -> Candidate | None:
        """Return None if the draw is plainly unfair, or the reference has no answer to it."""
        maker, entry = self.maker, draw.entry
        try:
            if draw.is_as_built and maker.scale_fault(entry, draw.values):
                return None
            case = maker.bare(draw.values, self.task.spec.expect_of(entry.test))
            # What a strategy builds seldom breaks a promise, and those can be dear to measure.
            is_checked_later = draw.is_as_built or draw.lost_answer
            if not is_checked_later and maker.broken_promise(case, entry.where):
                return None
            found = self._answered(case, entry.test, _STUCK_AT_AN_EDGE if draw.steps else _STUCK)
            if found is None or not is_finite(found.case.expected):
                return None
            if draw.lost_answer:
                answered = Case(case.id, case.values | {"answer": found.case.expected})
                if maker.broken_promise(answered, entry.where):
                    return None
        except (ValueError, NameError, ArithmeticError) as error:
            _refuse_lost_fact(draw, error.__cause__ or error)
            return None
        return Candidate(found.case, found.test, found.expect, found.steps, draw)

    def _answered(self, case: Case, test: Test, most_steps: int) -> Trial | None:
        expect = self.task.spec.expect_of(test)
        try:
            result = self.maker.caller.result(self.reference.subject, expect, case, most_steps)
            expected = as_kind(result, self.task.returns(expect))
        except (Exception, Exhausted):
            return None
        return Trial(Case(case.id, case.values, expected), test, expect, watch.steps)

    def fair(self, candidate: Candidate) -> Case | None:
        """Return the finished case, if the reference and every right answer can pass it."""
        key = candidate.draw.entry, candidate.case.id
        if key not in self._fair:
            case = self.maker.fair_or_none(candidate.draw)
            is_usable = case is not None and case.id not in self.task.spec.withdraw
            made = case and self.maker.caller.attempt(self.maker.reference, candidate.expect, case)
            self._fair[key] = case if is_usable and made and not made.wrong else None
        return self._fair[key]

    def trials_of(self, test: Test, *, hidden: bool) -> Iterator[Trial]:
        """Yield a test's public or hidden cases that count, in the order in which they run."""
        for case in self.assignment.cases(self.task.name, test, hidden=hidden):
            if (key := (test.name, case.id)) not in self._trials:
                self._trials[key] = self._answered(case, test, _STUCK)
            if trial := self._trials[key]:
                yield trial

    def locked_cases(self, *, hidden: bool) -> list[Trial]:
        """Return those of all tests, the quickest first."""
        trials = (trial for test in self.tests for trial in self.trials_of(test, hidden=hidden))
        return sorted(trials, key=lambda trial: trial.length)


def _refuse_lost_fact(draw: Draw, error: BaseException) -> None:
    """Without this, such an entry would silently have no edges."""
    if draw.steps and draw.entry.varied and isinstance(error, NameError):
        raise ValueError(
            f"a rule needs {error.name}, which a varied draw loses; work it out under `facts`, or "
            "list it under `keep` if no move can make it false"
        ) from error
