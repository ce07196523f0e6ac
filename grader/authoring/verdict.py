"""The verdict of ``grader verify`` on one function: the answers that it tries, and their fate."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.document import nearest
from grader.assignment.spec import TYPE_ONLY, Test
from grader.authoring.dependencies import rules_digest
from grader.authoring.earned_credit import credit_faults
from grader.authoring.function_jobs import counted
from grader.authoring.kit.starter import starter_script
from grader.authoring.symptoms import Symptoms
from grader.cases.case_maker import CaseMaker, call_text
from grader.cases.cover import Cover
from grader.cases.faults import mistake_fault, mutant_faults
from grader.cases.guesses import Guesser, table_passes
from grader.cases.known_answers import Answer, answers
from grader.cases.search import Search
from grader.judge.attempt import Attempt, CheckRaised, Task, judge_outcome
from grader.judge.grade import FunctionResult
from grader.judge.hints import GENERAL_NAMES
from grader.judge.hosting import Host
from grader.judge.judge import Judge, callable_grading
from grader.judge.return_types import Wrong, show
from grader.reports.text import failure_text
from grader.sandbox.outcome import Returned
from grader.source.program import Program, Source

_OTHER_TYPES: tuple[object, ...] = (None, "text", 1.5, [], ())


@dataclass
class Verdict:
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    alternatives: int = 0
    alternatives_passed: int = 0
    # What becomes of each mistake.
    mistakes: dict[str, str] = field(default_factory=dict)
    mistakes_caught: int = 0
    # A digest of all that it depends on.
    inputs: str = ""


class Verifier:
    """Each check yields its faults, and adds whatever else it learns to the verdict."""

    def __init__(self, assignment: Assignment, task: Task, host: Host) -> None:
        self._assignment, self._task, self._judge = assignment, task, Judge(assignment, host)
        self._maker = CaseMaker(task)
        self._search = Search(assignment, self._maker)
        self._symptoms = Symptoms(assignment, task)
        self._tests = [test for test in task.spec.tests if not test.waive]
        self._verdict = Verdict()

    def verdict(self) -> Verdict:
        self._verdict.faults = list(self._faults())
        return self._verdict

    def _faults(self) -> Iterator[str]:
        assignment, task = self._assignment, self._task
        starter = Program((Source(assignment.spec.file, starter_script(assignment)),))
        if any(test.failure is None for test in self._result(starter).tests):
            yield "the starter earns points"
        yield from self._right_answers()
        for test in self._tests:
            yield from self._promises(test)
            yield from self._guesses(test)
            self._try_odd_results(test)
        mistakes = {each.name: self._result(each.program) for each in self._answers("mistakes")}
        yield from self._listed_mistakes(list(mistakes))
        for name, result in mistakes.items():
            yield from self._mistake(name, result)
        yield from credit_faults(
            assignment, task, self._result(starter, runs_starter=True), mistakes
        )
        yield from self._mutants()
        yield from self._hints()

    def _answers(self, kind: str) -> list[Answer]:
        return answers(self._assignment.folder, kind, self._task.name, self._task.spec)

    def _cases(self, test: Test, *, hidden: bool) -> list[Case]:
        return self._assignment.cases(self._task.name, test, hidden=hidden)

    def _result(self, program: Program, *, runs_starter: bool = False) -> FunctionResult:
        with self._judge.begin(program, runs_starter=runs_starter) as grading:
            return grading.function(self._task.name)

    def _right_answers(self) -> Iterator[str]:
        name, verdict = self._task.name, self._verdict
        reference = callable_grading(self._assignment, {name: self._maker.reference}).function(name)
        if loss := _loss("the reference", reference):
            yield loss
        for answer in self._answers("alternatives"):
            loss = _loss(f"the alternative {answer.name}", self._result(answer.program))
            verdict.alternatives += 1
            verdict.alternatives_passed += not loss
            if loss:
                yield loss

    def _promises(self, test: Test) -> Iterator[str]:
        for case in self._cases(test, hidden=False) + self._cases(test, hidden=True):
            if rule := self._maker.broken_promise(case):
                yield f"case {case.id} of {test.name!r} breaks the promise {rule}"

    def _guesses(self, test: Test) -> Iterator[str]:
        public, hidden = self._cases(test, hidden=False), self._cases(test, hidden=True)
        # A variable, or a function on one fixed data set, has just one answer.
        if self._task.spec.variable or len(public + hidden) == 1 or not test.points:
            return
        shown = {case.id for each in self._tests for case in self._cases(each, hidden=False)}
        guesser = Guesser(self._maker.caller, self._task.spec.expect_of(test), public, shown)
        if guess := guesser.on_public():
            yield f"{guess.name} passes the public cases of {test.name!r}"
        elif (guess := guesser.on_hidden(hidden)) and self._could_hide_more(test, shown):
            yield (
                f"a lookup of the public cases, and then {guess.name}, passes {test.name!r}; "
                "give it hidden cases with other answers, or lock again"
            )
        elif table_passes(self._assignment, self._task.name, test):
            self._verdict.warnings.append(f"a table of the public cases passes {test.name!r}")

    def _could_hide_more(self, test: Test, shown: set[str]) -> bool:
        """If the lock holds every case that `given` allows, no guess can be ruled out."""
        taken = shown | {case.id for case in self._cases(test, hidden=True)}
        unseen = (each for each in self._search.candidates(test) if each.case.id not in taken)
        return not test.entries or any(map(self._search.fair, unseen))

    def _try_odd_results(self, test: Test) -> None:
        expect, cases = self._task.spec.expect_of(test), self._cases(test, hidden=False)
        if expect.reference is not None:
            return
        for case in (case for case in (cases[0], cases[-1]) if TYPE_ONLY not in case.values):
            made = self._maker.caller.attempt(self._maker.reference, expect, case)
            traces = made.traces if made else {}
            for result in (*_OTHER_TYPES, *_distortions(case.expected)):
                try:
                    judge_outcome(self._task, Attempt(case, expect, traces), Returned(result))
                except Wrong:
                    continue
                except CheckRaised as fault:
                    self._verdict.warnings.append(
                        f"the check of {test.name!r} raises {fault.__cause__!r} on the answer "
                        f"{show(result)}, which would leave that student's score open"
                    )
                    return

    def _listed_mistakes(self, names: list[str]) -> Iterator[str]:
        for hint in self._task.spec.hints:
            for listed in sorted(set(hint.mistakes) - set(names)):
                yield f"the hint {hint.name!r} lists {listed}, not found{nearest(listed, names)}"

    def _mistake(self, name: str, result: FunctionResult) -> Iterator[str]:
        failures = [test.failure for test in result.tests if test.failure]
        caught = [t.name if t.public else f"{t.name} (hidden)" for t in result.tests if t.failure]
        earns = f"earns {result.score:g} of {result.max_score:g}"
        self._verdict.mistakes[name] = f"caught by {', '.join(caught) or 'nothing'}; {earns}"
        self._verdict.mistakes_caught += bool(caught)
        given = {failure.mistake for failure in failures} - {""}
        self._symptoms.given |= given
        if result.fault:
            yield f"{result.fault} on the mistake {name}\n{result.fault_traceback}"
        elif not caught:
            yield (
                f"the mistake {name} loses no points, since no fair case shows it. If it is worth "
                "a point, widen the ranges or list a case; if not, delete it"
            )
        elif not any(
            test.failure and (test.failure.case_id or test.hidden) for test in result.tests
        ):
            yield f"the mistake {name} does not define {self._task.name}"
        else:
            yield from self._hints_given(name, given)

    def _hints_given(self, mistake: str, given: set[str]) -> Iterator[str]:
        """A hint that lists no mistake claims to be true of whatever gets it."""
        hints = self._task.spec.hints
        general = GENERAL_NAMES | {hint.name for hint in hints if not hint.mistakes}
        own = {hint.name for hint in hints if mistake in hint.mistakes}
        if wrong := given - own - general:
            yield f"{mistake} gets the hint {min(wrong)!r}, which does not list it"
        elif not given & (own or general):
            yield f"the mistake {mistake} gets no hint that lists it under mistakes"

    def _mutants(self) -> Iterator[str]:
        """The lock has their score, unless a case was withdrawn or a rule changed since."""
        findings = self._assignment.lock.findings.get(self._task.name)
        if not findings or findings.rules == rules_digest(self._task.spec):
            return
        cover = Cover(self._search)
        passing = cover.passing(mutant_faults(self._search), hidden=False)
        examples = []
        for candidate, exposed in cover.exposures(cover.passing(passing, hidden=True)):
            call = call_text(self._task, candidate.expect, candidate.case)
            examples += [f"\n    {fault.mutant}, wrong on {call}" for fault in exposed]
        if examples:
            passed = counted(len(examples), "wrong mutant")
            yield f"the cases pass {passed}; lock again to add cases{''.join(examples[:5])}"

    def _hints(self) -> Iterator[str]:
        search, symptoms = self._search, self._symptoms
        public = search.locked_cases(hidden=False) if self._task.spec.hints else []
        attempt = partial(self._maker.caller.attempt, self._maker.reference)
        symptoms.try_on_right(attempt(trial.expect, trial.case) for trial in public[:6])
        for mistake in self._answers("mistakes"):
            if symptoms.unshown and (fault := mistake_fault(search, mistake)):
                symptoms.try_on(fault.attempt, public, public)
        for mutant in mutant_faults(search) if symptoms.unshown else ():
            if symptoms.unshown:
                failed = list(itertools.islice(filter(mutant.shows_on, public), 3))
                symptoms.try_on(mutant.attempt, failed, public)
        yield from symptoms.faults()


def _loss(who: str, result: FunctionResult) -> str:
    """Return what a right answer first loses, or ""."""
    if result.fault:
        return f"{result.fault} on {who}\n{result.fault_traceback}"
    for test in result.tests:
        if test.failure and not test.waived:
            return f"{who} loses {test.name!r}\n{failure_text(result.name, test.failure)}"
    return ""


def _distortions(value: object) -> Iterator[object]:
    """Yield values like this one, with some part in another shape or of an extreme size."""
    if isinstance(value, np.ndarray):
        yield from (value[:0], value[1:], np.concatenate([value, value]), value[..., None])
        yield from (np.full(value.shape, extreme) for extreme in (0.0, 1e200))
    elif isinstance(value, list | tuple):
        yield from (value[1:], type(value)([*value, *value]))
        for at, item in enumerate(value[:4]):
            for other in (None, *_distortions(item)):
                yield type(value)([*value[:at], other, *value[at + 1 :]])
    elif isinstance(value, dict):
        yield from ({}, dict.fromkeys(value))
    elif isinstance(value, int | float):
        yield from (type(value)(extreme) for extreme in (0, -1, 1e200))
