"""Choose the hint for a failure. No hint is better than a false one."""

import ast
import builtins
import inspect
from collections.abc import Iterator, Sequence

import numpy as np

from grader.assignment.modules import Modules
from grader.assignment.spec import OUTCOME_NAMES, PYTHON_NAME, Hint
from grader.errors import UserError
from grader.judge.attempt import Attempt, Task
from grader.judge.behaviour import SOME_PARTS, Behaviour
from grader.judge.checks import HELPERS, evaluate
from grader.judge.common_hints import COMMON_HINTS
from grader.judge.relations import RELATIONS


def diagnose(
    task: Task, failed: Attempt, public: Sequence[Attempt], behaviour: Behaviour | None = None
) -> Hint | None:
    """The most particular hint that fits ``failed``, given the attempts at the public cases.

    ``behaviour`` is that on the public cases or, for a hidden failure, on all.
    """
    assert failed.wrong
    # A call that is right on its own is wrong for another reason than its value shows.
    if failed.wrong.problem == "state":
        behaviour = None
    known = _by_mistake(task, behaviour) if behaviour else None
    if hint := known or by_symptom(task, failed, public):
        return hint
    if behaviour and behaviour.related and behaviour.related.say:
        return Hint(name=behaviour.related.name, say=behaviour.related.say)
    last_resorts = [hint for hint in task.spec.hints if is_last_resort(hint)]
    return _first_shown(task, [*last_resorts, *COMMON_HINTS], failed, public)


def by_symptom(task: Task, failed: Attempt, public: Sequence[Attempt]) -> Hint | None:
    """The first of the assignment's own hints whose symptom is shown."""
    hints = [hint for hint in task.spec.hints if hint.has_symptom]
    return _first_shown(task, hints, failed, public)


def is_last_resort(hint: Hint) -> bool:
    return not hint.has_symptom and not hint.mistakes


def _by_mistake(task: Task, behaviour: Behaviour) -> Hint | None:
    """If the answer behaves as mistakes with different hints, either might be false of it."""
    for hint in task.spec.hints:
        if behaviour.mistakes and behaviour.mistakes.issubset(hint.mistakes):
            return hint
    return None


def _first_shown(
    task: Task, hints: Sequence[Hint], failed: Attempt, public: Sequence[Attempt]
) -> Hint | None:
    assert failed.wrong
    for hint in hints:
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


# The hints that any function may get.
GENERAL_NAMES = {SOME_PARTS, *(r.name for r in RELATIONS), *(hint.name for hint in COMMON_HINTS)}
