"""A drafted function's signature and tolerance, from its definition and the values seen."""

import ast
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.assignment.spec import PYTHON_NAME
from grader.draft.forms import TOLERANCE, Form, own_name
from grader.draft.proposal import Proposal


def signature_text(signature: inspect.Signature, node: Any, proposal: Proposal) -> str:
    """Return the signature with the types that were seen, and the defaults as they were typed."""
    typed = _typed_defaults(node)
    parameters = []
    for name, parameter in signature.parameters.items():
        seen = [each[own_name(name)] for each in proposal.arguments if own_name(name) in each]
        is_starred = parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
        kind = "" if is_starred else kind_of(seen)
        default = typed.get(name, repr(parameter.default))
        parameters.append(
            parameter.replace(
                name=own_name(name),
                annotation=_Text(kind) if kind else parameter.empty,
                default=parameter.empty if parameter.default is parameter.empty else _Text(default),
            )
        )
    returns = kind_of(proposal.results, is_result=True)
    return f"{inspect.Signature(parameters)}" + (f" -> {returns}" if returns else "")


class _Text(str):
    """Stands in a signature without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _typed_defaults(node: Any) -> dict[str, str]:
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
        axes = {value.ndim for value in values}
        has_floats = is_result or any(value.dtype.kind == "f" for value in values)
        is_float = has_floats and all(value.dtype.kind != "b" for value in values)
        return {(1,): "Vector", (2,): "Matrix"}.get(tuple(axes), "Array") if is_float else "Array"
    if types == {tuple} and is_result and len({len(value) for value in values}) == 1:
        kinds = [kind_of(column, is_result=True) for column in zip(*values, strict=True)]
        return f"tuple[{', '.join(kinds)}]" if kinds and all(kinds) else "tuple"
    if types == {str} and any(PYTHON_NAME.fullmatch(value) for value in values) and not is_result:
        return ""
    if types == {int, float}:
        return "float"
    if len(types) == 1 and types <= {bool, int, float, str, list, tuple, dict}:
        return types.pop().__name__
    return ""


def stopping_tolerance(forms: Sequence[Form], node: ast.AST) -> float:
    """The tolerance at which the function stops a loop, or 0. Right answers agree only so far."""
    if not any(isinstance(part, ast.While | ast.Break | ast.If) for part in ast.walk(node)):
        return 0.0
    if not any(isinstance(part, ast.While | ast.For) for part in ast.walk(node)):
        return 0.0
    found = [
        step.arguments.get(name, parameter.default)
        for form in forms
        for use in form.uses
        for step in use.steps
        for name, parameter in step.signature.parameters.items()
        if TOLERANCE.search(name)
    ]
    return max((value for value in found if isinstance(value, float) and value < 0.01), default=0.0)
