"""An entry of ``given`` that draws the like of a notebook's arguments.

Whatever held on every call is kept. A value with a structure that ``given`` cannot draw stays as
the notebook had it, and so then do the sizes and whole numbers, which it may refer to.
"""

import itertools
import math
import statistics
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.cases.drawing.ranges import Values, significant

Array = NDArray[Any]

# More than this many is "many": rows of data, or steps of a method.
_FEW = 12
_FEW_DRAWN, _MANY_DRAWN = [2, 6], [8, 30]
_MOST_STEPS = 60
_MOST_CLASSES = 10
# A size up to this that never changed may be part of the task, as a point in the plane is.
_MOST_BUILT_IN = 4


class Freedom(Enum):
    """Which sizes and whole numbers are drawn."""

    # As ALL, but each small size that never changed is one less: a test that it may change.
    PROBE = auto()
    ALL = auto()
    LARGE_SIZES = auto()
    NONE = auto()


@dataclass(frozen=True, eq=False)
class Kept:
    """A value that every case has."""

    value: Any


@dataclass(frozen=True)
class Care:
    """What the function's code asks of its arguments."""

    # A bound on the entries of arrays that may have either sign.
    reach: float = math.inf
    # If it stops at a tolerance, a large whole number is a cap that is not meant to be reached.
    has_caps: bool = False


_NO_CARE = Care()


class _NotUnderstood(Exception):
    """``given`` cannot draw the like of these values."""


def _is_whole(value: Any) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def _is_square(a: Array) -> bool:
    return a.ndim == 2 and a.shape[0] == a.shape[1] > 1


def _is_symmetric(a: Array) -> bool:
    return _is_square(a) and np.allclose(a, a.T)


def _is_semidefinite(a: Array) -> bool:
    return _is_symmetric(a) and np.linalg.eigvalsh(a)[0] >= -1e-9 * np.abs(a).max()


def _sums_to_one(a: Array) -> bool:
    return a.shape[-1] > 1 and a.min() >= 0 and np.allclose(a.sum(axis=-1), 1)


def _is_one_hot(a: Array) -> bool:
    return a.ndim == 2 and _sums_to_one(a) and set(a.flat) == {0, 1}


def _has_ones_in(column: int) -> Callable[[Array], bool]:
    return lambda a: a.ndim == 2 and a.shape[1] > 1 and bool((a[:, column] == 1).all())


def _along_an_axis(holds: Callable[[Array, int], bool]) -> Callable[[Array], bool]:
    return lambda a: any(size > 1 and holds(a, axis) for axis, size in enumerate(a.shape))


# What may hold of an array, and the options that draw such arrays. The first that holds counts.
_DRAWN: list[tuple[Callable[[Array], bool], Values]] = [
    (_is_one_hot, {"one_hot": True}),
    (_is_semidefinite, {"definite": True}),
    (_is_symmetric, {"symmetric": True}),
    (_sums_to_one, {"total": 1}),
    (_has_ones_in(0), {"ones_column": 0}),
    (_has_ones_in(-1), {"ones_column": -1}),
    # A few numbers typed by hand are often in order by chance.
    (lambda a: a.ndim == 1 and a.size > 6 and bool((np.diff(a) >= 0).all()), {"sorted": True}),
]
# What may hold of an array, and a right answer may rely on, that no options draw.
_NOT_DRAWN: dict[str, Callable[[Array], bool]] = {
    "unit vectors": _along_an_axis(
        lambda a, axis: np.allclose((a * a).sum(axis), 1) and not _is_one_hot(a)
    ),
    "centred": _along_an_axis(lambda a, axis: a.shape[axis] > 4 and np.allclose(a.mean(axis), 0)),
    "an even grid": lambda a: a.ndim == 1 and a.size > 6 and np.allclose(np.diff(a, 2), 0),
    "triangular": lambda a: _is_square(a) and not (np.tril(a, -1).any() and np.triu(a, 1).any()),
    "without a diagonal": lambda a: _is_square(a) and not a.diagonal().any(),
    "stochastic by columns": lambda a: a.ndim == 2 and _sums_to_one(a.T),
}


