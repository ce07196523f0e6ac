"""A program is loaded for what each name needs and, if that costs points, from top to bottom."""

import traceback
from contextlib import ExitStack
from functools import partial

from msgspec.structs import replace

from grader.assignment.assignment import Assignment
from grader.assignment.spec import Function
from grader.errors import GraderFault
from grader.judge.attempt import CheckRaised
from grader.judge.grade import Credit, Failure, FunctionResult, TestResult, total
from grader.judge.hosting import SessionProtocol
from grader.judge.load_failures import unloaded_result
from grader.judge.runner import Runner
from grader.sandbox.connection import Worker
from grader.sandbox.session import Session


class LoadedProgram:
    """One load of a submission, in which each function is run at most once.

    ``home`` is the module from which examples import its functions, if any.
    """

    def __init__(self, assignment: Assignment, session: SessionProtocol, home: str) -> None:
        self.loading = session.loading
        self._assignment, self._session, self._home = assignment, session, home
        self._results: dict[str, FunctionResult] = {}

    def runner(self, name: str) -> Runner:
        forbidden = self._assignment.spec.functions[name].forbid
        new_worker = partial(self._session.worker, name, forbidden)
        return Runner(self._assignment, name, new_worker, self.loading, self._home)

    def result(self, name: str) -> FunctionResult:
        if name not in self._results:
            self._results[name] = self._run(name)
        return self._results[name]

    def _run(self, name: str) -> FunctionResult:
        function = self._assignment.spec.functions[name]
        if self.loading.functions[name] != "defined":
            return unloaded_result(name, function, self.loading)
        try:
            return self.runner(name).run()
        except CheckRaised as fault:
            return _left_open(name, function, fault)
        except GraderFault:
            # An overloaded machine may have recovered; a second fault stands.
            return self.runner(name).run()

    def fails_alike(self, other: FunctionResult) -> bool:
        """Whether each case that failed in another load fails here in the same words.

        That takes one or two runs of a whole file, where grading takes some for each function.
        """
        name, session = other.name, self._session
        function = self._assignment.spec.functions[name]
        is_callable = self.loading.functions[name] == "defined" and not function.variable
        if not (is_callable and isinstance(session, Session)) or function.forbid:
            return False
        for test, result in zip(function.tests, other.tests, strict=True):
            if not (failure := result.failure) or failure.problem == "skipped":
                continue
            hidden = result.public is None
            cases = self._assignment.cases(name, test, hidden=hidden)
            lend = partial(session.lend, name, hidden=hidden)
            runner = Runner(self._assignment, name, lend, self.loading, self._home)
            again = runner.first_failure(test, [c for c in cases if c.id == failure.case_id])
            if not again or (again.headline, again.details) != (failure.headline, failure.details):
                return False
        return True

    def run_together(self, names: list[str]) -> None:
        """Serve the functions of a program that keeps no state from one worker, and not several.

        Every public case runs before any hidden one.
        """
        functions, states = self._assignment.spec.functions, self.loading.functions
        names = [
            name
            for name in names
            if states.get(name) == "defined"
            and name not in self._results
            and _may_share(functions[name])
        ]
        if len(names) < 2 or not isinstance(self._session, Session):
            return
        with ExitStack() as stack:
            worker = stack.enter_context(self._session.worker(names[0]))
            if not isinstance(worker, Worker):
                return
            sharing = names if worker.is_stateless else names[:1]
            runners = [stack.enter_context(self.runner(name)) for name in sharing]
            for runner in runners:
                runner.borrow(worker)
                runner.run_public()
            for runner in runners:
                self._results[runner.task.name] = runner.run_hidden()


def _may_share(function: Function) -> bool:
    """What is forbidden is fixed when a worker loads, and an author's call may keep state."""
    return not function.forbid and not any(test.call for test in function.tests)


def _left_open(name: str, function: Function, fault: CheckRaised) -> FunctionResult:
    failure = Failure(f"not graded, through no fault of yours: {fault}")
    return FunctionResult(
        name,
        [TestResult(t.name, t.points, failure, waived=t.waive) for t in function.tests],
        fault=str(fault),
        fault_traceback="".join(traceback.format_exception(fault.__cause__)),
    )


def better_of(first: FunctionResult, top_to_bottom: FunctionResult) -> FunctionResult:
    """Return the result that the public cases favour, with the better score of the two.

    Which one shows must not depend on hidden cases, which a kit lacks. Where they alone favour
    the other, its points come as credit, which is withheld like them.
    """
    if top_to_bottom.fault:
        return first
    shown, other = first, replace(top_to_bottom, top_to_bottom=True)
    if _in_public(other) > _in_public(shown):
        shown, other = other, shown
    if other.score <= shown.score:
        return shown
    how = "from top to bottom" if other.top_to_bottom else "without your experiments"
    reason = f"Your {other.name} earns more when your file is run {how}, so that counts."
    if other.credit:
        reason += f" {other.credit.reason}"
    tests = shown.tests
    if [not test.public for test in tests] == [not test.public for test in other.tests]:
        tests = [
            replace(test, hidden=better.hidden, hidden_passed=better.hidden_passed)
            for test, better in zip(tests, other.tests, strict=True)
        ]
    credit = Credit(other.score, reason)
    return replace(shown, tests=tests, credit=credit, behaviour=other.behaviour)


def _in_public(result: FunctionResult) -> tuple[float, bool]:
    passed = total(test.points for test in result.tests if test.waived or not test.public)
    return result.likely_credit.points if result.likely_credit else passed, result.started
