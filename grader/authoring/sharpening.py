"""Add the cases that a function's mistakes and constant answers need to be caught."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from grader.assignment.case import Case
from grader.assignment.loading import Assignment
from grader.assignment.lockfile import LockedTest
from grader.assignment.schema import Test
from grader.authoring.answers import Answer, hints_given, own_hints
from grader.authoring.cases import CaseMaker
from grader.authoring.drawing import seed_of, strategy_of
from grader.judge.attempt import attempt
from grader.judge.callables import constant_worker
from grader.judge.diagnosis import diagnose
from grader.judge.judge import Host, Judge
from grader.judge.search import smallest_failure
from grader.problems.plain import Values

# For each entry of ``given``. Counts, not seconds, so that a busy machine locks the same cases.
_EXAMPLES = 30
_MOST_TRIALS = 120


class Sharpener:
    """Appends to the cases of ``tests``, which belong to the maker's function."""

    def __init__(self, draft: Assignment, maker: CaseMaker, tests: dict[str, LockedTest]) -> None:
        self._maker, self._task, self._tests = maker, maker.task, tests
        self._seed = seed_of(draft.spec.seed, maker.task.name)
        public = {name: replace(test, hidden=[]) for name, test in tests.items()}
        self._public_draft = replace(
            draft, lock=replace(draft.lock, tests={self._task.name: public})
        )

    def against_constants(self, test: Test) -> bool:
        """Whether no one answer passes all of a test's public cases, once this has tried."""
        public, expect = self._tests[test.name].public, self._task.spec.expect_of(test)
        for constant in [case.expected for case in public]:

            def fails(case: Case, constant: object = constant) -> bool:
                return (
                    attempt(self._task, expect, case, constant_worker(constant)).wrong is not None
                )

            if not any(map(fails, public)) and not self._add(test, fails, hidden=False):
                return False
        return True

    def against(self, mistake: Answer, host: Host, tests: Sequence[Test]) -> bool:
        """Whether a public case catches a mistake and shows its hint, once this has tried."""
        task, wanted = self._task, own_hints(self._task.spec, mistake.name)
        with Judge(self._public_draft, host).begin(mistake.program) as grading:
            result = grading.function(task.name)
            if hints_given(result) & wanted or not result.started:
                return result.started
            runner, caught = grading.runner(task.name), result.score < result.max_score

            def fails(test: Test, needs_hint: bool, case: Case) -> bool:
                made = runner.alone(task.spec.expect_of(test), case)
                hint = made.wrong and diagnose(task, made, [])
                return bool(hint and hint.name in wanted if needs_hint else made.wrong)

            needs = [True] if caught else [True, False]
            for needs_hint, hidden, test in itertools.product(needs, (False, True), tests):
                if self._add(test, partial(fails, test, needs_hint), hidden=hidden):
                    return needs_hint and not hidden
        return False

    def _add(self, test: Test, fails: Callable[[Case], bool], *, hidden: bool) -> bool:
        """Find and shrink a case that ``fails``, and add it to the test.

        An entry with no public cases may give an answer away, so it yields only hidden ones.
        """
        locked = self._tests[test.name]
        for entry in [e for e in test.entries if (e.get("public", test.public) == 0) == hidden]:

            def failing(values: Values, where: str = entry.get("where", "")) -> Case | None:
                case = self._maker.kept(values, where)
                usable = case and case.id not in self._task.spec.withdraw
                return case if case and usable and fails(case) else None

            trials = itertools.count()
            found = smallest_failure(
                strategy_of(self._maker, entry),
                failing,
                examples=_EXAMPLES,
                seed=self._seed,
                go_on=lambda trials=trials: next(trials) < _MOST_TRIALS,  # type: ignore[misc]
            )
            if found:
                if all(case.id != found.id for case in locked.public):
                    locked.hidden[:] = [case for case in locked.hidden if case.id != found.id]
                    cases = locked.hidden if hidden else locked.public
                    cases.append(found)
                    cases.sort(key=lambda case: case.size)
                return True
        return False
