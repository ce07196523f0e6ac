"""What mutants call while they run: students' habits, and a watch on what their code holds.

A habit leaves alone any value that it does not suit.
"""

import itertools
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from grader.cases import trusted_calls

step = trusted_calls.watch.step
_NUMBER = ({"floats"}, {"whole"})
# What each watched place of the code has held: "floats", "whole", "items", "numbers", "text"
# or "vector".
kinds_seen: defaultdict[int, set[str]] = defaultdict(set)
# The most items that it has held, or that a loop has taken from it.
most_items: Counter[int] = Counter()
# How many passes a capped loop has made, and in which call.
_passes = {"call": 0, "made": 0}


def watch(place: int, value: Any) -> Any:
    kinds = _kinds(value)
    kinds_seen[place] |= kinds
    if "items" in kinds:
        most_items[place] = max(most_items[place], len(value))
    return value


def watch_loop(place: int, items: Iterable[object]) -> Iterator[object]:
    for count, item in enumerate(items, 1):
        most_items[place] = max(most_items[place], count)
        yield item


def _kinds(value: object) -> set[str]:
    if isinstance(value, np.ndarray | np.generic):
        kinds = {"f": {"floats"}, "i": {"whole"}}.get(value.dtype.kind, set())
        if "floats" in kinds and value.ndim == 1:
            kinds.add("vector")
        return kinds | ({"items", "numbers"} if value.ndim else set())
    if isinstance(value, list | tuple):
        inner = {kind for item in value[:3] for kind in _kinds(item)}
        if isinstance(value, tuple):
            return inner & {"floats"}
        return {"items"} | (inner & {"floats"}) | ({"numbers"} if inner in _NUMBER else set())
    names = {float: {"floats"}, int: {"whole"}, str: {"text", "items"}}
    return names.get(type(value), set())


def _floats(change: Callable[[Any], Any], value: object) -> object:
    if isinstance(value, float):
        return float(change(value))
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return change(value)
    if type(value) is list or type(value) is tuple:
        return type(value)(_floats(change, item) for item in value)
    return value


def rounded(value: object, places: int) -> object:
    return _floats(lambda x: np.rint(x * 10.0**places) / 10.0**places, value)


def single_precision(value: object) -> object:
    return _floats(lambda x: np.float64(np.float32(x)), value)


def clipped(value: object, low: float, high: float) -> object:
    return _floats(lambda x: np.minimum(np.maximum(x, low), high), value)


def absolute(value: object) -> object:
    return _floats(abs, value)


def snapped(value: object, threshold: float) -> object:
    """Each entry that is smaller than the threshold becomes zero."""
    return _floats(lambda x: np.where(abs(x) < threshold, 0.0, x), value)


def negligible(value: object, threshold: float) -> object:
    """The whole becomes zero if every entry is smaller than the threshold."""
    return _floats(lambda x: 0.0 * x if np.all(abs(x) < threshold) else x, value)


def _zero_if(seems_zero: Callable[[Any], Any], value: object) -> object:
    if isinstance(value, np.ndarray) and value.ndim == 1 and len(value) > 0 and seems_zero(value):
        return np.zeros_like(value)
    return value


def zero_if_an_entry_is(value: object) -> object:
    """As ``not x.all()`` does in place of ``not x.any()``."""
    return _zero_if(lambda x: not x.all(), value)


def zero_if_entries_cancel(value: object) -> object:
    return _zero_if(lambda x: x.sum() == 0, value)


def zero_if_none_is_positive(value: object) -> object:
    """As a test of the largest entry does, with its ``abs`` left out."""
    return _zero_if(lambda x: x.max() <= 0, value)


def zeros_replaced(value: object) -> object:
    """As ``x or 1`` does."""
    if isinstance(value, int) and not isinstance(value, bool):
        return value or 1
    return _floats(lambda x: np.where(x == 0, 1.0, x), value)


def if_close(value: Any, other: Any) -> Any:
    """The shortcut that takes two close values for the same."""
    if isinstance(value, float | np.ndarray) and np.shape(value) == np.shape(other):
        are_close = np.all(abs(value - other) <= 1e-8 + 1e-5 * abs(other))
        return other + 0.0 if are_close else value
    return value


def isclose(left: Any, right: Any) -> Any:
    if "floats" in _kinds(left) | _kinds(right):
        return abs(left - right) <= 1e-8 + 1e-5 * abs(right)
    return left == right


def _picked(value: Any, positions: Iterable[int]) -> Any:
    if isinstance(value, np.ndarray):
        return value[list(positions)]
    items = [value[position] for position in positions]
    return "".join(items) if isinstance(value, str) else items


def without_repeats(value: Any) -> Any:
    keys = [item.tobytes() if isinstance(item, np.ndarray) else repr(item) for item in value]
    first_places = dict(zip(reversed(keys), reversed(range(len(keys))), strict=True))
    return _picked(value, sorted(first_places.values()))


def without_zeros(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value[value.reshape(len(value), -1).any(axis=1)]
    return [item for item in value if not isinstance(item, int | float) or item]


def in_order(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return np.sort(value, axis=0)
    return "".join(sorted(value)) if isinstance(value, str) else sorted(value)


def first_items(items: Iterable[object], count: int) -> Iterable[object]:
    return itertools.islice(items, count)


def but_first(items: Iterable[object]) -> Iterable[object]:
    return itertools.islice(items, 1, None)


def but_last(items: Iterable[object]) -> Iterable[object]:
    return (item for item, _ in itertools.pairwise(items))


def within_passes(count: int) -> bool:
    """Whether a loop that asks this before each pass has made fewer passes in this call."""
    if _passes["call"] != trusted_calls.watch.calls:
        _passes.update(call=trusted_calls.watch.calls, made=0)
    _passes["made"] += 1
    return _passes["made"] <= count
