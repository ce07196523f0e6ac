"""Read a returned value as the type that the signature promises."""

import ast
from functools import cache
from typing import Any

import numpy as np

from grader.assignment.signature import ARRAY_KINDS
from grader.judge.values import show
from grader.judge.wrong import Wrong

_WORDS = {
    "bool": "True or False",
    "int": "a whole number",
    "float": "one number",
    "str": "a string",
    "list": "a list",
    "tuple": "a tuple",
    "dict": "a dictionary",
    "Vector": "a vector of numbers",
    "Matrix": "a two-dimensional array of numbers",
    "Trajectory": "an array with a row for each iterate",
}


def as_kind(value: Any, annotation: str) -> Any:
    """Return the value in the annotation's own form, or raise Wrong."""
    return _convert(value, _parsed(annotation)) if annotation else value


@cache
def _parsed(annotation: str) -> ast.expr:
    return ast.parse(annotation, mode="eval").body


def _convert(value: Any, kind: ast.expr) -> Any:
    if isinstance(kind, ast.BinOp):
        first, second = sorted((kind.left, kind.right), key=lambda k: isinstance(k, ast.Constant))
        try:
            return _convert(value, second)
        except Wrong:
            return _convert(value, first)
    if isinstance(kind, ast.Subscript):
        return _container(value, kind)
    name = ast.unparse(kind) if isinstance(kind, ast.Constant) else getattr(kind, "id", "")
    if name in ARRAY_KINDS:
        return _array(value, name)
    whole = isinstance(value, int) or (isinstance(value, float) and value.is_integer())
    number = isinstance(value, int | float) and not isinstance(value, bool)
    if name == "bool" and whole and value in (0, 1):
        return bool(value)
    if name == "int" and number and whole:
        return int(value)
    if name == "float" and number and not (isinstance(value, int) and value.bit_length() > 1000):
        return float(value)
    if name in ("list", "tuple") and isinstance(value, list | tuple | np.ndarray):
        items = value.tolist() if isinstance(value, np.ndarray) else value
        return list(items) if name == "list" else tuple(items)
    if name == ("None" if value is None else type(value).__name__) in ("None", "str", "dict"):
        return value
    raise _not_a(value, _WORDS.get(name, name))


def _container(value: Any, kind: ast.Subscript) -> Any:
    items = _convert(value, kind.value)
    parts = kind.slice.elts if isinstance(kind.slice, ast.Tuple) else [kind.slice]
    if isinstance(items, dict):
        return {key: _convert(item, parts[-1]) for key, item in items.items()}
    if isinstance(items, list) or ast.unparse(parts[-1]) == "...":
        parts = parts[:1] * len(items)
    if len(items) != len(parts):
        raise _not_a(value, f"a tuple of {len(parts)} items")
    return type(items)(map(_convert, items, parts))


def _array(value: Any, name: str) -> Any:
    try:
        array = np.asarray(value) if isinstance(value, list | tuple | np.ndarray | float) else None
    except ValueError:
        raise Wrong("your answer's rows differ in length", yours=value).of_kind("shape") from None
    if array is None or array.dtype.kind not in "fiub":
        raise _not_a(value, _WORDS[name])
    if array.ndim != ARRAY_KINDS[name]:
        headline = f"your answer has shape {array.shape}, but should be {_WORDS[name]}"
        raise Wrong(headline, yours=array).of_kind("shape")
    return array.astype(float)


def _not_a(value: Any, wanted: str) -> Wrong:
    return Wrong(f"your answer should be {wanted}", yours=show(value)).of_kind("type")
