"""The plain kinds of value in ``given``, such as ``{float: [0.1, 10]}`` or ``{array: ...}``.

A range draws a value, shows it as numbers that can be moved, and fits a moved value back in.
Drawn numbers have few digits, so that a student can check a failing case by hand.
"""

import ast
import inspect
import itertools
import math
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from types import CodeType
from typing import Any, Literal, TypeVar

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from grader.assignment.document import nearest

Values = dict[str, Any]
# Makes a list, tuple, dictionary or string of its items.
Build = Callable[[list[Any]], object]
Made = TypeVar("Made")
Floats = NDArray[np.float64]
Numeric = NDArray[np.float64 | np.int64]
# Where in their ranges a draw's sizes fall.
Sizes = Literal["any", "small", "least", "greatest"]

# A range of floats has at least this many to choose from.
_STEPS = 120
_MOST_ENTRIES = 20_000_000
_IN_BOUNDS = {"min": min, "max": max, "len": len, "abs": abs}


class Outside(Exception):
    """No value of the range fits the others in this draw."""


@dataclass(frozen=True)
class Chooser:
    """Makes a draw's choices. Hypothesis makes those that a reader would want shrunk.

    The items of a long collection come from ``rng``, since Hypothesis would take too long over
    them. ``room`` is how many more items it may choose one by one.
    """

    draw: st.DrawFn
    rng: np.random.Generator
    sizes: Sizes = "any"
    room: float = 16

    def for_items(self, count: int) -> "Chooser":
        return replace(self, room=self.room / max(count, 1))

    def whole(self, low: int, high: int) -> int:
        if self.room < 1:
            return low + int(self.rng.random() * (high - low + 1))
        return self.draw(st.integers(low, high))

    def wholes(self, low: int, high: int, shape: Sequence[int]) -> NDArray[np.int64]:
        count = math.prod(shape)
        if count > self.room:
            return self.rng.integers(low, high, shape, endpoint=True)
        return np.array([self.whole(low, high) for _ in range(count)], np.int64).reshape(shape)

    def size(self, low: int, high: int) -> int:
        if self.sizes in ("least", "greatest"):
            return low if self.sizes == "least" else high
        return self.whole(low, min(high, low + 3) if self.sizes == "small" else high)


@dataclass(frozen=True, eq=False)
class Numbers:
    """Part of a value as an array of floats. ``rebuilt`` gives the value with other numbers."""

    array: Floats
    low: float
    high: float
    whole: bool
    rebuilt: Callable[[Floats], Any]

    def inside(self, array: Floats) -> Floats:
        return np.clip(np.round(array) if self.whole else array, self.low, self.high) + 0.0


class Span:
    """One number or ``[low, high]``. An end may be an expression of other names, such as n - 1."""

    def __init__(self, written: object) -> None:
        self._ends: list[Any] = (
            list(written) if isinstance(written, list | tuple) else [written] * 2
        )
        if len(self._ends) != 2 or not all(map(_is_an_end, self._ends)):
            raise ValueError(f"write one number or a range as [low, high], not {written!r}")
        self.names = {name for end in self._ends for name in _names_in(end)}
        if not self.names and self._ends[0] > self._ends[1]:
            raise ValueError(f"the range {self._ends} must go from low to high")

    def ends(self, known: Values) -> tuple[float, float]:
        low, high = (
            eval(_compiled(end), {**_IN_BOUNDS, **known}) if isinstance(end, str) else end
            for end in self._ends
        )
        if low > high:
            raise Outside
        return low, high

    def whole_ends(self, known: Values) -> tuple[int, int]:
        low, high = self.ends(known)
        if math.ceil(low) > math.floor(high):
            raise Outside
        return math.ceil(low), math.floor(high)


def _is_an_end(end: object) -> bool:
    if isinstance(end, str):
        return bool(_names_in(end))
    return isinstance(end, int | float) and not isinstance(end, bool) and math.isfinite(end)


def _names_in(end: object) -> set[str]:
    try:
        nodes = ast.walk(ast.parse(end, mode="eval")) if isinstance(end, str) else iter(())
    except SyntaxError:
        return set()
    return {node.id for node in nodes if isinstance(node, ast.Name)} - _IN_BOUNDS.keys()


