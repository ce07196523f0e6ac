"""Call the student's function on one case, and judge what comes back."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from grader.assignment.call import VALUE_OF, AuthorsCall, load_call
from grader.assignment.case import Case
from grader.assignment.foreign import Foreign, plain
from grader.assignment.modules import Modules
from grader.assignment.nested import mapped
from grader.assignment.spec import TYPE_ONLY, Expect, Function, Signature, parse_signature
from grader.errors import GraderFault
from grader.judge.checks import at_precision, check, evaluate
from grader.judge.hosting import WorkerProtocol
from grader.judge.return_types import Wrong, as_kind
from grader.problems.oracle import Oracle
from grader.sandbox import connection
from grader.sandbox.outcome import Outcome, Raised, Returned, Stopped
from grader.sandbox.protocol import Request
from grader.sandbox.traces import DEFAULT_BUDGET, OverBudget, Served, Trace


class CheckRaised(GraderFault):
    """The assignment's own check failed on what the student returned."""


@dataclass(frozen=True)
class Task:
    """One function of an assignment, with the Python that its rules may name."""

    name: str
    spec: Function
    modules: Modules

    @cached_property
    def signature(self) -> Signature:
        return parse_signature(self.spec.signature)

    def authors_call(self, expect: Expect) -> AuthorsCall | None:
        if expect.call:
            return load_call(expect.call, self.name, self.modules)
        return VALUE_OF if self.spec.variable else None

    def parameters(self, expect: Expect) -> tuple[str, ...]:
        """The names that a case may pass: to the test's call, or else to the function."""
        call = self.authors_call(expect)
        return call.inputs if call else self.signature.parameters

    def required(self, expect: Expect) -> list[str]:
        """Those of the parameters that have no default."""
        call = self.authors_call(expect)
        optional = call.optional if call else self.signature.defaults
        return [name for name in self.parameters(expect) if name not in optional]

    def returns(self, expect: Expect) -> str:
        return "" if expect.call else self.signature.returns

    def passed(self, expect: Expect, case: Case) -> tuple[list[str], list[str]]:
        """The names of the values that go by position, and of those that go by keyword.

        Position comes first, so that students may name their parameters as they like.
        """
        parameters = self.parameters(expect)
        given = [name for name in parameters if name in case.values]
        if expect.call:
            return [], given
        if len(given) == len(parameters) and not self.signature.keyword_only:
            return given, []
        count = 0
        for parameter, name in zip(parameters, given, strict=False):
            if name != parameter or name in self.signature.keyword_only:
                break
            count += 1
        return given[:count], given[count:]

    def run_trusted(self, subject: Any, expect: Expect, case: Case) -> Any:
        """Return what the reference, or a mutant of it, gives when it is called directly."""
        if TYPE_ONLY in case.values:
            return None
        by_position, by_keyword = self.passed(expect, case)
        arguments = [mapped(case.values[name], _own_copy) for name in by_position]
        keywords = {name: mapped(case.values[name], _own_copy) for name in by_keyword}
        if call := self.authors_call(expect):
            return plain(call.function(**{call.subject: subject}, **keywords))
        return plain(subject(*arguments, **keywords))


@dataclass
class Attempt:
    case: Case
    expect: Expect
    traces: dict[str, Trace]
    # None if the call was ended for passing its budget.
    outcome: Outcome | None = None
    result: Any = None
    wrong: Wrong | None = None
    over_budget: OverBudget | None = None

    @property
    def ended_worker(self) -> bool:
        return not isinstance(self.outcome, Returned | Raised)

    @property
    def timed_out(self) -> bool:
        return isinstance(self.outcome, Stopped) and self.outcome.kind == "timeout"

    @property
    def asked_an_oracle(self) -> bool:
        return any(trace.calls for trace in self.traces.values())

    @property
    def scope(self) -> dict[str, Any]:
        """The names that checks and symptoms can use."""
        raised = self.outcome if isinstance(self.outcome, Raised) else None
        return {
            **self.case.plain_values,
            "result": self.result,
            "expected": self.case.expected,
            "trace": SimpleNamespace(**self.traces),
            "passed": self.wrong is None,
            "raised": f"{raised.type_name}: {raised.message}" if raised else "",
        }


def attempt(
    task: Task, expect: Expect, case: Case, worker: WorkerProtocol, *, is_public: bool = False
) -> Attempt:
    (made,) = attempts(task, expect, [case], worker, is_public=is_public)
    return made


