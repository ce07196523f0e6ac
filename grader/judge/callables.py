"""Grade trusted functions that are already loaded: the reference, and constant answers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from grader.assignment.loading import Assignment
from grader.judge.attempt import Worker
from grader.judge.judge import Grading
from grader.sandbox.in_process import InProcessWorker
from grader.sandbox.outcome import Loading


class _Session:
    def __init__(self, functions: Mapping[str, Callable[..., Any]]) -> None:
        self._functions = functions
        self.loading = Loading(dict.fromkeys(functions, "defined"))

    def worker(self, function: str, forbidden: Sequence[str]) -> AbstractContextManager[Worker]:
        return nullcontext(InProcessWorker(self._functions[function]))


def callable_grading(
    assignment: Assignment, functions: Mapping[str, Callable[..., Any]]
) -> Grading:
    return Grading(assignment, _Session(functions), assignment.spec.file.removesuffix(".py"))


def reference_grading(assignment: Assignment) -> Grading:
    functions = assignment.spec.functions.items()
    loaded = {name: assignment.modules.function(spec.reference) for name, spec in functions}
    return callable_grading(assignment, loaded)


def constant_worker(constant: object) -> Worker:
    return InProcessWorker(lambda *_: constant)