class Invariants:
    def __init__(self, calls: Sequence[Values], freedom: Freedom, care: Care = _NO_CARE) -> None:
        self._calls, self._freedom, self._care = calls, freedom, care
        # Axes, and whole-number arguments, that were equal in every call share a name.
        self._sizes: dict[tuple[int, ...], str] = {}
        # How many classes an array of labels has. A size or number that equals it stays.
        self._class_counts: set[int] = set()
        self._rules: list[str] = []

    def entry(self) -> Values:
        arguments = {name: self._argument(name) for name in self._calls[0]}
        if kept := [name for name, kind in arguments.items() if self._has_sizes(name, kind)]:
            # The others are drawn beside one set of those, since they may belong together.
            first = self._calls[0]
            alike = [c for c in self._calls if all(_is_same(c[name], first[name]) for name in kept)]
            if len(alike) < len(self._calls) or self._freedom is not Freedom.NONE:
                return Invariants(alike, Freedom.NONE, self._care).entry()
        seen = {name: tuple(call[name] for call in self._calls) for name in arguments}
        for name in filter(lambda name: all(map(_is_whole, seen[name])), list(arguments)):
            arguments[name] = self._whole(seen[name])
        seen |= {name: sizes for sizes, name in self._sizes.items()}
        sizes = {name: self._size_range(sizes) for sizes, name in self._sizes.items()}
        entry = sizes | {name: kind for name, kind in arguments.items() if name not in sizes}
        rules = [*self._rules, *_orders(entry, seen, sizes)]
        return entry | ({"where": " and ".join(rules)} if rules else {})

    def _has_sizes(self, name: str, kind: Any) -> bool:
        value = self._calls[0][name]
        return isinstance(kind, Kept) and not (value is None or isinstance(value, str | float))

    def _argument(self, name: str) -> Any:
        sizes, rules = dict(self._sizes), list(self._rules)
        try:
            return self._kind([call[name] for call in self._calls], name)
        except _NotUnderstood:
            self._sizes, self._rules = sizes, rules
            return Kept(self._calls[0][name])

    def _kind(self, values: list[Any], name: str = "") -> Any:
        """``name`` is given for a whole argument, of which a rule can speak."""
        types = {type(value) for value in values}
        if types == {bool}:
            return {"choice": [False, True]}
        if types == {int}:
            return self._whole(values)
        if types <= {int, float} and all(map(math.isfinite, values)):
            return {"float": _real(min(values), max(values))}
        if types <= {str, type(None), float} and all(len(str(value)) < 40 for value in values):
            return _one_of(values)
        if types == {np.ndarray}:
            return {"array": self._array(values, name)}
        if types == {list}:
            return self._list(values, name)
        if types == {tuple} and len({len(value) for value in values}) == 1:
            return {"tuple": [self._kind(list(items)) for items in zip(*values, strict=True)]}
        has_same_keys = types == {dict} and len({tuple(value) for value in values}) == 1
        if has_same_keys and all(isinstance(key, str) for key in values[0]):
            return {"dict": {key: self._kind([v[key] for v in values]) for key in values[0]}}
        raise _NotUnderstood

    def _list(self, lists: list[list[Any]], name: str) -> Values:
        """Only lists of numbers, or of arrays, that have no structure beyond their range."""
        if not all(isinstance(item, int | float | np.ndarray) for each in lists for item in each):
            raise _NotUnderstood
        if any(len({np.shape(item) for item in each}) > 1 for each in lists):
            raise _NotUnderstood
        options = self._array([np.array(each) for each in lists if each] or [np.empty(0)], name)
        length, *shape = options.pop("shape")
        if not all(lists) or options.keys() - {"entries", "whole"}:
            raise _NotUnderstood
        number = {"int" if "whole" in options else "float": options["entries"]}
        item = {"array": {"shape": shape, **options}} if shape else number
        return {"list": {"of": item, "length": length}}

    def _array(self, arrays: list[Array], name: str) -> Values:
        if len({a.ndim for a in arrays}) > 1 or not all(map(_is_real, arrays)):
            raise _NotUnderstood
        shape = [self._size(sizes) for sizes in zip(*(a.shape for a in arrays), strict=True)]
        if all(a.dtype.kind == "b" for a in arrays):
            return {"shape": shape, "choices": [False, True]}
        # Zeros or ones to start from have every structure by chance.
        varied = [a.astype(float) for a in arrays if np.ptp(a.astype(float))]
        if varied and any(all(map(holds, varied)) for holds in _NOT_DRAWN.values()):
            raise _NotUnderstood
        found = (options for holds, options in _DRAWN if varied and all(map(holds, varied)))
        structure = next(found, {})
        if structure.keys() & {"one_hot", "total"}:
            return {"shape": shape, **structure}
        entries = self._entries(arrays, name, structure)
        # Labels are often in order only because the data were made a class at a time.
        is_by_chance = "choices" in entries and "sorted" in structure
        return {"shape": shape, **entries, **({} if is_by_chance else structure)}

    def _entries(self, arrays: list[Array], name: str, structure: Values) -> Values:
        distinct = np.unique(np.concatenate([a.ravel() for a in arrays]))
        are_whole = bool((distinct == np.round(distinct)).all())
        repeats = all(a.ndim == 1 and a.size >= 2 * len(distinct) for a in arrays)
        is_two_way = set(distinct.tolist()) in ({0, 1}, {-1, 1})
        if are_whole and (is_two_way or (repeats and 1 < len(distinct) <= _MOST_CLASSES)):
            if "definite" in structure:
                raise _NotUnderstood
            self._class_counts.add(len(distinct))
            # If no class was ever empty, the notebook has not said what an empty one should give.
            if name and all(a.ndim == 1 and len(set(a.flat)) == len(distinct) for a in arrays):
                self._rules.append(f"len(set({name})) == {len(distinct)}")
            return {"choices": distinct.tolist()}
        if any(a.dtype.kind == "f" for a in arrays):
            return {"entries": _float_entries(arrays, self._care.reach)}
        least, most = int(distinct[0]), int(distinct[-1])
        if least >= 0 and most < max(
            _longest(value) for call in self._calls for value in call.values()
        ):
            raise _NotUnderstood  # They may be indices.
        return {"entries": [least, max(most, least + 2)], "whole": True}

    def _size(self, seen: tuple[int, ...]) -> str | int:
        if set(seen) == {1}:
            return 1
        if seen not in self._sizes:
            parameters = self._calls[0]
            equal = (p for p in parameters if _is_same([c[p] for c in self._calls], list(seen)))
            letters = itertools.chain("ndmkpq", (f"n{number}" for number in itertools.count(1)))
            free = (n for n in letters if n not in parameters and n not in self._sizes.values())
            self._sizes[seen] = next(equal, None) or next(free)
        return self._sizes[seen]

    def _size_range(self, seen: tuple[int, ...]) -> Any:
        is_built_in = min(seen) == max(seen) <= _MOST_BUILT_IN
        if self._freedom is Freedom.NONE or set(seen) <= self._class_counts:
            return seen[0]
        if is_built_in and self._freedom is not Freedom.ALL:
            return seen[0] - (self._freedom is Freedom.PROBE)
        return {"int": _MANY_DRAWN if statistics.median(seen) > _FEW else _FEW_DRAWN}

    def _whole(self, seen: Sequence[int]) -> Any:
        least, most = min(seen), max(seen)
        is_a_cap = self._care.has_caps and least > _FEW
        if self._freedom is Freedom.NONE or set(seen) <= self._class_counts or is_a_cap:
            return _one_of(seen)
        if least < 0:
            reach = min(max(-least, abs(most)) + 2, _MOST_STEPS)
            return {"int": [-reach, reach if most >= 0 else -1]}
        return {"int": [min(least, 2), min(max(most, least + 2), _MOST_STEPS)]}


