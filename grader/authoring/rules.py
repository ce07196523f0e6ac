"""Try an assignment's rules before a student meets them.

Budgets, checks, hints and ``forbid`` can be edited without locking again, so whatever builds or
verifies an assignment tries them too.
"""

import builtins
import pkgutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Any

import numpy as np

from grader.assignment.document import Document, Location
from grader.assignment.loading import Assignment
from grader.assignment.schema import python_names
from grader.authoring.cases import confirm
from grader.errors import GraderFault, UserError
from grader.judge.attempt import Task


@contextmanager
def blaming(document: Document, at: Location) -> Iterator[None]:
    """Report a fault in the YAML or in its Python at the line that led to it."""
    try:
        yield
    except (ValueError, UserError) as error:
        raise document.error(at, f"{at[1]}: {error}") from error
    except GraderFault as fault:
        cause = f": {fault.__cause__}" if fault.__cause__ else ""
        raise document.error(at, f"{fault}{cause}") from fault
    except Exception as error:
        raise document.error(at, f"{at[1]}: {type(error).__name__}: {error}") from error


def check_names(document: Document, task: Task) -> None:
    """A misspelt symptom would stop the grading, and a misspelt shortcut would be allowed."""
    at = ("functions", task.name)
    for position, hint in enumerate(task.spec.hints):
        with blaming(document, (*at, "hints", position)):
            for name in python_names([hint.when, hint.always]):
                task.modules.function(name)
    with blaming(document, (*at, "forbid")):
        for name in task.spec.forbid:
            _check_forbidden(name)


def check_passable(
    document: Document, assignment: Assignment, name: str, reference: Callable[..., Any]
) -> None:
    """Judge the reference as a student on every case that counts."""
    task = Task(name, assignment.spec.functions[name], assignment.modules)
    for position, test in enumerate(task.spec.tests):
        with blaming(document, ("functions", name, "tests", position)):
            for hidden in () if test.waive else (False, True):
                for case in assignment.cases(name, test, hidden=hidden):
                    confirm(task, reference, task.spec.expect_of(test), case)


def _check_forbidden(name: str) -> None:
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        root, dot, _ = name.partition(".")
        means_numpy = root == "np" or hasattr(np, root)
        if dot and root.isidentifier() and not means_numpy and not find_spec(root):
            return  # Students cannot import a package that is not installed.
        example = f"builtins.{name}" if hasattr(builtins, name) else "numpy.linalg.eigvalsh"
        raise ValueError(f"forbid: there is no {name}; name it in full, as in {example}") from None
