"""Choose the hint whose symptom a failure shows. No hint is better than a false one."""

import ast
import builtins
from collections.abc import Iterator, Sequence

import numpy as np

from grader.assignment.schema import PYTHON_NAME, Hint
from grader.errors import UserError
from grader.judge.attempt import Attempt, Task
from grader.judge.rules import HELPERS, evaluate

# True of any function. An assignment's own hints come first.
COMMON_HINTS = [
    Hint(
        name="keeps state between calls",
        problem="state",
        say="Something outlives a call. Look for a mutable default argument, or a global list, "
        "cache or random generator.",
    ),
    Hint(
        name="modifies an argument",
        problem="modified",
        say="-=, += and assigning to an entry change an array in place, and giving it a second "
        "name does not copy it.",
    ),
    Hint(
        name="returns nothing",
        problem="type",
        when="result is None",
        say="A function gives None when it ends without reaching a return statement.",
    ),
    Hint(
        name="an array as a condition",
        problem="raised",
        when="'truth value of an array' in raised",
        say="Comparing an array gives one answer for each entry. Say whether all of them must "
        "hold, or any.",
    ),
    Hint(
        name="^ for a power",
        problem="raised",
        when="'for ^' in raised or 'bitwise_xor' in raised",
        say="In Python ^ is exclusive or. A power is written **.",
    ),
    Hint(
        name="undefined name",
        problem="raised",
        when="raised.startswith(('NameError', 'UnboundLocalError'))",
        say="That name has no value when the line runs. Check its spelling and your imports, and "
        "whether the code that sets it is always reached.",
    ),
    Hint(
        name="wrong parameters",
        problem="raised",
        when="raised.startswith('TypeError') and 'positional argument' in raised",
        say="A call and a definition disagree about the parameters. See the handout for yours.",
    ),
    Hint(
        name="not one vector",
        problem="raised",
        when="raised.startswith('ValueError') and 'one vector' in raised",
        say="The functions that you are given take one point at a time, as a vector, even in one "
        "dimension.",
    ),
    Hint(
        name="an array for a number",
        problem="type",
        when="isinstance(result, np.ndarray | list) and isinstance(expected, int | float)",
        say="You return a whole array where one value is wanted. How do its entries combine?",
    ),
    Hint(
        name="over budget",
        problem="budget",
        say="Count the different points that your loops ask about, and compare with the budget in "
        "the handout. Asking again at the same point is free.",
    ),
]


def diagnose(task: Task, failed: Attempt, public: Sequence[Attempt]) -> Hint | None:
    """The first hint that fits ``failed``, given the function's attempts at public cases."""
    assert failed.wrong
    for hint in [*task.spec.hints, *COMMON_HINTS]:
        problems = hint.problem if isinstance(hint.problem, list) else [hint.problem]
        if (
            failed.wrong.problem in problems
            and _holds(task, hint.when, failed)
            and all(_holds(task, hint.always, other) for other in [failed, *public])
        ):
            return hint
    return None


def _holds(task: Task, symptom: str, attempt: Attempt) -> bool:
    try:
        with np.errstate(all="ignore"):
            return not symptom or bool(evaluate(symptom, attempt.scope, task.modules))
    except UserError:
        raise
    except Exception:
        # A symptom is written for one kind of result, and does not hold of any other.
        return False


def unknown_names(hint: Hint, facts: set[str]) -> Iterator[tuple[str, set[str]]]:
    """Misspelt names, which would silently keep a symptom from holding, with the known ones."""
    known = {*facts, *HELPERS, "result", "expected", "trace", "passed", "raised"}
    for symptom in (hint.when, hint.always):
        if symptom and not PYTHON_NAME.fullmatch(symptom):
            nodes = list(ast.walk(ast.parse(f"({symptom}\n)")))
            names = [node for node in nodes if isinstance(node, ast.Name)]
            bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
            bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
            for name in sorted({node.id for node in names} - bound - known - set(vars(builtins))):
                yield name, known
