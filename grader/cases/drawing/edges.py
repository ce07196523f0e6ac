"""Edges, where slips tend to show. Each is a selection of drawn numbers and a change to them."""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from grader.cases.drawing.ranges import Floats, Numbers, Outside, Ranges, Values, significant

# The human scale: how small and how large a number may be, and by what share two must differ.
SMALLEST, LARGEST, NEAREST = 1e-6, 1e6, 1e-3

Mask = NDArray[np.bool_]
Option = TypeVar("Option")
# Gives the reference's result, or raises Outside.
ResultOf = Callable[[Values], object]


def _one_of(rng: Generator, options: Sequence[Option]) -> Option:
    return options[int(rng.integers(len(options)))]


def an_entry(shape: tuple[int, ...], rng: Generator) -> Mask:
    """The first and the last are the likeliest."""
    mask = np.zeros(shape, bool)
    mask.flat[_one_of(rng, [0, -1, int(rng.integers(mask.size))])] = True
    return mask


def _line(axis: int, shape: tuple[int, ...], rng: Generator) -> Mask:
    if len(shape) <= axis or shape[axis] < 2:
        raise Outside
    mask = np.zeros(shape, bool)
    mask.swapaxes(0, axis)[rng.integers(shape[axis])] = True
    return mask


a_row, a_column = partial(_line, 0), partial(_line, 1)


def some(shape: tuple[int, ...], rng: Generator) -> Mask:
    return an_entry(shape, rng) | (rng.random(shape) < 0.5)


def all_but_one(shape: tuple[int, ...], rng: Generator) -> Mask:
    return ~an_entry(shape, rng)


def everything(shape: tuple[int, ...], rng: Generator) -> Mask:
    return np.ones(shape, bool)


@dataclass(frozen=True)
class EdgeMove:
    """What a change works with. ``sources`` are other arguments, or the reference's result."""

    numbers: Numbers
    rng: Generator
    sources: Sequence[Floats] = ()
    # What kind of answer the reference gives for other numbers.
    kind_of_answer: Callable[[Floats], object] | None = None

    @property
    def array(self) -> Floats:
        return self.numbers.array

    def one_of(self, *options: Option) -> Option:
        return _one_of(self.rng, options)


Change = Callable[[EdgeMove], Floats]


def _constant(choices: Callable[[Numbers], Sequence[float]]) -> Change:
    return lambda move: np.full(move.array.shape, move.one_of(*choices(move.numbers)), float)


_zero = _constant(lambda numbers: [0])
_bound = _constant(lambda numbers: [numbers.low, numbers.high])


def _scaled(least: int, most: int) -> Change:
    """Bring the largest entry to between these powers of ten."""

    def change(move: EdgeMove) -> Floats:
        if not move.array.any():
            raise Outside
        size = 10 ** move.rng.uniform(least, most)
        return np.asarray(significant(move.array * size / abs(move.array).max(), 3))

    return change


def _nudged(change: Change) -> Change:
    """Stop just short of where another change goes."""

    def nudged(move: EdgeMove) -> Floats:
        target = change(move)
        size = abs(target).max() or 0.01 * min(1, move.numbers.high - move.numbers.low)
        step = 1 if move.numbers.whole else significant(size * move.one_of(3, 10) * NEAREST, 1)
        steps = step * move.rng.choice([-1, 1], target.shape)
        is_inside = move.numbers.inside(target + steps) != target
        return np.asarray(np.where(is_inside, target + steps, target - steps))

    return nudged


def _another_row(*factors: float) -> Change:
    def change(move: EdgeMove) -> Floats:
        shift = int(move.rng.integers(1, len(move.array)))
        return np.roll(move.array, move.one_of(1, shift), axis=0) * move.one_of(*factors)

    return change


def _one_row(move: EdgeMove) -> Floats:
    if not move.array.ndim:
        raise Outside
    return np.broadcast_to(move.array[move.rng.integers(len(move.array))], move.array.shape)


def _copied(move: EdgeMove) -> Floats:
    """Return a source's numbers. A single number may instead be a measure of the source."""
    if not move.sources:
        raise Outside
    source, shape = move.one_of(*move.sources), move.array.shape
    if source.ndim and not shape:
        entries = source.flat[0], source.flat[-1], source.min(), source.max()
        measures = source.sum(), np.linalg.norm(source), len(source)
        return np.array(move.one_of(*entries, move.rng.choice(source.ravel()), *measures), float)
    while source.ndim > len(shape):
        source = source[move.rng.integers(len(source))]
    return source if source.ndim == len(shape) else np.resize(source, shape)


