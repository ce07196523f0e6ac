"""Turn drawn or listed values into a case: promises kept, and the reference in agreement."""

import copy
from typing import Any

import numpy as np

from grader.assignment.case import Case, make_case
from grader.assignment.schema import PYTHON_NAME, Closeness, Expect
from grader.assignment.signature import ARRAY_KINDS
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
        for name, rule in self.task.spec.facts.items():
            values[name] = evaluate(rule, values, self.task.modules)
        return make_case(values)

    def _argument(self, name: str, value: Any, kind: str) -> Any:
        if not kind and isinstance(value, str) and PYTHON_NAME.fullmatch(value):
            return self.task.modules.function(value)
        if kind not in ("bool", "int", "float", "str", *ARRAY_KINDS):
            return value
        try:
            return as_kind(value.item() if isinstance(value, np.generic) else value, kind)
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
                returned = make_case({}, self.reference(*arguments)).expected
            expected = as_kind(returned, self.task.signature.returns)
            if "answer" in case.values:
                compare(expected, case.values["answer"], Closeness())
        except Wrong as wrong:
            raise ValueError(self._rejected(wrong, case)) from None
        except Exception as error:
            raise ValueError(f"the reference raised {error!r} on {self._call(case)}") from error
        return Case(case.id, case.values, make_case({}, expected).expected)

    def confirm(self, case: Case, expect: Expect) -> None:
        """Judge the reference as a student, so that budgets and checks are known to be passable."""
        if wrong := attempt(self.task, expect, case, InProcessWorker(self.reference)).wrong:
            raise ValueError(self._rejected(wrong, case))

    def _rejected(self, wrong: Wrong, case: Case) -> str:
        details = "".join(f"; {label} {show(value)}" for label, value in wrong.details.items())
        return f"the reference fails on {self._call(case)}: {wrong.headline}{details}"

    def _call(self, case: Case) -> str:
        values = [case.values[name] for name in self.task.signature.parameters]
        shown = [value.name if isinstance(value, Oracle) else show(value) for value in values]
        return f"{self.task.name}({', '.join(shown)})"
