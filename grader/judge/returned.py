"""Read a returned value as the type that its signature promises, or say why it is wrong."""

import ast
import reprlib
from functools import cache
from typing import Any

import numpy as np

from grader.assignment.foreign import Labelled
from grader.assignment.spec import ARRAY_KINDS, Problem
from grader.sandbox.outcome import Opaque

_PLAIN = {"bool": bool, "int": int, "float": float, "str": str}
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


class Wrong(Exception):
    """Raised by a check: ``Wrong("the point is outside the box", yours=x, lo=lo)``.

    Each keyword becomes a labelled line of the message.
    """

    problem: Problem = "value"
    # The first wrong row, if the headline names one.
    row: int | None = None

    def __init__(self, headline: str, /, **details: Any) -> None:
        super().__init__(headline)
        self.headline = headline
        self.details = details

    def of_kind(self, problem: Problem) -> "Wrong":
        self.problem = problem
        return self


def as_kind(value: Any, annotation: str) -> Any:
    """Return the value in the annotation's own form, or raise Wrong."""
    if not annotation or _PLAIN.get(annotation) is type(value):
        return value
    return _convert(value, _parsed(annotation))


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


def _not_a(value: Any, wanted: str) -> Wrong:
    return Wrong(f"your answer should be {wanted}", yours=show(value)).of_kind("type")


def show(value: Any, digits: int = 6, depth: int = 3) -> str:
    """A value on one short line."""
    if isinstance(value, np.ndarray | np.generic):
        if value.size > 2 * _SHOWN_ENTRIES and value.ndim > 1:
            return f"an array of shape {value.shape}"
        value = value[: _SHOWN_ENTRIES + 1].tolist() if value.ndim else value.item()  # type: ignore[index]
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}"))
    if isinstance(value, list | tuple):
        items = [show(item, digits, depth - 1) for item in value[: _SHOWN_ENTRIES if depth else 0]]
        text = ", ".join(items + ["..."] * (len(items) < len(value)))
        text = text if len(text) <= 200 else f"{text[:200]}..."
        return f"[{text}]" if isinstance(value, list) else f"({text})"
    if isinstance(value, Labelled):
        return f"a {value.kind} with the index {show(value['index'])}"
    if isinstance(value, Opaque):
        return f"an object of type {value.type_name[:60]}"
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge integer"
    if isinstance(value, str):
        return repr(value if len(value) <= 200 else f"{value[:200]}...")
    return reprlib.repr(value)


def show_apart(yours: Any, right: Any) -> tuple[str, str]:
    """Show two values with enough digits to see that they differ."""
    digits = next((n for n in (6, 10) if show(yours, n) != show(right, n)), 17)
    return show(yours, digits), show(right, digits)
