"""Infer an entry of ``given``: ranges that draw arguments like those that a notebook passed.

Whatever held on every call, such as equal sizes or symmetry, also holds of every draw. A value with
a structure that ``given`` cannot draw stays as the notebook had it. Sizes and whole numbers then
stay too, because that value may depend on them, as an array of indices does.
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

from grader.assignment.nested import identical
from grader.cases.drawing.ranges import Values, significant
from grader.draft.seen_values import is_same

_Array = NDArray[Any]

# More than this many is "many": rows of data, or steps of a method.
FEW = 12
_FEW_DRAWN, _MANY_DRAWN = [2, 6], [8, 30]
_MOST_STEPS = 60
_MOST_CLASSES = 10
# A size up to this that never changed may be part of the task, as a point in the plane is.
_MOST_BUILT_IN = 4


class SizesDrawn(Enum):
    """Which sizes and whole numbers are drawn."""

    # As ALL, but a small size that never changed is made one less. If the reference then fails,
    # that size is part of the task.
    PROBE = auto()
    ALL = auto()
    # As ALL, but a small size that never changed stays.
    LARGE_SIZES = auto()
    NONE = auto()


@dataclass(frozen=True, eq=False)
class Kept:
    """A value that every case has."""

    value: object


@dataclass(frozen=True)
class ArgumentLimits:
    """What the function's code asks of its arguments."""

    # A bound on the entries of arrays that may have either sign.
    reach: float = math.inf
    # If it stops at a tolerance, a large whole number is a cap that is not meant to be reached.
    has_caps: bool = False


_NO_LIMITS = ArgumentLimits()


class _NotDrawable(Exception):
    """``given`` cannot draw the like of these values."""


def _is_whole(value: object) -> bool:
    return isinstance(value, int) and not isinstance(value, bool)


def _is_square(a: _Array) -> bool:
    return a.ndim == 2 and a.shape[0] == a.shape[1] > 1


def _is_symmetric(a: _Array) -> bool:
    return _is_square(a) and np.allclose(a, a.T)


def _is_semidefinite(a: _Array) -> bool:
    return _is_symmetric(a) and np.linalg.eigvalsh(a)[0] >= -1e-9 * np.abs(a).max()


def _sums_to_one(a: _Array) -> bool:
    return a.shape[-1] > 1 and a.min() >= 0 and np.allclose(a.sum(axis=-1), 1)


def _is_one_hot(a: _Array) -> bool:
    return a.ndim == 2 and _sums_to_one(a) and set(a.flat) == {0, 1}


def _has_ones_in(column: int) -> Callable[[_Array], bool]:
    return lambda a: a.ndim == 2 and a.shape[1] > 1 and bool((a[:, column] == 1).all())


def _along_an_axis(holds: Callable[[_Array, int], bool]) -> Callable[[_Array], bool]:
    return lambda a: any(size > 1 and holds(a, axis) for axis, size in enumerate(a.shape))