def _few_values(move: EdgeMove) -> Floats:
    """Arguments that all have the same few values match often, and in many ways."""
    few = move.rng.integers(0, move.one_of(2, 3), move.array.shape)
    return np.asarray(few + max(move.numbers.low, 0), np.float64)


def _rounded(move: EdgeMove) -> Floats:
    unit = move.one_of(10, 2) if move.numbers.whole else move.one_of(1, 0.5)
    return np.asarray(np.round(move.array / unit) * unit, np.float64)


def _with_many_digits(move: EdgeMove) -> Floats:
    return move.array * move.one_of(1, 0.01) * move.rng.uniform(0.7, 1, move.array.shape)


def _sorted(move: EdgeMove) -> Floats:
    if not move.array.ndim:
        raise Outside
    return np.sort(move.array, axis=0)[:: move.one_of(1, -1)]


def _beside_a_change(move: EdgeMove) -> Floats:
    """Bisect towards where the reference's answer changes in kind, and stop on one side."""
    numbers, start, kind_of = move.numbers, move.array, move.kind_of_answer
    assert kind_of
    first = kind_of(start)
    for _ in range(4):
        elsewhere = significant(move.rng.uniform(numbers.low, numbers.high, start.shape), 2)
        selected = move.one_of(an_entry, everything)(start.shape, move.rng)
        way = numbers.inside(np.where(selected, elsewhere, start)) - start
        if kind_of(start + way) != first:
            break
    else:
        raise Outside

    def gap_at(share: float) -> float:
        """The least difference that is worth telling apart there, as a share of the way."""
        size = abs(start + share * way)[way != 0].max()
        gap = 0.25 if numbers.whole else max(2 * NEAREST * size, 20 * SMALLEST)
        return float(gap / abs(way).max())

    near, far = 0.0, 1.0
    while far - near > gap_at(near):
        middle = (near + far) / 2
        is_near = kind_of(numbers.inside(start + middle * way)) == first
        near, far = (middle, far) if is_near else (near, middle)
    margin = 0 if numbers.whole else gap_at(near)
    moved = start + move.one_of(near - margin, far + margin) * way
    return moved if numbers.whole else np.where(way != 0, significant(moved, 4), start)


@dataclass(frozen=True)
class Edge:
    """One of ``selections`` says which numbers take the ``change``."""

    change: Change
    selections: Sequence[Callable[[tuple[int, ...], Generator], Mask]] = (everything,)
    source: Literal["", "an argument", "the result"] = ""
    only_floats: bool = False
    # How often it moves all arguments at once.
    together: float = 0.2


_ANY_PART = (an_entry, some, everything)
# The first are the likeliest to matter, and are kept first where not all can be.
EDGES = {
    "zeros": Edge(_zero, (an_entry, some)),
    "equal arguments": Edge(_copied, source="an argument"),
    "beside a change": Edge(_beside_a_change, together=0),
    "lowest": Edge(_constant(lambda numbers: [numbers.low]), _ANY_PART),
    "highest": Edge(_constant(lambda numbers: [numbers.high]), _ANY_PART),
    "repeated rows": Edge(_another_row(1), (a_row,)),
    "small": Edge(_scaled(-3, -1), only_floats=True, together=0.4),
    "nearly equal arguments": Edge(_nudged(_copied), source="an argument"),
    "all zero": Edge(_zero),
    "tiny": Edge(_scaled(-5, -4), only_floats=True, together=0.4),
    "all equal": Edge(_one_row),
    "few values": Edge(_few_values, together=1),
    "one sign": Edge(lambda move: move.one_of(-1, -1, 1) * abs(move.array)),
    "shared entries": Edge(_copied, (an_entry, a_row, some), source="an argument"),
    "equal but for an entry": Edge(_copied, (all_but_one,), source="an argument"),
    "result nearly fed back": Edge(_nudged(_copied), source="the result"),
    "uneven": Edge(_scaled(-5, -2), (an_entry, some), only_floats=True),
    "clustered": Edge(_nudged(_one_row)),
    "repeated extreme": Edge(_constant(lambda n: [n.array.min(), n.array.max()]), (an_entry,)),
    "many digits": Edge(_with_many_digits, only_floats=True),
    "ones": Edge(_constant(lambda numbers: [1, 1, -1]), _ANY_PART),
    "result fed back": Edge(_copied, source="the result"),
    "rounded": Edge(_rounded),
    "near a bound": Edge(_nudged(_bound), _ANY_PART),
    "zero row or column": Edge(_zero, (a_row, a_column)),
    "dependent rows": Edge(_another_row(-1, 0.5), (a_row,)),
    "cancelling": Edge(lambda move: move.array - move.array.sum(), (an_entry,)),
    "sorted": Edge(_sorted),
}


