"""Choose the hint whose symptom a failure shows. No hint is better than a false one."""

from collections.abc import Sequence

import numpy as np

from grader.assignment.schema import Hint
from grader.errors import UserError
from grader.judge.attempt import Attempt, Task
from grader.judge.rules import evaluate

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
