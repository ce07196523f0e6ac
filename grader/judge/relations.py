"""The ways in which a result can be related to the expected one, in one table.

The table gives hints to any assignment, says which slips earn ``slips``, and says what ``up_to``
accepts. A relation holds if undoing it makes the result right.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
# Takes a result and the expected value. It may raise on a result of another kind or shape.
Undo = Callable[[Any, Any], Any]

_UNFIT = (ArithmeticError, IndexError, KeyError, TypeError, ValueError)
_WORDS = {2.0: "twice", 0.5: "half"}
_POWERS = {
    1.0: "times {}",
    -1.0: "divided by {}",
    2.0: "times the square of {}",
    -2.0: "divided by the square of {}",
    0.5: "times the root of {}",
    -0.5: "divided by the root of {}",
}


class WrongPart(NamedTuple):
    """A wrong result, or a wrong item of a tuple or dictionary, with its case's arguments."""

    result: Any
    expected: Any
    arguments: Mapping[str, Any]


@dataclass(frozen=True)
class Relation:
    """``say`` ends a sentence that begins "Your answer". As a function, it may return ""."""

    name: str
    undo: Undo
    say: str | Callable[[Sequence[WrongPart]], str]
    is_slip: bool = False
    up_to: str = ""

    def undone(self, result: Any, expected: Any) -> Any:
        """Return the result with this relation undone or, if it cannot be, as it is."""
        try:
            with np.errstate(all="ignore"):
                undone = self.undo(result, expected)
        except _UNFIT:
            return result
        is_number = isinstance(undone, np.generic | np.ndarray) and undone.ndim == 0
        return undone.item() if is_number else undone

    def describe(self, parts: Sequence[WrongPart]) -> str:
        with np.errstate(all="ignore"):
            return self.say if isinstance(self.say, str) else self.say(parts)


def part_keys(result: Any, expected: Any) -> list[Any]:
    """The keys of two tuples or dictionaries that have the same ones, and otherwise none."""
    if isinstance(expected, dict) and isinstance(result, dict):
        return list(expected) if result.keys() == expected.keys() else []
    if isinstance(expected, tuple) and isinstance(result, tuple | list):
        return list(range(len(expected))) if len(result) == len(expected) else []
    return []


def with_parts(result: Any, parts: Mapping[Any, Any]) -> Any:
    if isinstance(result, dict):
        return {**result, **parts}
    return tuple(parts.get(index, item) for index, item in enumerate(result))


def equivalents(result: Any, expected: Any, up_to: str) -> Iterator[Any]:
    """Yield the forms of a result that ``up_to`` allows and that come nearest to the expected.

    In a tuple or a dictionary it frees only the arrays with the most axes: an eigenvector, and
    not the eigenvalue beside it.
    """
    axes = {key: getattr(expected[key], "ndim", 0) for key in part_keys(result, expected)}
    freed = [key for key, count in axes.items() if 0 < count == max(axes.values())]
    for relation in RELATIONS:
        if relation.up_to == up_to:
            parts = {key: relation.undone(result[key], expected[key]) for key in freed}
            yield with_parts(result, parts) if freed else relation.undone(result, expected)


def _numbers(value: Any) -> Numbers:
    array = np.asarray(value)
    if array.dtype.kind not in "fiu":
        raise TypeError("not numbers")
    return array.astype(float)


def _alike(result: Any, expected: Any) -> tuple[Numbers, Numbers]:
    if np.shape(result) != np.shape(expected):
        raise ValueError("not of one shape")
    return _numbers(result), _numbers(expected)


def _rows(value: Any) -> list[Any]:
    """A tuple's items are different things, and no rows."""
    if not isinstance(value, list | np.ndarray):
        raise TypeError("not rows")
    return list(value)


def _like(expected: Any, rows: list[Any]) -> Any:
    return np.array(rows) if isinstance(expected, np.ndarray) else rows


def _rows_at(start: int | None, stop: int | None) -> Undo:
    """For a result that holds more than the expected rows."""
    return lambda result, expected: _like(expected, _rows(result)[start:stop])


def _first_row_added(result: Any, expected: Any) -> Any:
    return _like(expected, _rows(expected)[:1] + _rows(result))


def _last_row_added(result: Any, expected: Any) -> Any:
    return _like(expected, _rows(result) + _rows(expected)[-1:])


def _later_rows_added(result: Any, expected: Any) -> Any:
    return _like(expected, _rows(result) + _rows(expected)[max(len(result), 1) :])