def _orders(
    entry: Values, seen: dict[str, tuple[Any, ...]], sizes: Collection[str]
) -> Iterator[str]:
    """Say which is the smaller wherever that always held, and the ranges alone do not."""
    for small, large in itertools.permutations(entry, 2):
        # A size may bound an index or a batch. That a count bounds a size is chance.
        if small in sizes and large not in sizes:
            continue
        match entry[small], entry[large]:
            case ({"int": [_, top]}, {"int": [bottom, _]} | int(bottom)) | (
                ({"float": [_, top]}, {"float": [bottom, _]}) | (int(top), {"int": [bottom, _]})
            ):
                rule = f"{small} < {large}"
            case (
                {"array": {"shape": [_] as shape, "entries": [_, top]}},
                {"array": {"shape": other, "entries": [bottom, _]}},
            ) if shape == other:
                rule = f"({small} <= {large}).all()"
            case _:
                continue
        pairs = zip(seen[small], seen[large], strict=True)
        if top >= bottom and all(np.all(a <= b) and np.any(a < b) for a, b in pairs):
            yield rule


def _is_real(array: Array) -> bool:
    return array.dtype.kind in "fiub" and array.size > 0 and bool(np.isfinite(array).all())


def _longest(value: Any) -> int:
    if isinstance(value, np.ndarray):
        return max(value.shape, default=0)
    return len(value) if isinstance(value, list | tuple | str) else 0