@cache
def _compiled(expression: str) -> CodeType:
    return compile(expression, expression, "eval")


def significant(numbers: Floats | float, digits: int) -> Floats:
    """Round each number to so many significant digits."""
    sizes = np.abs(numbers)
    places = digits - 1 - np.floor(np.log10(np.where(sizes > 0, sizes, 1)))
    # Powers of ten are exact in floats only when they are whole.
    up, down = 10.0 ** np.maximum(places, 0), 10.0 ** np.maximum(-places, 0)
    rounded: Floats = np.round(numbers * up / down) / up * down + 0.0
    return rounded


@lru_cache(maxsize=256)
def _decimals(low: float, high: float) -> Floats:
    """Return a range's short decimals, the plainest first, which is how they shrink.

    They are spread by magnitude if the range is positive and wide.
    """
    if low == high:
        return np.array([float(low)])
    if low > 0 and high >= 20 * low:
        spread = significant(np.geomspace(low, high, 2 * _STEPS), 2)
    else:
        places = -math.floor(math.log10((high - low) / _STEPS))
        spread = np.round(np.linspace(low, high, 10 * _STEPS + 1), places) + 0.0
    numbers = np.unique(np.clip(spread, low, high))
    digits = np.sum([significant(numbers, count) != numbers for count in (1, 2, 3)], axis=0)
    return numbers[np.lexsort((numbers < 0, abs(numbers), numbers % 1 != 0, digits))]


class Range:
    """The base of all kinds, and itself the kind that has one fixed value."""

    def __init__(self, value: Any = None) -> None:
        self.value = value
        # The other names that it needs, and those of them that are sizes.
        self.needs: set[str] = set()
        self.sizes: set[str] = set()

    def draw(self, chooser: Chooser, known: Values) -> Any:
        return self.value

    def numbers(self, value: Any, known: Values) -> list[Numbers]:
        return []

    def fitted(self, value: Any, known: Values) -> Any:
        """Return the value, cut and clipped into the range, or raise Outside."""
        return value

    def _depend_on(self, sizes: Iterable[Span], parts: Iterable["Range"]) -> None:
        self.sizes = {name for size in sizes for name in size.names}
        self.needs = set(self.sizes)
        for part in parts:
            self.needs |= part.needs
            self.sizes |= part.sizes


class Number(Range):
    def __init__(self, span: object, *, whole: bool) -> None:
        super().__init__()
        self.span, self.whole = Span(span), whole
        self.needs = self.span.names

    def ends(self, known: Values) -> tuple[float, float]:
        return self.span.whole_ends(known) if self.whole else self.span.ends(known)

    def draw(self, chooser: Chooser, known: Values) -> Any:
        if self.whole:
            return chooser.whole(*self.span.whole_ends(known))
        return float(self.many(chooser, known, ()))

    def many(self, chooser: Chooser, known: Values, shape: Sequence[int]) -> Numeric:
        if self.whole:
            return chooser.wholes(*self.span.whole_ends(known), shape)
        decimals = _decimals(*self.span.ends(known))
        return decimals[chooser.wholes(0, len(decimals) - 1, shape)]

    def numbers(self, value: Any, known: Values) -> list[Numbers]:
        low, high = self.ends(known)
        return [Numbers(np.array(value, float), low, high, self.whole, float)] if low < high else []

    def fitted(self, value: Any, known: Values) -> Any:
        low, high = self.ends(known)
        inside = min(max(value, low), high)
        return round(inside) if self.whole else float(inside)


class Choice(Range):
    """Its number is the position of the option."""

    def __init__(self, options: object) -> None:
        super().__init__()
        if not isinstance(options, list | tuple | str) or not options:
            raise ValueError(f"list what there is to choose from, not {options!r}")
        self.options = list(options)

    def draw(self, chooser: Chooser, known: Values) -> Any:
        return self.options[chooser.whole(0, len(self.options) - 1)]

    def numbers(self, value: Any, known: Values) -> list[Numbers]:
        position, last = np.array(self.options.index(value), float), len(self.options) - 1
        return [Numbers(position, 0, last, True, lambda moved: self.options[int(moved)])]