def _earlier_rows_added(result: Any, expected: Any) -> Any:
    return _like(expected, [*_rows(expected)[:-1], result])


def _reordered(result: Any, expected: Any) -> Any:
    if len(result) != len(expected) or isinstance(result, str | dict):
        raise ValueError("not the same number of rows")
    if isinstance(expected, np.ndarray) and expected.ndim > 1:
        left, rows = _alike(result, expected)[0], []
        for row in expected:
            nearest = np.abs(left - row).reshape(len(left), -1).max(axis=1).argmin()
            rows.append(left[nearest])
            left = np.delete(left, nearest, axis=0)
        return np.array(rows)
    places = sorted(range(len(expected)), key=lambda index: _order_of(expected[index]))
    by_place = dict(zip(places, sorted(result, key=_order_of), strict=True))
    return _like(expected, [by_place[index] for index in range(len(expected))])


def _order_of(item: Any) -> tuple[int, Any]:
    """A key that sorts items of any kinds, and that rounding errors seldom move."""
    if isinstance(item, list | tuple | np.ndarray):
        return 0, [_order_of(each) for each in item]
    if isinstance(item, int | float | np.number):
        return 1, float(f"{item:.9g}")
    return 2, str(item)


def _with_its_sign(axis: int | None) -> Undo:
    def undo(result: Any, expected: Any) -> Any:
        result, expected = _vectors(result, expected, axis)
        is_opposed = (result * expected).sum(axis=axis, keepdims=True) < 0
        return np.where(is_opposed, -result, result)

    return undo


def _with_its_scale(axis: int | None) -> Undo:
    def undo(result: Any, expected: Any) -> Any:
        result, expected = _vectors(_with_its_sign(axis)(result, expected), expected, axis)
        yours, right = (np.abs(each).max(axis=axis, keepdims=True) for each in (result, expected))
        return np.where((yours > 0) & (right > 0), result / yours * right, result)

    return undo


def _vectors(result: Any, expected: Any, axis: int | None) -> tuple[Numbers, Numbers]:
    """Vectors of one entry would each be right up to their scale, whatever they held."""
    result, expected = _alike(result, expected)
    if axis is not None and (result.ndim != 2 or result.shape[axis] < 2):
        raise ValueError("not a matrix of vectors")
    return result, expected


def _shifted(result: Any, expected: Any) -> Any:
    result, expected = _alike(result, expected)
    return result - (result - expected).mean()


def _if_it_is(change: Callable[[Numbers], Any], rtol: float = 1e-7) -> Undo:
    """For a relation that loses something, and so can be recognised but not undone."""

    def undo(result: Any, expected: Any) -> Any:
        yours, changed = _alike(result, change(_numbers(expected)))
        is_related = np.abs(yours - changed).max() <= rtol * np.abs(changed).max() < np.inf
        return expected if is_related else result

    return undo


def _reshaped(result: Any, expected: Any) -> Numbers:
    return _numbers(result).reshape(np.shape(expected))


def _item(index: int) -> Undo:
    def undo(result: Any, expected: Any) -> Any:
        if not isinstance(result, tuple):
            raise TypeError("not a tuple")
        return result[index]

    return undo


def _say_factor(parts: Sequence[WrongPart]) -> str:
    factors = []
    for part in parts:
        result, expected = _alike(part.result, part.expected)
        factors.append(float((result * expected).sum() / (expected * expected).sum()))
    if _is_one_number(factors):
        times = _WORDS.get(round(factors[0], 6), f"{factors[0]:.4g} times")
        return f"is {times} the expected value on every case that it fails. Check your constants."
    for name, sizes in _sizes(parts).items():
        for power, words in _POWERS.items():
            if np.allclose(factors, np.asarray(sizes, float) ** power, rtol=1e-6, atol=0):
                return f"is the expected value {words.format(name)} on every case that it fails."
    # Any number is a multiple of any other, so only vectors make this worth saying.
    if min(factors) > 0 and sum(np.count_nonzero(part.expected) > 1 for part in parts) > 1:
        return "points the right way, but has the wrong length. Look at what scales it."
    return ""


def _say_shift(parts: Sequence[WrongPart]) -> str:
    shifts = [float(np.subtract(*_alike(part.result, part.expected)).mean()) for part in parts]
    if not _is_one_number(shifts):
        return ""
    side = "more" if shifts[0] > 0 else "less"
    return f"is {abs(shifts[0]):.4g} {side} than the expected value on every case that it fails."


