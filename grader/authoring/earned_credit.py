"""What the lock needs so that known mistakes are recognised, and proof that credit is earned."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.lockfile import LockedTest
from grader.assignment.spec import TYPE_ONLY
from grader.judge.attempt import Attempt, CheckRaised, Task, attempt
from grader.judge.behaviour import Behaviour, Sketch, sketch
from grader.judge.credit import is_a_variant
from grader.judge.grade import FunctionResult
from grader.judge.hosting import Host
from grader.judge.judge import Judge
from grader.judge.return_types import show
from grader.sandbox.in_process import InProcessWorker
from grader.source.program import Program

_CONSTANTS = (True, False, None, 0, 1)
_MOST_COPIED = 4


def with_mistakes_results(
    assignment: Assignment, name: str, mistakes: Mapping[str, Program], host: Host
) -> dict[str, LockedTest]:
    """Return the function's tests, each case with the results of the mistakes that it shows."""
    # Nothing need be kept from the author's own code. With every case taken for public, a worker
    # runs all oracles itself, which is many times quicker than asking the judge about each point.
    judge = Judge(replace(assignment, lock=replace(assignment.lock, public_only=True)), host)
    sketches: dict[tuple[str, str], dict[str, Sketch]] = {}
    for mistake, program in mistakes.items():
        for test, attempts in _attempts_of(program, name, judge).items():
            for made in attempts:
                if made.wrong and TYPE_ONLY not in made.case.values:
                    sketches.setdefault((test, made.case.id), {})[mistake] = sketch(made)

    def marked(test: str, cases: list[Case]) -> list[Case]:
        return [replace(case, mistakes=sketches.get((test, case.id), {})) for case in cases]

    return {
        title: replace(test, public=marked(title, test.public), hidden=marked(title, test.hidden))
        for title, test in assignment.lock.tests[name].items()
    }


def _attempts_of(program: Program, name: str, judge: Judge) -> dict[str, list[Attempt]]:
    """Return a mistake's attempts by test, or none if they could not tell it from another.

    That is so if it mostly raises, or returns a constant.
    """
    with judge.begin(program, runs_starter=True) as grading:
        if not grading.defines(name):
            return {}
        runner = grading.runner(name)
        try:
            by_test = runner.every_attempt()
        except CheckRaised:
            return {}
    every = [made for attempts in by_test.values() for made in attempts]
    return by_test if Behaviour(runner.task, every).is_telling else {}


def credit_faults(
    assignment: Assignment,
    task: Task,
    starter: FunctionResult,
    mistakes: Mapping[str, FunctionResult],
) -> Iterator[str]:
    """Yield each way in which credit would go unearned, or would be promised and not given."""
    if starter.credit:
        yield f"the starter would earn credit. {starter.credit.reason}"
    for hint in task.spec.hints:
        listed = [mistakes[name] for name in hint.mistakes if name in mistakes]
        failing = [result for result in listed if result.tests_score < result.max_score]
        if hint.credit and failing and not any(result.behaviour for result in failing):
            yield (
                f"the hint {hint.name!r} has a credit, but its mistakes mostly raise, are "
                "stopped, or return a constant or an argument, which earns none; remove it"
            )
    if any(hint.credit for hint in task.spec.hints):
        yield from _guesses_that_earn(assignment, task)


def _guesses_that_earn(assignment: Assignment, task: Task) -> Iterator[str]:
    """A table can give any results on the public cases, so only the hidden ones are evidence."""
    tests = [test for test in task.spec.tests if not test.waive]
    public = [case for test in tests for case in assignment.cases(task.name, test, hidden=False)]
    hidden = [
        (task.spec.expect_of(test), case)
        for test in tests
        for case in assignment.cases(task.name, test, hidden=True)
    ]
    # A variable, or a function on one fixed data set, has just one answer.
    if task.spec.variable or len(public) + len(hidden) == 1:
        return
    known = {name for case in [*public, *(case for _, case in hidden)] for name in case.mistakes}
    for guess, function in _guesses(task, public).items():
        worker = InProcessWorker(function)
        try:
            attempts = [attempt(task, expect, case, worker) for expect, case in hidden]
        except CheckRaised:
            continue
        behaviour = Behaviour(task, attempts)
        alike = {name for name in known if all(behaviour.agrees(made, name) for made in attempts)}
        for hint in task.spec.hints:
            is_alike = alike.intersection(hint.mistakes) or is_a_variant(task, hint, behaviour, [])
            if hint.credit and is_alike:
                yield (
                    f"a table of the public cases, and then {guess}, would earn the credit of "
                    f"{hint.name!r}; add hidden cases that tell them apart, or remove the credit"
                )
                return


def _guesses(task: Task, public: list[Case]) -> dict[str, Callable[..., object]]:
    def constant(value: object) -> Callable[..., object]:
        return lambda *arguments, **keywords: value

    def argument(position: int) -> Callable[..., object]:
        return lambda *arguments, **keywords: arguments[position]

    def lookup_fails(*arguments: object, **keywords: object) -> object:
        raise KeyError

    values = [*_CONSTANTS, *(case.expected for case in public[:_MOST_COPIED])]
    return {
        "an error": lookup_fails,
        **{f"always {show(value)}": constant(value) for value in values},
        **{f"{name} returned": argument(n) for n, name in enumerate(task.signature.parameters)},
    }