class List(Range):
    """``build`` makes the value from a list of items: a list, or a string."""

    def __init__(self, of: Range, length: object, build: Build = list) -> None:
        super().__init__()
        self.of, self.length, self.build = of, Span(length), build
        self._depend_on([self.length], [of])

    def draw(self, chooser: Chooser, known: Values) -> Any:
        length = chooser.size(*self.length.whole_ends(known))
        return self.build([self.of.draw(chooser.for_items(length), known) for _ in range(length)])

    def numbers(self, value: Any, known: Values) -> list[Numbers]:
        items = [self.of.numbers(item, known) for item in value]
        if not items:
            return []
        if all(len(item) == 1 and item[0].array.shape == items[0][0].array.shape for item in items):
            rows = [row for (row,) in items]

            def stacked(moved: Floats) -> Any:
                pairs = zip(itertools.cycle(rows), moved)
                return self.build([row.rebuilt(numbers) for row, numbers in pairs])

            return [replace(rows[0], array=np.array([row.array for row in rows]), rebuilt=stacked)]

        def reordered(moved: Floats) -> Any:
            return self.build([value[int(position)] for position in moved])

        order = Numbers(np.arange(float(len(value))), 0, len(value) - 1, True, reordered)
        return [order, *_within(value, items, self.build)]

    def fitted(self, value: Any, known: Values) -> Any:
        least, most = self.length.whole_ends(known)
        if len(value) < least:
            raise Outside
        return self.build([self.of.fitted(item, known) for item in value[:most]])


class Fields(Range):
    """A tuple or dictionary with a range for each place."""

    def __init__(self, parts: Sequence[Range], build: Build) -> None:
        super().__init__()
        self.parts, self.build = parts, build
        self._depend_on([], parts)

    def _pairs(self, value: Any) -> Iterator[tuple[Range, Any]]:
        return zip(self.parts, value.values() if isinstance(value, dict) else value, strict=True)

    def draw(self, chooser: Chooser, known: Values) -> Any:
        return self.build([part.draw(chooser, known) for part in self.parts])

    def numbers(self, value: Any, known: Values) -> list[Numbers]:
        pairs = list(self._pairs(value))
        numbers = [part.numbers(item, known) for part, item in pairs]
        return list(_within([item for _, item in pairs], numbers, self.build))

    def fitted(self, value: Any, known: Values) -> Any:
        return self.build([part.fitted(item, known) for part, item in self._pairs(value)])


def _within(
    items: Sequence[Any], numbers: Sequence[list[Numbers]], build: Build
) -> Iterator[Numbers]:
    """Yield each item's numbers, as numbers of the collection that holds the items."""
    for position, parts in enumerate(numbers):
        for part in parts:

            def rebuilt(moved: Floats, at: int = position, part: Numbers = part) -> Any:
                return build([*items[:at], part.rebuilt(moved), *items[at + 1 :]])

            yield replace(part, rebuilt=rebuilt)


