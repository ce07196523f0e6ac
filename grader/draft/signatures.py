"""A drafted function's signature and tolerance, from its definition and the values seen."""

import ast
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.assignment.spec import PYTHON_NAME
from grader.draft.call_patterns import TOLERANCE, CallPattern, name_in_case
from grader.draft.proposal import Proposal
from grader.draft.seen_values import Unquoted


def signature_text(signature: inspect.Signature, node: ast.AST, proposal: Proposal) -> str:
    """Return the signature with the types that were seen, and the defaults as they were typed."""
    typed = _typed_defaults(node)
    parameters = []
    for name, parameter in signature.parameters.items():
        seen = [
            each[name_in_case(name)] for each in proposal.arguments if name_in_case(name) in each
        ]
        is_starred = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        kind = "" if is_starred else kind_of(seen)
        default = typed.get(name, repr(parameter.default))
        parameters.append(
            parameter.replace(
                name=name_in_case(name),
                annotation=Unquoted(kind) if kind else parameter.empty,
                default=parameter.empty
                if parameter.default is parameter.empty
                else Unquoted(default),
            )
        )
    returns = kind_of(proposal.results, is_result=True)
    return f"{inspect.Signature(parameters)}" + (f" -> {returns}" if returns else "")


def _typed_defaults(definition: ast.AST) -> dict[str, str]:
    """Return the defaults of a function, or of a class's ``__init__``, as they were typed."""
    node: ast.AST | None = definition
    if isinstance(node, ast.ClassDef):
        node = next((each for each in node.body if getattr(each, "name", "") == "__init__"), None)
    if not isinstance(node, ast.FunctionDef):
        return {}
    arguments = node.args
    pairs = [
        *zip(reversed(arguments.args), reversed(arguments.defaults), strict=False),
        *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
    ]
    return {argument.arg: ast.unparse(default) for argument, default in pairs if default}


def kind_of(values: Sequence[Any], *, is_result: bool = False) -> str:
    """Return the type in a signature that all of the values have, or ""."""
    types = {type(value) for value in values}
    if types == {np.ndarray}:
        return _array_kind(values, is_result=is_result)
    if types == {tuple} and is_result and len({len(value) for value in values}) == 1:
        kinds = [kind_of(column, is_result=True) for column in zip(*values, strict=True)]
        return f"tuple[{', '.join(kinds)}]" if kinds and all(kinds) else "tuple"
    # Such text names an oracle, which has no type in a signature.
    if types == {str} and any(PYTHON_NAME.fullmatch(value) for value in values) and not is_result:
        return ""
    if types == {int, float}:
        return "float"
    if len(types) == 1 and types <= {bool, int, float, str, list, tuple, dict}:
        return types.pop().__name__
    return ""


def _array_kind(arrays: Sequence[NDArray[np.generic]], *, is_result: bool) -> str:
    """A Vector or a Matrix holds floats. A result of whole numbers can be compared as one."""
    dtypes = {array.dtype.kind for array in arrays}
    if "b" in dtypes or not (is_result or "f" in dtypes):
        return "Array"
    for axes, kind in ((1, "Vector"), (2, "Matrix")):
        if all(array.ndim == axes for array in arrays):
            return kind
    return "Array"


def stopping_tolerance(patterns: Sequence[CallPattern], node: ast.AST) -> float:
    """Return the tolerance at which the function ends a loop, or 0 if it has none."""
    parts = set(map(type, ast.walk(node)))
    has_loop, can_stop = parts & {ast.While, ast.For}, parts & {ast.While, ast.Break, ast.If}
    if not (has_loop and can_stop):
        return 0.0
    found = [
        step.arguments.get(name, parameter.default)
        for pattern in patterns
        for use in pattern.uses
        for step in use.steps
        for name, parameter in step.signature.parameters.items()
        if TOLERANCE.search(name)
    ]
    return max((value for value in found if isinstance(value, float) and value < 0.01), default=0.0)
