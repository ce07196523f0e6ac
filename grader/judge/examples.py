"""A failure as a program that the student can paste and run."""

import math
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.assignment.case import STORED_APART, array_key
from grader.assignment.folder import ARRAYS_FILE
from grader.assignment.foreign import Foreign
from grader.assignment.spec import PYTHON_NAME
from grader.judge.attempt import Attempt, Task, modified_names
from grader.problems.oracle import Oracle
from grader.sandbox.loading import Loading
from grader.sandbox.outcome import Raised, Returned
from grader.source.program import LOADING_SEED

_IMPORTS = {
    r"\bmath\.": "import math",
    r"\bnp\.": "import numpy as np",
    r"(?<![.\w])sqrt\(": "from numpy import sqrt",
    r"(?<![.\w])norm\(": "from numpy.linalg import norm",
    r"(?<![.\w])close\(": "from grader.api import close",
    r"= as_graded\(": "from grader.student.graded import as_graded",
    r"seed_randomness\(": "from grader.sandbox.seeding import seed_randomness",
}

_WIDTH = 90


def example(
    task: Task, failed: Attempt, earlier: Sequence[Attempt], module: str, loading: Loading
) -> str:
    """``earlier`` holds the calls without which the failure does not happen.

    Without a ``module`` it is for a notebook, where an import would bring in the starter's stub.
    """
    subject, lines = _opening(task, failed, module, loading)
    calls = dict.fromkeys(task.authors_call(each.expect) for each in [*earlier, failed])
    for authors_call in calls:
        if authors_call and not task.spec.variable:
            # Pasted at a prompt, a def ends only at an empty line.
            lines += [authors_call.source, ""]
    for before in earlier:
        call = _call(task, before, subject)
        lines += _setting(task, before, [])
        lines.append(call if isinstance(before.outcome, Returned) else _ignoring_errors(call))
    ending = _ending(task, failed, _call(task, failed, subject))
    lines += _setting(task, failed, re.findall(r"\w+", "\n".join(ending))) + ending
    body = "\n".join(lines)
    imports = [
        line
        for pattern, line in _IMPORTS.items()
        if re.search(pattern, body) and line not in body.splitlines()
    ]
    return "\n".join([*imports, body])


def _opening(task: Task, failed: Attempt, module: str, loading: Loading) -> tuple[str, list[str]]:
    """Return what the example calls the graded name, and the lines that bring it in."""
    if not _needs_the_loader(failed, module, loading):
        lines = [f"seed_randomness({LOADING_SEED})"] if loading.used_randomness else []
        lines += [f"from {module} import {task.name}"] if module else []
        return task.name, lines
    # Under its own name, it would replace the student's definition in a notebook.
    subject = f"graded_{task.name}"
    arguments = [task.name, f"{module}.py"] if module else [task.name]
    whole = ", whole=True" if loading.is_whole else ""
    return subject, [f"{subject} = as_graded({', '.join(map(ascii, arguments))}{whole})"]


def _needs_the_loader(failed: Attempt, module: str, loading: Loading) -> bool:
    """Whether the name as Python gives it might fail otherwise, or not at all."""
    outcome = failed.outcome
    broke_a_rule = isinstance(outcome, Raised) and (
        outcome.type_name in ("NotAllowed", "ModuleNotFoundError")
    )
    is_importable = not module or module.isidentifier()
    return broke_a_rule or not (loading.is_plain and is_importable)


def _call(task: Task, attempt: Attempt, subject: str) -> str:
    """``subject`` is what the example calls the student's function or variable."""
    if task.spec.variable:
        return subject
    by_position, by_keyword = task.passed(attempt.expect, attempt.case)
    name, keywords = subject, [f"{each}={each}" for each in by_keyword]
    if authors_call := task.authors_call(attempt.expect):
        name, keywords = authors_call.name, [f"{task.name}={subject}", *keywords]
    return f"{name}({', '.join(by_position + keywords)})"


def _setting(task: Task, attempt: Attempt, also: Sequence[str]) -> list[str]:
    values = attempt.case.values
    names = [name for name in (*task.parameters(attempt.expect), *also) if name in values]
    outcome = attempt.outcome
    was_refused = isinstance(outcome, Raised) and outcome.broken_rule.kind == "oracle"
    definitions = Definitions({*names, task.name, "result"}, guarded=was_refused)
    definitions.assign({name: values[name] for name in names})
    if isinstance(outcome, Returned | Raised) and outcome.used_randomness:
        definitions.lines.append(f"seed_randomness({attempt.case.seed})  # the grader's draws")
    return definitions.lines


def _ignoring_errors(call: str) -> str:
    return f"try:\n    {call}\nexcept Exception:\n    pass\n"