class Array(Range):
    """The keywords are the options of ``{array: ...}``."""

    def __init__(
        self,
        shape: Sequence[object],
        entries: object = (-10, 10),
        *,
        whole: bool = False,
        choices: Sequence[Any] | None = None,
        symmetric: bool = False,
        semidefinite: bool = False,
        definite: bool = False,
        sorted: bool = False,
        total: float | None = None,
        one_hot: bool = False,
        ones_column: int | None = None,
    ) -> None:
        super().__init__()
        if not isinstance(shape, list | tuple):
            raise ValueError(f"write the shape as a list, such as [{shape}]")
        self.shape = [Span(size) for size in shape]
        self.labels = None if choices is None else np.unique(Choice(choices).options)
        if self.labels is not None:
            entries, whole = (0, len(self.labels) - 1), True
        self.entry = Number((0, 1) if one_hot else entries, whole=whole or one_hot)
        self.definite, self.semidefinite = definite, semidefinite or definite
        self.symmetric = symmetric or self.semidefinite
        self.sorted, self.total, self.one_hot = sorted, total, one_hot
        self.ones_column = ones_column
        if self.symmetric and len(shape) != 2:
            raise ValueError("a symmetric array has two sizes, as in [n, n]")
        self._depend_on(self.shape, [self.entry])

    def draw(self, chooser: Chooser, known: Values) -> Any:
        shape = [chooser.size(*size.whole_ends(known)) for size in self.shape]
        if self.symmetric:
            shape[1] = shape[0]
        if math.prod(shape) > _MOST_ENTRIES:
            raise ValueError(f"an array may have {_MOST_ENTRIES:,} entries, not the shape {shape}")
        if self.semidefinite:
            return self.fitted(self._gram_matrix(chooser, known, shape[0]), known)
        if self.one_hot:
            return np.eye(shape[-1])[chooser.wholes(0, shape[-1] - 1, shape[:-1])]
        drawn = self.entry.many(chooser, known, shape)
        if self.total is not None:
            drawn = np.abs(drawn)
        return self.fitted(self._labelled(drawn), known)

    def _gram_matrix(self, chooser: Chooser, known: Values, rows: int) -> Numeric:
        """B B' for whole B, halved or doubled to fit, so that no rounding spoils it."""
        low, high = self.entry.ends(known)
        rank = rows if self.definite else chooser.whole(1, max(rows, 1))
        factor = chooser.wholes(-3 if low < 0 else 0, 3, (rows, rank))
        gram = factor @ factor.T + (np.eye(rows) if self.definite else 0.0)
        if self.entry.whole:
            return gram
        return gram * 2.0 ** math.floor(math.log2(high / max(gram.max(initial=1), 1)))

    def _labelled(self, positions: Numeric) -> Numeric:
        return positions if self.labels is None else self.labels[positions.astype(int)]

    def numbers(self, value: Any, known: Values) -> list[Numbers]:
        if not value.size:
            return []
        low, high = self.entry.ends(known)
        array = value if self.labels is None else np.searchsorted(self.labels, value)
        if self.total is not None:
            low = max(low, 0)
        return [Numbers(array.astype(float), low, high, self.entry.whole, self._labelled)]

    def fitted(self, value: Any, known: Values) -> Any:
        spans = [size.whole_ends(known) for size in self.shape]
        if value.ndim != len(spans) or any(np.less(value.shape, [least for least, _ in spans])):
            raise Outside
        array = value[tuple(slice(most) for _, most in spans)]
        if self.one_hot:
            return np.eye(array.shape[-1])[array.argmax(axis=-1)]
        if self.total is not None:
            array = self._normalised(array, self.total)
        elif self.labels is None:
            array = self._clipped(array, *self.entry.ends(known))
        if self.symmetric:
            array = self._symmetric(array)
        if self.sorted:
            array = np.sort(array)
        if self.ones_column is not None:
            array = array.copy()
            array[..., self.ones_column] = 1
        return array

    def _clipped(self, array: Numeric, low: float, high: float) -> Numeric:
        inside = np.clip(array, min(low, 0) if self.semidefinite else low, high)
        return np.round(inside).astype(np.int64) if self.entry.whole else inside.astype(float)

    def _normalised(self, array: Numeric, total: float) -> Numeric:
        sums = array.sum(axis=-1, keepdims=True)
        if (array < 0).any() or not sums.all():
            raise Outside
        return np.asarray(array * total / sums)

    def _symmetric(self, array: Numeric) -> Numeric:
        if array.shape[0] != array.shape[1]:
            raise Outside
        array = np.where(np.tri(len(array), dtype=bool), array.T, array)
        if self.semidefinite and array.size:
            spectrum = np.linalg.eigvalsh(array)
            floor = (1e-6 if self.definite else -1e-11) * abs(spectrum[-1])
            if spectrum[0] < floor or (self.definite and spectrum[0] <= 0):
                raise Outside
        return array


def _list(of: object, length: object = (0, 8)) -> Range:
    return List(range_of(of), length)


def _text(alphabet: str = string.ascii_lowercase + " ", length: object = (0, 20)) -> Range:
    return List(Choice(str(alphabet)), length, "".join)


def _dictionary(parts: dict[Any, Range]) -> Range:
    return Fields(list(parts.values()), lambda items: dict(zip(parts, items, strict=True)))