def _is_same(one: Any, other: Any) -> bool:
    with np.printoptions(threshold=10**6, precision=17):
        return one is other or repr(one) == repr(other)


def _one_of(values: Sequence[Any]) -> Any:
    distinct = list(dict.fromkeys(values))[:_MOST_CLASSES]
    return {"choice": distinct} if len(distinct) > 1 else distinct[0]


def _short(value: float, digits: int = 2) -> float:
    return float(significant(value, digits))


def _real(least: float, most: float) -> list[float]:
    """Halve and double, without crossing 0 or 1, where rates and probabilities change meaning."""
    if least < 0 <= most:
        reach = _short(1.5 * max(-least, most))
        return [-reach, reach]
    if most < 0:
        return [-end for end in reversed(_real(-most, -least))]
    if most == 0:
        return [0.0, 2.0]
    low, high = _short(least / 2), _short(most * 2)
    if least > 1:
        low = max(low, min(_short((1 + least) / 2, 3), least))
    if most < 1:
        high = min(high, max(math.floor(500 * (1 + most)) / 1000, most))
    return [low, 1.0 if most == 1 > least else high]


def _float_entries(arrays: list[Array], reach: float) -> list[float]:
    spreads = [float(np.sqrt(np.mean(np.square(array, dtype=float)))) for array in arrays]
    if not any(spreads):
        return [-min(2.0, reach), min(2.0, reach)]
    # The last iterates of a run that diverged say nothing about the usual size.
    most_usual = 100 * statistics.median(filter(None, spreads))
    usual = [array for array, spread in zip(arrays, spreads, strict=True) if spread <= most_usual]
    least, most = min(float(a.min()) for a in usual), max(float(a.max()) for a in usual)
    # Uniform entries of this size are spread about as widely as the real ones.
    width = _short(2 * max(spread for spread in spreads if spread <= most_usual))
    if least < 0 < most:
        return [-min(width, reach), min(width, reach)]
    if most <= 0:
        low, high = _float_entries([-array for array in usual], reach)
        return [-high, 0.0 - low]
    low, high = _real(least, most)
    high = max(width, _short(2 * least)) if most > 1 else high
    return [max(low, _short(high / 100)) if low else 0.0, high]
