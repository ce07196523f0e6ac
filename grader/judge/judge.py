"""The one judge behind pytest, notebooks, a class's run and Gradescope."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.spec import Test
from grader.errors import GraderFault
from grader.judge.grade import Failure, FunctionResult, Grade
from grader.judge.hosting import Host, WorkerProtocol
from grader.judge.load_failures import notes, with_origin
from grader.judge.loads import LoadedProgram, better_of
from grader.judge.own_tests import OwnTesting
from grader.judge.runner import Runner
from grader.sandbox.in_process import InProcess, InProcessWorker
from grader.sandbox.loading import Loading
from grader.source.program import Program
from grader.submission.answer import asked_by


class Grading:
    """One submission, graded a function at a time. ``load(whole)`` loads it, in either way."""

    def __init__(
        self,
        assignment: Assignment,
        load: Callable[[bool], LoadedProgram],
        own: OwnTesting | None = None,
    ) -> None:
        self._assignment, self._own = assignment, own
        self._load = cache(load)
        self._first = self._load(False)
        self._result = cache(self._better_result)

    def defines(self, name: str) -> bool:
        return self._shown_load(name).loading.functions[name] == "defined"

    def runner(self, name: str) -> Runner:
        return self._shown_load(name).runner(name)

    def function(self, name: str) -> FunctionResult:
        if self._own and name not in self._assignment.generated.spec.functions:
            return self._own.result(name)
        result = with_origin(self._result(name), self._shown_load(name).loading, self._result)
        return self._own.added_to(result) if self._own else result

    def _better_result(self, name: str) -> FunctionResult:
        first = self._first.result(name)
        if not self._first.loading.may_differ or first.fault or first.score >= first.max_score:
            return first
        second = self._load(True)
        return first if second.fails_alike(first) else better_of(first, second.result(name))

    def _shown_load(self, name: str) -> LoadedProgram:
        is_whole = self._first.loading.may_differ and self._result(name).top_to_bottom
        return self._load(is_whole)

    def first_failure(self, name: str, test: Test, cases: list[Case]) -> Failure | None:
        """Run just these cases, up to the first that fails. Gives no points."""
        if self._own and test.own:
            return next(t.failure for t in self._own.result(name).tests if t.name == test.name)
        if self._first.loading.functions[name] != "defined":
            return self._first.result(name).tests[0].failure
        return self._first.runner(name).first_failure(test, cases)

    def grade(self, names: Iterable[str] | None = None) -> Grade:
        spec, loading = self._assignment.spec, self._first.loading
        names = list(spec.functions if names is None else names)
        # After a fault, the functions that are left are run one by one, which says whose it is.
        with suppress(GraderFault):
            self._first.run_together(names)
        return Grade(
            title=spec.title,
            revision=self._assignment.revision,
            functions=list(map(self.function, names)),
            notes=self._own.notes if self._own else notes(loading),
            printed=loading.printed,
            public_only=self._assignment.lock.public_only,
        )


class Judge:
    def __init__(self, assignment: Assignment, host: Host) -> None:
        self._assignment = assignment
        self._host = host

    @contextmanager
    def begin(
        self, program: Program, home: str = "", *, runs_starter: bool = False
    ) -> Iterator[Grading]:
        """Examples import from ``home``, by default the assignment's file.

        A definition that is just as the starter has it is "not started", unless ``runs_starter``.
        """
        spec, generated = self._assignment.spec, self._assignment.generated
        module = spec.file.removesuffix(".py")
        home = "" if program.is_notebook else home or module
        asked = asked_by(self._assignment)
        starter = () if runs_starter else asked.starter
        program = replace(program, variables=asked.variables, starter=starter)
        own = OwnTesting(self._assignment, program, self._host) if spec.own_tests else None

        def load(sessions: ExitStack, whole: bool) -> LoadedProgram:
            names = list(generated.spec.functions)
            opening = self._host.open(replace(program, whole=whole), module, names)
            return LoadedProgram(generated, sessions.enter_context(opening), home)

        with ExitStack() as sessions:
            yield Grading(self._assignment, partial(load, sessions), own)

    def grade(self, program: Program) -> Grade:
        with self.begin(program) as grading:
            return grading.grade()


class _CallablesSession:
    def __init__(self, functions: Mapping[str, Callable[..., Any]], folder: Path) -> None:
        self._host = InProcess(folder=folder)
        self._functions = functions
        self.loading = Loading(dict.fromkeys(functions, "defined"))

    def worker(
        self, function: str, forbidden: Sequence[str]
    ) -> AbstractContextManager[WorkerProtocol]:
        return nullcontext(InProcessWorker(self._functions[function], self._host))


def callable_grading(
    assignment: Assignment, functions: Mapping[str, Callable[..., Any]]
) -> Grading:
    """Grade trusted functions that are already loaded, on the tests that have cases."""
    session = _CallablesSession(functions, assignment.folder)
    module = assignment.spec.file.removesuffix(".py")
    loaded = LoadedProgram(assignment.generated, session, module)
    return Grading(assignment.generated, lambda whole: loaded)


def reference_grading(assignment: Assignment) -> Grading:
    modules, functions = assignment.modules, assignment.generated.spec.functions
    loaded = {name: modules.value(spec.reference) for name, spec in functions.items()}
    return callable_grading(assignment, loaded)