# What may hold of an array, and the options that draw such arrays. The first that holds counts.
_DRAWN: list[tuple[Callable[[_Array], bool], Values]] = [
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
_NOT_DRAWN: dict[str, Callable[[_Array], bool]] = {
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
    """What held of the arguments in all of these calls."""

    def __init__(
        self, calls: Sequence[Values], sizes_drawn: SizesDrawn, limits: ArgumentLimits = _NO_LIMITS
    ) -> None:
        self._calls, self._sizes_drawn, self._limits = calls, sizes_drawn, limits
        # Axes, and whole-number arguments, that were equal in every call share a name.
        self._sizes: dict[tuple[int, ...], str] = {}
        # How many classes an array of labels has. A size or number that equals it stays.
        self._class_counts: set[int] = set()
        self._rules: list[str] = []

    def entry(self) -> Values:
        arguments = {name: self._argument(name) for name in self._calls[0]}
        kept = [name for name, kind in arguments.items() if _may_depend_on_sizes(kind)]
        if kept:
            # Kept values may belong together with the others, so use only calls that share them.
            alike = self._calls_like_the_first(kept)
            if len(alike) < len(self._calls) or self._sizes_drawn is not SizesDrawn.NONE:
                return Invariants(alike, SizesDrawn.NONE, self._limits).entry()
        seen = {name: tuple(call[name] for call in self._calls) for name in arguments}
        # Only now are all arrays of labels known, whose counts of classes must stay.
        for name, values in seen.items():
            if all(map(_is_whole, values)):
                arguments[name] = self._whole(values)
        seen |= {name: sizes for sizes, name in self._sizes.items()}
        sizes = {name: self._size_range(sizes) for sizes, name in self._sizes.items()}
        entry = sizes | {name: kind for name, kind in arguments.items() if name not in sizes}
        rules = [*self._rules, *_orders(entry, seen, sizes)]
        return entry | ({"where": " and ".join(rules)} if rules else {})

    def _calls_like_the_first(self, names: list[str]) -> list[Values]:
        first = self._calls[0]
        return [c for c in self._calls if all(is_same(c[name], first[name]) for name in names)]

    def _argument(self, name: str) -> object:
        sizes, rules = dict(self._sizes), list(self._rules)
        try:
            return self._kind([call[name] for call in self._calls], name)
        except _NotDrawable:
            self._sizes, self._rules = sizes, rules
            return Kept(self._calls[0][name])

    def _kind(self, values: list[Any], name: str = "") -> object:
        """Return the range for these values. A part of an argument has no ``name``, nor rules."""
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
        raise _NotDrawable

    def _list(self, lists: list[list[Any]], name: str) -> Values:
        """Only lists of numbers, or of arrays, that have no structure beyond their range."""
        if not all(isinstance(item, int | float | np.ndarray) for each in lists for item in each):
            raise _NotDrawable
        if any(len({np.shape(item) for item in each}) > 1 for each in lists):
            raise _NotDrawable
        options = self._array([np.array(each) for each in lists if each] or [np.empty(0)], name)
        length, *shape = options.pop("shape")
        if not all(lists) or options.keys() - {"entries", "whole"}:
            raise _NotDrawable
        number = {"int" if "whole" in options else "float": options["entries"]}
        item = {"array": {"shape": shape, **options}} if shape else number
        return {"list": {"of": item, "length": length}}

    def _array(self, arrays: list[_Array], name: str) -> Values:
        if len({a.ndim for a in arrays}) > 1 or not all(map(_is_real, arrays)):
            raise _NotDrawable
        shape = [self._size(sizes) for sizes in zip(*(a.shape for a in arrays), strict=True)]
        if all(a.dtype.kind == "b" for a in arrays):
            return {"shape": shape, "choices": [False, True]}
        structure = _structure(arrays)
        if structure.keys() & {"one_hot", "total"}:
            return {"shape": shape, **structure}
        entries = self._entries(arrays, name, structure)
        # Labels are often in order only because the data were made a class at a time.
        is_by_chance = "choices" in entries and "sorted" in structure
        return {"shape": shape, **entries, **({} if is_by_chance else structure)}

    def _entries(self, arrays: list[_Array], name: str, structure: Values) -> Values:
        distinct = np.unique(np.concatenate([a.ravel() for a in arrays]))
        if _are_labels(arrays, distinct):
            if "definite" in structure:
                raise _NotDrawable
            self._class_counts.add(len(distinct))
            # If no class was ever empty, the notebook has not said what an empty one should give.
            if name and all(a.ndim == 1 and len(set(a.flat)) == len(distinct) for a in arrays):
                self._rules.append(f"len(set({name})) == {len(distinct)}")
            return {"choices": distinct.tolist()}
        if any(a.dtype.kind == "f" for a in arrays):
            return {"entries": _float_entries(arrays, self._limits.reach)}
        least, most = int(distinct[0]), int(distinct[-1])
        longest = max(_longest(value) for call in self._calls for value in call.values())
        if least >= 0 and most < longest:
            raise _NotDrawable  # They may be indices.
        return {"entries": [least, max(most, least + 2)], "whole": True}

    def _size(self, seen: tuple[int, ...]) -> str | int:
        """Name an axis by the argument that always equalled it, or else by a free letter."""
        if set(seen) == {1}:
            return 1
        if seen not in self._sizes:
            parameters = self._calls[0]
            equal = (p for p in parameters if identical(tuple(c[p] for c in self._calls), seen))
            letters = itertools.chain("ndmkpq", (f"n{number}" for number in itertools.count(1)))
            free = (n for n in letters if n not in parameters and n not in self._sizes.values())
            self._sizes[seen] = next(equal, None) or next(free)
        return self._sizes[seen]

    def _size_range(self, seen: tuple[int, ...]) -> object:
        is_built_in = min(seen) == max(seen) <= _MOST_BUILT_IN
        if self._sizes_drawn is SizesDrawn.NONE or set(seen) <= self._class_counts:
            return seen[0]
        if is_built_in and self._sizes_drawn is not SizesDrawn.ALL:
            return seen[0] - 1 if self._sizes_drawn is SizesDrawn.PROBE else seen[0]
        return {"int": _MANY_DRAWN if statistics.median(seen) > FEW else _FEW_DRAWN}

    def _whole(self, seen: Sequence[int]) -> object:
        least, most = min(seen), max(seen)
        is_a_cap = self._limits.has_caps and least > FEW
        if self._sizes_drawn is SizesDrawn.NONE or set(seen) <= self._class_counts or is_a_cap:
            return _one_of(seen)
        if least < 0:
            reach = min(max(-least, abs(most)) + 2, _MOST_STEPS)
            return {"int": [-reach, reach if most >= 0 else -1]}
        return {"int": [min(least, 2), min(max(most, least + 2), _MOST_STEPS)]}


def _may_depend_on_sizes(kind: object) -> bool:
    return isinstance(kind, Kept) and not isinstance(kind.value, str | float | None)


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


def _structure(arrays: list[_Array]) -> Values:
    """Return the options of ``given`` for what held of all these arrays."""
    # Zeros or ones to start from have every structure by chance.
    varied = [a.astype(float) for a in arrays if np.ptp(a.astype(float))]
    if not varied:
        return {}
    if any(all(map(holds, varied)) for holds in _NOT_DRAWN.values()):
        raise _NotDrawable
    return next((options for holds, options in _DRAWN if all(map(holds, varied))), {})


def _are_labels(arrays: list[_Array], distinct: _Array) -> bool:
    """Whether the entries name classes: two-way, or a few whole numbers that each come often."""
    if len(distinct) == 2 and distinct.tolist() in ([0, 1], [-1, 1]):
        return True
    are_whole = bool((distinct == np.round(distinct)).all())
    are_repeated = all(a.ndim == 1 and a.size >= 2 * len(distinct) for a in arrays)
    return are_whole and are_repeated and 1 < len(distinct) <= _MOST_CLASSES


def _is_real(array: _Array) -> bool:
    return array.dtype.kind in "fiub" and array.size > 0 and bool(np.isfinite(array).all())


def _longest(value: object) -> int:
    if isinstance(value, np.ndarray):
        return max(value.shape, default=0)
    return len(value) if isinstance(value, list | tuple | str) else 0


def _one_of(values: Sequence[object]) -> object:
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


def _float_entries(arrays: list[_Array], reach: float) -> list[float]:
    """Return a range with the arrays' signs and about their spread."""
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