def at_edge(edge: Edge, move: EdgeMove) -> Floats:
    """Return the numbers at the edge and inside their range, or raise Outside."""
    numbers = move.numbers
    if edge.only_floats and numbers.whole:
        raise Outside
    selected = _one_of(move.rng, edge.selections)(move.array.shape, move.rng)
    changed = edge.change(move)
    # A copy of a whole argument brings its own length.
    if not selected.all() or not changed.ndim:
        changed = np.where(selected, np.resize(changed, move.array.shape), move.array)
    if not numbers.whole:
        # A range that is itself tiny, or ends that near zero, promises such numbers.
        floor = min(SMALLEST * min(1, max(-numbers.low, numbers.high)), max(numbers.low, 0) or 1)
        changed = significant(np.sign(changed) * np.maximum(abs(changed), floor), 13)
    changed = numbers.inside(changed)
    if np.array_equal(changed, move.array):
        raise Outside
    return changed


def moved(
    values: Values,
    edge: Edge,
    ranges: Ranges,
    among: Collection[str],
    rng: Generator,
    result_of: ResultOf,
) -> tuple[Values, str]:
    """Move one or all of ``among``. Return the values and what moved, or raise Outside."""
    numbers = ranges.numbers(values)
    names = [name for name in numbers if name in among]
    if not names:
        raise Outside
    if not edge.source and len(names) > 1 and rng.random() < edge.together:
        return ranges.fitted(values | _all_moved(names, numbers, edge, rng)), "all"

    what = name = _one_of(rng, names)
    target, others = _one_of(rng, numbers[name]), list(numbers)
    if edge.source == "an argument":
        others = [_one_of(rng, [other for other in numbers if numbers[other] != [target]] or names)]
        what = " and ".join(sorted([name, *others]))
    if edge.source == "the result":
        sources = list(_arrays_in(result_of(values)))
    else:
        sources = [part.array for other in others for part in numbers[other] if part is not target]

    def with_numbers(array: Floats) -> Values:
        return ranges.fitted(values | {name: target.rebuilt(array)})

    move = EdgeMove(
        target, rng, sources, lambda array: _kind(result_of(with_numbers(array)), array)
    )
    return with_numbers(at_edge(edge, move)), what


def _all_moved(
    names: list[str], numbers: dict[str, list[Numbers]], edge: Edge, rng: Generator
) -> Values:
    """Return the new value of each name that the edge suits, or raise Outside if there is none."""
    changes = {}
    for name in names:
        target = _one_of(rng, numbers[name])
        with suppress(Outside):
            changes[name] = target.rebuilt(at_edge(edge, EdgeMove(target, rng)))
    if not changes:
        raise Outside
    return changes


def _kind(result: object, given: Floats) -> object:
    """Return what is discrete about a result: of floats, which are zero or as they were given."""
    if isinstance(result, list | tuple):
        return [_kind(part, given) for part in result]
    if isinstance(result, dict):
        return list(result)
    if isinstance(result, float | np.ndarray):
        array = np.asarray(result)
        if array.dtype.kind != "f":
            return array.tolist()
        return np.count_nonzero(array), np.array_equal(array, given)
    return result


def _arrays_in(result: object) -> Iterator[Floats]:
    if isinstance(result, tuple):
        for part in result:
            yield from _arrays_in(part)
    elif isinstance(result, int | float | list | np.ndarray):
        with suppress(TypeError, ValueError, OverflowError):
            array = np.asarray(result, float)
            if array.size and math.isfinite(array.sum()):
                yield array
