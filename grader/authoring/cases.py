"""Turn drawn or listed values into a case: promises kept, and the reference in agreement."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.assignment.case import Case, make_case
from grader.assignment.schema import PYTHON_NAME, Closeness, Expect
from grader.authoring.promises import PROMISES
from grader.errors import UserError
from grader.judge.attempt import Task, attempt
from grader.judge.checks import compare
from grader.judge.kinds import as_kind
from grader.judge.rules import evaluate
from grader.judge.values import show
from grader.judge.wrong import Wrong
from grader.problems.oracle import Oracle
from grader.problems.plain import Values
from grader.sandbox.in_process import InProcessWorker


class CaseMaker:
    """Makes the cases of one function. ValueError means that the YAML or its Python is wrong."""

    def __init__(self, task: Task) -> None:
        if not task.spec.reference:
            raise ValueError("name its reference, as in reference: reference:my_function")
        self.task = task
        self.reference = task.modules.function(task.spec.reference)

    def kept(self, values: Values, where: str = "") -> Case | None:
        """The finished case, or None if it breaks a promise."""
        case = self.bare(values)
        return None if self.broken_promise(case, where) else self.answered(case)

    def bare(self, values: Values) -> Case:
        """The case without the reference's answer."""
        signature, values = self.task.signature, dict(values)
        for name in signature.parameters:
            if name not in values:
                raise ValueError(f"nothing gives a value for the parameter {name}")
            values[name] = self._argument(name, values[name], signature.kinds.get(name, ""))
        for name in values.keys() & {"expected", "result"}:
            raise ValueError(f"a case cannot set {name}; call a known result `answer`")
        return make_case(self.with_facts(values))

    def with_facts(self, values: Values) -> Values:
        values = dict(values)
        for name, rule in self.task.spec.facts.items():
            values[name] = evaluate(rule, values, self.task.modules)
        return values

    def _argument(self, name: str, value: Any, kind: str) -> Any:
        if not kind and isinstance(value, str) and PYTHON_NAME.fullmatch(value):
            return self.task.modules.function(value)
        if not kind:
            return value
        try:
            return as_kind(_as_stored(value), kind)
        except Wrong:
            raise ValueError(f"{name} should be a {kind}, but a case has {show(value)}") from None

    def broken_promise(self, case: Case, where: str = "") -> str:
        scope = {**PROMISES, "reference": self.reference, **case.values}
        for rule in filter(None, [where, *self.task.spec.require]):
            try:
                with np.errstate(all="ignore"):
                    if not evaluate(rule, scope, self.task.modules):
                        return rule
            except UserError:
                raise
            except Exception as error:
                raise ValueError(f"{rule} raised {error!r}") from error
        return ""

    def answered(self, case: Case) -> Case:
        """The case with the reference's answer, which must agree with its certificate."""
        arguments = [copy.deepcopy(case.values[name]) for name in self.task.signature.parameters]
        try:
            with np.errstate(all="ignore"):
                returned = _as_stored(self.reference(*arguments))
            expected = as_kind(returned, self.task.signature.returns)
            if "answer" in case.values:
                compare(expected, case.values["answer"], Closeness())
        except Wrong as wrong:
            raise ValueError(_rejected(self.task, wrong, case)) from None
        except Exception as error:
            call = _call(self.task, case)
            raise ValueError(f"the reference raised {error!r} on {call}") from error
        return Case(case.id, case.values, _as_stored(expected))


def confirm(task: Task, reference: Callable[..., Any], expect: Expect, case: Case) -> None:
    if wrong := attempt(task, expect, case, InProcessWorker(reference)).wrong:
        raise ValueError(_rejected(task, wrong, case))


def _as_stored(value: Any) -> Any:
    return make_case({}, value).expected


def _rejected(task: Task, wrong: Wrong, case: Case) -> str:
    details = "".join(f"; {label} {show(value)}" for label, value in wrong.details.items())
    return f"the reference fails on {_call(task, case)}: {wrong.headline}{details}"


def _call(task: Task, case: Case) -> str:
    values = [case.values[name] for name in task.signature.parameters]
    shown = [value.name if isinstance(value, Oracle) else show(value) for value in values]
    return f"{task.name}({', '.join(shown)})"
