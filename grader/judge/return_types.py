"""Read a returned value as the type that its signature promises, or say why it is wrong."""

import ast
import reprlib
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.assignment.nested import Labelled
from grader.assignment.spec import ARRAY_KINDS, Problem
from grader.sandbox.outcome import Opaque

_PLAIN = {"bool": bool, "int": int, "float": float, "str": str}
_TAKEN_AS_THEY_ARE = {"None": type(None), "str": str, "dict": dict}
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
    "Array": "an array of numbers",
}

_SHOWN_ENTRIES = 8
_SHOWN_CHARACTERS = 200


class Wrong(Exception):
    """Raised by a check: ``Wrong("the point is outside the box", yours=x, lo=lo)``.

    Each keyword becomes a labelled line of the message.
    """

    problem: Problem = "value"
    # The first wrong row, if the headline names one.
    row: int | None = None

    def __init__(self, headline: str, /, **details: object) -> None:
        super().__init__(headline)
        self.headline = headline
        self.details = details

    def of_kind(self, problem: Problem) -> "Wrong":
        self.problem = problem
        return self


def as_kind(value: object, annotation: str) -> Any:
    """Return the value in the annotation's own form, or raise Wrong."""
    if not annotation or _PLAIN.get(annotation) is type(value):
        return value
    return _convert(value, _parsed(annotation))


@cache
def _parsed(annotation: str) -> ast.expr:
    return ast.parse(annotation, mode="eval").body


def _convert(value: object, kind: ast.expr) -> Any:
    if isinstance(kind, ast.BinOp):
        return _either(value, kind)
    if isinstance(kind, ast.Subscript):
        return _container(value, kind)
    name = ast.unparse(kind) if isinstance(kind, ast.Constant) else getattr(kind, "id", "")
    if name in ARRAY_KINDS:
        return _array(value, name)
    if name in ("bool", "int", "float"):
        return _number(value, name)
    if name in ("list", "tuple") and isinstance(value, list | tuple | np.ndarray):
        items = value.tolist() if isinstance(value, np.ndarray) else value
        return list(items) if name == "list" else tuple(items)
    if type(value) is _TAKEN_AS_THEY_ARE.get(name):
        return value
    raise _not_a(value, _WORDS.get(name, name))


def _either(value: object, union: ast.BinOp) -> Any:
    """If neither fits, the message names the type that is not None."""
    named, other = union.left, union.right
    if isinstance(named, ast.Constant):
        named, other = other, named
    try:
        return _convert(value, other)
    except Wrong:
        return _convert(value, named)


def _number(value: object, name: str) -> bool | int | float:
    """0 and 1 pass for a bool, and 3.0 for an int. A bool passes for no number."""
    if isinstance(value, int | float):
        if name == "bool" and value in (0, 1):
            return bool(value)
        is_number = not isinstance(value, bool)
        if name == "int" and is_number and (isinstance(value, int) or value.is_integer()):
            return int(value)
        is_huge = isinstance(value, int) and value.bit_length() > 1000
        if name == "float" and is_number and not is_huge:
            return float(value)
    raise _not_a(value, _WORDS[name])


def _container(value: object, kind: ast.Subscript) -> Any:
    items = _convert(value, kind.value)
    parts = kind.slice.elts if isinstance(kind.slice, ast.Tuple) else [kind.slice]
    if isinstance(items, dict):
        return {key: _convert(item, parts[-1]) for key, item in items.items()}
    if isinstance(items, list) or ast.unparse(parts[-1]) == "...":
        parts = parts[:1] * len(items)
    if len(items) != len(parts):
        raise _not_a(value, f"a tuple of {len(parts)} items")
    return type(items)(map(_convert, items, parts))


def _array(value: object, name: str) -> NDArray[Any]:
    is_like_one = isinstance(value, list | tuple | np.ndarray | float | Labelled)
    try:
        array = np.asarray(value) if is_like_one else None
    except ValueError:
        raise Wrong("your answer's rows differ in length", yours=value).of_kind("shape") from None
    if array is None or array.dtype.kind not in "fiub":
        raise _not_a(value, _WORDS[name])
    if ARRAY_KINDS[name] is None:
        # Such an argument may hold indices or a mask.
        return array
    if array.ndim != ARRAY_KINDS[name]:
        headline = f"your answer has shape {array.shape}, but should be {_WORDS[name]}"
        raise Wrong(headline, yours=array).of_kind("shape")
    return array.astype(float)


def _not_a(value: object, wanted: str) -> Wrong:
    return Wrong(f"your answer should be {wanted}", yours=show(value)).of_kind("type")


def show(value: object, digits: int = 6, depth: int = 3) -> str:
    """Return a value as one short line."""
    if isinstance(value, np.ndarray | np.generic):
        return _show_array(np.asarray(value), digits, depth)
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, list | tuple):
        text = _show_items(value, digits, depth)
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if isinstance(value, Labelled):
        return f"a {value.kind} with the index {show(value['index'])}"
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name[:60]}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge integer"
    if isinstance(value, str):
        return repr(_cut(value))
    return reprlib.repr(value)


def _show_array(array: NDArray[Any], digits: int, depth: int) -> str:
    if array.size > 2 * _SHOWN_ENTRIES and array.ndim > 1:
        return f"an array of shape {array.shape}"
    # One entry more than is shown, so that the dots appear.
    beginning = array[: _SHOWN_ENTRIES + 1] if array.ndim else array
    return show(beginning.tolist(), digits, depth)


def _show_items(items: Sequence[object], digits: int, depth: int) -> str:
    shown = [show(item, digits, depth - 1) for item in items[: _SHOWN_ENTRIES if depth else 0]]
    if len(shown) < len(items):
        shown.append("...")
    return _cut(", ".join(shown))


def _cut(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."


def show_apart(yours: object, right: object) -> tuple[str, str]:
    """Show two values with enough digits to see that they differ."""
    digits = next((n for n in (6, 10) if show(yours, n) != show(right, n)), 17)
    return show(yours, digits), show(right, digits)