def _ending(task: Task, failed: Attempt, call: str) -> list[str]:
    assert failed.wrong
    if over := failed.over_budget:
        if over.name.isidentifier():
            name = over.name
            return [
                f"asked, uncounted = set(), {name}",
                f"def {name}(*x, **named):",
                "    asked.add(np.hstack([*map(np.ravel, [*x, *named.values()])]).tobytes())",
                "    return uncounted(*x, **named)",
                "",
                call,
                f'print(len(asked), "points; the budget is {over.budget}")',
            ]
    elif changed := modified_names(task, failed):
        return [f'print("before:", {changed[0]})', call, f'print("after: ", {changed[0]})']
    elif "bound" in failed.wrong.details and failed.expect.error:
        error, bound = failed.expect.error, str(failed.expect.at_most)
        if not any(PYTHON_NAME.fullmatch(rule) or "trace" in rule for rule in (error, bound)):
            return [f"result = np.array({call})", f'print({error}, "should be at most", {bound})']
    return [f"print({call})"]


class Definitions:
    """Top-level statements, each name defined once.

    A ``guarded`` oracle refuses anything but one vector, as the grader's does.
    """

    def __init__(self, reserved: set[str], *, guarded: bool = False) -> None:
        self._guarded = guarded
        self.lines: list[str] = []
        self._reserved = reserved
        self._defined: dict[str, str] = {}

    def assign(self, values: dict[str, Any]) -> None:
        short = {}
        for name, value in values.items():
            if isinstance(value, Oracle):
                self._define(value, name)
            elif len(text := self.literal(value, len(name) + 3)) <= 24:
                short[name] = text
            else:
                self.lines.append(f"{name} = {text}")
        if short:
            self.lines.append(f"{', '.join(short)} = {', '.join(short.values())}")

    def literal(self, value: Any, indent: int = 0) -> str:
        if isinstance(value, Oracle):
            return self._define(value, self._free_name(value.name, value))
        if isinstance(value, Foreign):
            if (line := f"import {value.module}") not in self.lines:
                self.lines.append(line)
            return value.source(self.literal)
        if isinstance(value, np.ndarray):
            return self._array(value, indent)
        if isinstance(value, list | tuple):
            items = ", ".join(map(self.literal, value))
            return (
                f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
            )
        if isinstance(value, dict):
            return f"{{{', '.join(f'{k!r}: {self.literal(v)}' for k, v in value.items())}}}"
        if isinstance(value, float) and not math.isfinite(value):
            return f"float('{value}')"
        return ascii(value)

    def _array(self, array: Any, indent: int) -> str:
        if not array.size:
            return f"np.zeros({array.shape}, {array.dtype.name!r})"
        if array.size > STORED_APART:
            return f'np.load("tests/{ARRAYS_FILE}")["{array_key(array)}"]'
        write = repr if np.isfinite(array).all() else self.literal
        rows = list(map(write, array.tolist()))
        fits = array.ndim == 1 or sum(map(len, rows)) < _WIDTH - 30
        separator = ", " if fits else ",\n" + " " * (indent + len("np.array(["))
        return f"np.array([{separator.join(rows)}])"

    def _define(self, oracle: Oracle, name: str) -> str:
        renamed = {oracle.name: name}
        for constant, value in oracle.constants.items():
            text = self.literal(value, len(constant) + 3)
            renamed[constant] = free = self._free_name(constant, text)
            if free not in self._defined:
                self._defined[free] = text
                self.lines.append(f"{free} = {text}")
        for helper in re.findall(r"(?m)^def (\w+)", oracle.source):
            if helper != oracle.name:
                renamed[helper] = self._free_name(helper, oracle)
                self._defined[renamed[helper]] = ""
        self._defined[name] = ""
        source = _with_guard(oracle) if self._guarded and oracle.dimension else oracle.source
        self.lines.append(re.sub(r"(?<![.\w])\w+", lambda m: renamed.get(m[0], m[0]), source))
        # Pasted at a prompt, a def ends only at an empty line.
        self.lines.append("")
        return name

    def _free_name(self, wanted: str, text: object) -> str:
        """``wanted``, numbered if it already stands for something other than ``text``."""
        name, number = wanted, 1
        while name in self._reserved or self._defined.get(name, text) != text:
            number += 1
            name = f"{wanted}_{number}"
        return name


def _with_guard(oracle: Oracle) -> str:
    x, shape = oracle.first_parameter, (oracle.dimension,)
    guard = (
        f"    if np.shape({x}) != {shape} or not np.isrealobj({x}):\n"
        f'        raise ValueError("{oracle.name} takes one vector of shape {shape}")\n'
    )
    return re.sub(rf"(?m)^def {oracle.name}\(.*\n", lambda head: head[0] + guard, oracle.source)