def attempts(
    task: Task,
    expect: Expect,
    cases: Sequence[Case],
    worker: WorkerProtocol,
    *,
    is_public: bool = False,
) -> Generator[Attempt, None, None]:
    """Judge the cases in turn, until one ends the worker. Closing this early may end it too.

    The oracles of public cases may run in the worker.
    """
    pending = [Attempt(case, expect, {}) for case in cases]
    with np.errstate(all="ignore"):
        requests = [_request(task, made, is_public) for made in pending]
    with closing(_outcomes(worker, requests)) as outcomes:
        for made in pending:
            _settle(task, made, outcomes)
            yield made
            if made.ended_worker:
                return


def _request(task: Task, made: Attempt, is_public: bool) -> Request:
    case = made.case
    by_position, by_keyword = task.passed(made.expect, case)

    def serve(oracle: Oracle, place: str) -> Served:
        parameter = place.partition("[")[0]
        made.traces[place] = Trace(place, oracle, _budget(task, parameter, case))
        return made.traces[place].served(is_public=is_public)

    arguments = [_with_oracles(case.values[name], name, serve) for name in by_position + by_keyword]
    through = task.authors_call(made.expect)
    return Request(arguments, case.seed, task.spec.seconds, by_keyword, through)


def _outcomes(worker: WorkerProtocol, requests: list[Request]) -> Generator[Outcome, None, None]:
    """Only a process of its own gains by being sent its calls together."""
    if isinstance(worker, connection.Worker):
        return worker.calls(requests)
    return (worker.call(**request._asdict()) for request in requests)


@np.errstate(all="ignore")
def _settle(task: Task, made: Attempt, outcomes: Iterator[Outcome]) -> None:
    try:
        made.outcome = next(outcomes)
        judge_outcome(task, made, made.outcome)
    except OverBudget as over:
        made.over_budget = over
        headline = f"your function asked {over.name} about more than {over.budget:,} points"
        made.wrong = Wrong(headline).of_kind("budget")
    except Wrong as wrong:
        made.wrong = wrong.with_traceback(None)


def judge_outcome(task: Task, made: Attempt, outcome: Outcome) -> None:
    """Raise Wrong unless the outcome is right, and leave its value in ``made.result``."""
    if isinstance(outcome, Stopped):
        raise Wrong(f"your function {outcome.reason}").of_kind("stopped")
    if isinstance(outcome, Raised):
        headline = f"your function raised {outcome.type_name[:60]}"
        if message := " ".join(outcome.message.split())[:300]:
            headline += f": {message}"
        raise Wrong(headline).of_kind("raised")
    made.result = outcome.value
    if changed := modified_names(task, made):
        raise Wrong(f"your function changed its argument {changed[0]}").of_kind("modified")
    returns = task.returns(made.expect)
    made.result = as_kind(outcome.value, returns)
    if TYPE_ONLY in made.case.values:
        return
    try:
        check(at_precision(made.expect, made.case.epsilon), made.scope, returns, task.modules)
    except Wrong:
        raise
    except Exception as error:
        # The error's text may quote a hidden case, and this message can reach a student.
        raise CheckRaised(f"{task.name}'s check raised {type(error).__name__}") from error


def modified_names(task: Task, made: Attempt) -> list[str]:
    if not isinstance(made.outcome, Returned) or not made.outcome.modified:
        return []
    by_position, by_keyword = task.passed(made.expect, made.case)
    return [(by_position + by_keyword)[position] for position in made.outcome.modified]


def _budget(task: Task, name: str, case: Case) -> int:
    rule = task.spec.budget.get(name)
    return DEFAULT_BUDGET if rule is None else int(evaluate(rule, case.plain_values, task.modules))


def _with_oracles(value: object, place: str, change: Callable[[Oracle, str], Served]) -> object:
    """Return the value with each oracle in it changed. ``place`` grows to "fs[0]" and so on."""
    if type(value) is float or type(value) is int:
        return value
    if isinstance(value, Oracle):
        return change(value, place)
    if isinstance(value, list | tuple):
        items = (_with_oracles(item, f"{place}[{i}]", change) for i, item in enumerate(value))
        return type(value)(items)
    if isinstance(value, dict):
        return {
            key: _with_oracles(item, f"{place}[{key!r}]", change) for key, item in value.items()
        }
    return value


def _own_copy(leaf: object) -> object:
    """Far quicker than ``deepcopy``, and locking makes very many."""
    if isinstance(leaf, np.ndarray):
        return leaf.copy()
    return leaf.build() if isinstance(leaf, Foreign) else leaf
