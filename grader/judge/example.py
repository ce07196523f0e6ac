"""A failure as a program that the student can paste and run."""

import re
from collections.abc import Sequence

from grader.assignment.schema import PYTHON_NAME
from grader.judge.attempt import Attempt, Task, modified_names
from grader.judge.literals import Definitions
from grader.sandbox.outcome import Raised, Returned
from grader.sandbox.program import LOADING_SEED

_IMPORTS = {
    r"\bmath\.": "import math",
    r"\bnp\.": "import numpy as np",
    r"(?<![.\w])sqrt\(": "from numpy import sqrt",
    r"(?<![.\w])norm\(": "from numpy.linalg import norm",
    r"(?<![.\w])close\(": "from grader.api import close",
    r"seed_randomness\(": "from grader.sandbox.seeding import seed_randomness",
}


def example(
    task: Task, failed: Attempt, earlier: Sequence[Attempt], module: str, *, loads_randomly: bool
) -> str:
    """``earlier`` holds the calls without which the failure does not happen.

    Without a ``module`` it is for a notebook, where an import would bring in the starter's stub.
    """
    lines = [f"seed_randomness({LOADING_SEED})"] if loads_randomly else []
    lines += [f"from {module} import {task.name}"] if module else []
    call = f"{task.name}({', '.join(task.signature.parameters)})"
    for before in earlier:
        lines += _setting(task, before, [])
        lines.append(call if isinstance(before.outcome, Returned) else _ignoring_errors(call))
    ending = _ending(task, failed, call)
    lines += _setting(task, failed, re.findall(r"\w+", "\n".join(ending))) + ending
    body = "\n".join(lines)
    imports = [line for pattern, line in _IMPORTS.items() if re.search(pattern, body)]
    return "\n".join([*imports, body])


def _setting(task: Task, attempt: Attempt, also: Sequence[str]) -> list[str]:
    values = attempt.case.values
    names = [*task.signature.parameters, *(name for name in also if name in values)]
    definitions = Definitions({*names, task.name, "result"})
    definitions.assign({name: values[name] for name in names})
    if isinstance(attempt.outcome, Returned | Raised) and attempt.outcome.used_randomness:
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
                f"{name} = lambda *x: asked.add(np.hstack(list(map(np.ravel, x))).tobytes())"
                " or uncounted(*x)",
                call,
                f'print(len(asked), "points; the budget is {over.budget}")',
            ]
    elif isinstance(failed.outcome, Returned) and (changed := modified_names(task, failed.outcome)):
        return [f'print("before:", {changed[0]})', call, f'print("after: ", {changed[0]})']
    elif "bound" in failed.wrong.details and failed.expect.error:
        error, bound = failed.expect.error, str(failed.expect.at_most)
        if not any(PYTHON_NAME.fullmatch(rule) or "trace" in rule for rule in (error, bound)):
            return [f"result = np.array({call})", f'print({error}, "should be at most", {bound})']
    return [f"print({call})"]
