"""Moving to ``grader.cases.drawing.entries``."""

from typing import Any

from grader.assignment.spec import PYTHON_NAME


def strategy_names(entry: dict[str, Any]) -> list[str]:
    from grader.problems.catalogue import FAMILIES

    return [key for key in entry if PYTHON_NAME.fullmatch(str(key)) or key in FAMILIES]
