"""``pytest --explore``: new cases against the student's code, for a bounded time.

Beside the reference, every test is drawn afresh. A kit has spare cases for each test, and draws
afresh only from the strategies that build their answers.
"""

import itertools
import math
import secrets
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case, make_case
from grader.assignment.folder import LOCK_FILE
from grader.assignment.lockfile import Lock, read_lock
from grader.assignment.spec import Test
from grader.cases.drawing.entries import Draw, Entry, in_turn
from grader.cases.drawing.ranges import Outside, Values
from grader.errors import GraderFault
from grader.judge.attempt import Attempt
from grader.judge.grade import Failure
from grader.judge.judge import Grading

if TYPE_CHECKING:
    from grader.cases.case_maker import CaseMaker

SPARE_FOLDER = "spare"
_SHRINK_TRIALS = 200
_SPARES_AT_ONCE = 10


def explore(
    assignment: Assignment, grading: Grading, name: str, test: Test, seconds: float
) -> tuple[Failure | None, str]:
    """The smallest failure found, if any, and a remark on what was tried."""
    explorer = _Explorer(assignment, grading, name, test)
    deadline = time.monotonic() + seconds
    for failure in itertools.chain(explorer.spare_cases(), explorer.new_draws()):
        if failure:
            return failure, "--explore found a failing case, which does not count in the score"
        if time.monotonic() > deadline:
            break
    if not explorer.tried:
        return None, "left out of --explore, since it has no other cases that can be shown"
    return None, f"--explore tried {len(explorer.tried)} new cases, and none failed"


@cache
def _spare_lock(folder: Path) -> Lock:
    path = folder / SPARE_FOLDER / LOCK_FILE
    return read_lock(path) if path.is_file() else Lock({}, {})


class _Explorer:
    """Each search yields after every step: a failure, or None."""

    def __init__(self, assignment: Assignment, grading: Grading, name: str, test: Test) -> None:
        self._assignment, self._grading, self._name, self._test = assignment, grading, name, test
        self._runner = grading.runner(name)
        self._expect = self._runner.task.spec.expect_of(test)
        self._maker: CaseMaker | None = None
        if not assignment.lock.sealed_revision:
            # A kit carries only the part of grader.cases that draws.
            from grader.cases import case_maker

            self._maker = case_maker.CaseMaker(self._runner.task)
        self.tried: set[str] = set()

    def spare_cases(self) -> Iterator[Failure | None]:
        spare = _spare_lock(self._assignment.folder).tests.get(self._name, {}).get(self._test.name)
        cases = spare.public if spare else []
        for start in range(0, len(cases), _SPARES_AT_ONCE):
            some = cases[start : start + _SPARES_AT_ONCE]
            self.tried |= {case.id for case in some}
            yield self._grading.first_failure(self._name, self._test, some)

    def new_draws(self) -> Iterator[Failure | None]:
        try:
            for draw in self._draws():
                if failed := self._failing(draw):
                    simpler = draw.shrunk(self._failing, self._result_of, _SHRINK_TRIALS)
                    failed = min([*simpler, failed], key=lambda made: made.case.size)
                    yield self._runner.explain(failed, [], f"{self._test.name} explored")
                yield None
        except (GraderFault, NameError) as error:
            # In a kit a new draw has no `facts` and no `expected`, which a rule may use.
            if self._maker or not isinstance(error.__cause__ or error, NameError | TypeError):
                raise

    def _draws(self) -> Iterator[Draw]:
        task, test = self._runner.task, self._test
        public = self._assignment.cases(self._name, test, hidden=False)
        is_certified = self._expect.error or all("answer" in case.values for case in public)
        if not self._maker and not is_certified:
            return
        parameters, kinds = task.parameters(self._expect), task.signature.kinds
        entries = [Entry(each, test, parameters, kinds, task.modules) for each in test.entries]
        changing = (entry for entry in entries if entry.can_change)
        yield from in_turn(e.edge_draws(secrets.randbits(64), self._result_of) for e in changing)

    def _result_of(self, values: Values) -> object:
        if self._maker is None:
            raise Outside
        return self._maker.result_for_a_move(self._maker.reference, self._test, math.inf, values)

    def _failing(self, draw: Draw) -> Attempt | None:
        case: Case | None
        if self._maker:
            case = self._maker.fair_or_none(draw)
        else:
            case = make_case(draw.values, draw.values.get("answer"))
        if case is None:
            return None
        made = self._runner.alone(self._expect, case)
        self.tried.add(case.id)
        return made if made.wrong else None
