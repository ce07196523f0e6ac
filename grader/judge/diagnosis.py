"""Choose the hint whose symptom a failure shows. No hint is better than a false one."""

import ast
import builtins
import inspect
from collections.abc import Iterator, Sequence

import numpy as np

from grader.assignment.modules import Modules
from grader.assignment.schema import OUTCOME_NAMES, PYTHON_NAME, Hint
from grader.errors import UserError
from grader.judge.attempt import Attempt, Task
from grader.judge.common_hints import COMMON_HINTS
from grader.judge.rules import HELPERS, evaluate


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


def unknown_names(hint: Hint, facts: set[str], modules: Modules) -> Iterator[tuple[str, set[str]]]:
    """Misspelt names, which would silently keep a symptom from holding, with the known ones."""
    for symptom in filter(None, (hint.when, hint.always)):
        known = {*facts, *OUTCOME_NAMES}
        if PYTHON_NAME.fullmatch(symptom):
            parameters = inspect.signature(modules.function(symptom)).parameters.values()
            used = {each.name for each in parameters if each.default is each.empty}
        else:
            known |= HELPERS.keys()
            used = _free_names(symptom) - vars(builtins).keys()
        for name in sorted(used - known):
            yield name, known


def _free_names(expression: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(f"({expression}\n)")))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in names} - bound