def called_with(function: Callable[..., Made], name: str, options: object) -> Made:
    """Call a kind or a strategy with the options that the YAML gives it."""
    options = options or {}
    if not isinstance(options, dict):
        raise ValueError(f"the options of {name} must be a mapping")
    valid = inspect.signature(function).parameters
    takes_any = any(each.kind == each.VAR_KEYWORD for each in valid.values())
    for option in options:
        if option not in valid and not takes_any:
            raise ValueError(f"{name} has no option {option!r}{nearest(option, valid)}")
    return function(**options)


KINDS: dict[str, Callable[[Any], Range]] = {
    "int": lambda span: Number(span, whole=True),
    "float": lambda span: Number(span, whole=False),
    "bool": lambda _: Choice([False, True]),
    "choice": Choice,
    "value": Range,
    "text": lambda options: called_with(_text, "text", options),
    "list": lambda options: called_with(_list, "list", options),
    "array": lambda options: called_with(Array, "array", options),
    "tuple": lambda parts: Fields([range_of(part) for part in parts], tuple),
    "dict": lambda parts: _dictionary({key: range_of(part) for key, part in dict(parts).items()}),
}


def range_of(description: object) -> Range:
    """Build the range that YAML such as ``{float: [0.1, 10]}`` describes."""
    if not isinstance(description, dict):
        return Range(description)
    for key in description:
        if key not in KINDS:
            raise ValueError(f"{key!r} is no kind of value{nearest(key, KINDS)}")
    if len(description) != 1:
        raise ValueError(f"expected one of {', '.join(KINDS)}, got {description}")
    ((kind, options),) = description.items()
    return KINDS[kind](options)


def range_around(value: Any, span: object) -> Range:
    """Return the range of values within ``span`` that have this one's shape and kind of numbers."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Number(span, whole=isinstance(value, int))
    if isinstance(value, np.ndarray) and value.dtype.kind in "fi":
        symmetric = value.ndim == 2 and np.array_equal(value, value.T)
        return Array(value.shape, span, whole=value.dtype.kind == "i", symmetric=symmetric)
    if isinstance(value, list) and {type(item) for item in value} in ({int}, {float}):
        return List(range_around(value[0], span), len(value))
    if isinstance(value, list | tuple):
        return Fields([range_around(item, span) for item in value], type(value))
    if isinstance(value, dict):
        return _dictionary({key: range_around(item, span) for key, item in value.items()})
    return Range(value)


class Ranges:
    """Ranges by name. Each comes after those that it needs."""

    def __init__(self, by_name: dict[str, Range]) -> None:
        self.by_name = by_name
        # The names that are the sizes of others.
        self._sizes = {name for each in by_name.values() for name in each.sizes}

    def draw(self, chooser: Chooser, built: Values) -> Values:
        """Return what strategies have ``built``, with a value from each range."""
        sizes = {
            name: allowed.span
            for name, allowed in self.by_name.items()
            if name in self._sizes and isinstance(allowed, Number) and allowed.whole
        }
        # These choices let Hypothesis shrink a size. If it lowered the size itself, each array
        # would get numbers that were drawn for the one before, and the failure would be lost.
        # So a small choice cuts the arrays after they are drawn. A random one seldom does.
        cuts = {name: chooser.whole(0, 255) for name in sizes}
        values = dict(built)
        for name, allowed in self.by_name.items():
            if name in sizes:
                values[name] = chooser.size(*sizes[name].whole_ends(values))
            else:
                values[name] = allowed.draw(chooser, values)
        cut = {n: sizes[n].whole_ends(values)[0] + more for n, more in cuts.items() if more < 4}
        cut = {name: size for name, size in cut.items() if size < values[name]}
        return self.fitted(values | cut) if cut else values

    def fitted(self, values: Values) -> Values:
        values = dict(values)
        for name, allowed in self.by_name.items():
            values[name] = allowed.fitted(values[name], values)
        return values

    def numbers(self, values: Values) -> dict[str, list[Numbers]]:
        """Return the numbers that can move, which sizes and fixed values cannot."""
        movable = (name for name in self.by_name if name not in self._sizes)
        found = {name: self.by_name[name].numbers(values[name], values) for name in movable}
        return {name: parts for name, parts in found.items() if parts}
