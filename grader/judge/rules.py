"""Evaluate what the YAML computes: an expression, or a function that asks for names."""

import inspect
import math
from collections.abc import Mapping
from functools import cache
from types import CodeType
from typing import Any

import numpy as np

from grader.assignment.modules import Modules
from grader.assignment.schema import PYTHON_NAME
from grader.judge.values import close

HELPERS: dict[str, Any] = {
    "np": np,
    "math": math,
    "sqrt": np.sqrt,
    "norm": np.linalg.norm,
    "close": close,
}


def evaluate(rule: str | float, scope: Mapping[str, Any], modules: Modules) -> Any:
    """Assignments are trusted code, and a student's result is only ever a value in ``scope``."""
    if not isinstance(rule, str):
        return rule
    if not PYTHON_NAME.fullmatch(rule):
        return eval(_compiled(rule), {**HELPERS, **scope})
    function = modules.function(rule)
    wanted = inspect.signature(function).parameters
    for name, parameter in wanted.items():
        if name not in scope and parameter.default is parameter.empty:
            raise NameError(f"name {name!r} is not defined", name=name)
    return function(**{name: scope[name] for name in wanted if name in scope})


@cache
def _compiled(rule: str) -> CodeType:
    return compile(f"({rule}\n)", rule, "eval")