def _is_one_number(numbers: Sequence[float]) -> bool:
    """One case always gives some number, which means something only if it is a simple one."""
    if not np.isfinite(numbers).all() or not np.allclose(numbers, numbers[0], rtol=1e-6, atol=0):
        return False
    simple = Fraction(numbers[0]).limit_denominator(10)
    is_simple = abs(simple.numerator) <= 10 and abs(simple - numbers[0]) < 1e-9 * abs(simple)
    return is_simple or len(numbers) >= 3


def _sizes(parts: Sequence[WrongPart]) -> dict[str, list[float]]:
    """The numbers and lengths among the arguments, by name, with their values on each case."""
    sizes: dict[str, list[float]] = {}
    for part in parts:
        for name, value in part.arguments.items():
            if isinstance(value, int | float):
                sizes.setdefault(name, []).append(value)
            elif isinstance(value, list | np.ndarray):
                sizes.setdefault(f"len({name})", []).append(len(value))
            if isinstance(value, np.ndarray) and value.ndim == 2:
                sizes.setdefault(f"{name}.shape[1]", []).append(value.shape[1])
    return {name: each for name, each in sizes.items() if len(each) == len(parts) > 1}


# The first that holds is the one that is told.
RELATIONS = (
    Relation(
        "first row missing",
        _first_row_added,
        "lacks its first row, and is otherwise right. Does the start count?",
        is_slip=True,
    ),
    Relation(
        "last row missing",
        _last_row_added,
        "lacks its last row, and is otherwise right. Count the turns of your loop.",
        is_slip=True,
    ),
    Relation(
        "a row too many at the end",
        _rows_at(None, -1),
        "has a row too many at its end, and is otherwise right. Count the turns of your loop.",
        is_slip=True,
    ),
    Relation(
        "a row too many at the start",
        _rows_at(1, None),
        "has a row too many at its start, and is otherwise right.",
        is_slip=True,
    ),
    Relation(
        "transposed",
        lambda result, expected: _numbers(result).T,
        "is the transpose of the expected one: its columns should be its rows.",
        is_slip=True,
    ),
    Relation("wrong shape", _reshaped, "has the right numbers, in another shape."),
    Relation("last row only", _earlier_rows_added, "is the last row alone. Keep every row."),
    Relation("stops early", _later_rows_added, "is right as far as it goes, but ends too soon."),
    Relation("returns too much", _item(0), "is a tuple, of which only the first is wanted."),
    Relation("returns too much", _item(-1), "is a tuple, of which only the last is wanted."),
    Relation(
        "not summed",
        lambda result, expected: _numbers(result).sum(axis=0),
        "holds terms whose sum is the expected value. Add them up.",
    ),
    Relation(
        "not averaged",
        lambda result, expected: _numbers(result).sum(axis=0) / len(result),
        "holds terms whose mean is the expected value.",
    ),
    Relation(
        "negated",
        _with_its_sign(None),
        "is the negative of the expected value on every case that it fails. Check your signs.",
        up_to="sign",
    ),
    Relation("reordered", _reordered, "has the right items, in another order.", up_to="order"),
    Relation(
        "nearly right",
        _if_it_is(lambda expected: expected, rtol=1e-4),
        "is near the expected one, but not near enough. Do you round, use float32, add a small "
        "number, treat a small one as zero, or skip a small step?",
    ),
    Relation("off by a factor", _with_its_scale(None), _say_factor, up_to="scale"),
    Relation("off by a constant", _shifted, _say_shift),
    Relation("squared", _if_it_is(np.square), "is the square of the expected value."),
    Relation("root taken", _if_it_is(np.sqrt), "is the square root of the expected value."),
    Relation("inverted", _if_it_is(np.reciprocal), "is one over the expected value."),
    Relation("signs lost", _if_it_is(np.abs), "has the right sizes, but is never negative."),
    Relation("columns negated", _with_its_sign(0), "has columns of the wrong sign.", up_to="sign"),
    Relation("rows negated", _with_its_sign(1), "has rows of the wrong sign.", up_to="sign"),
    # Rows or columns that are multiples of the expected ones are too common to be worth a hint.
    Relation("columns scaled", _with_its_scale(0), "", up_to="scale"),
    Relation("rows scaled", _with_its_scale(1), "", up_to="scale"),
)
