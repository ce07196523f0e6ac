"""An entry of ``given`` as a strategy, and the draws that it makes."""

import difflib
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from graphlib import CycleError, TopologicalSorter
from random import Random
from typing import Any, TypeVar

import msgspec
import numpy as np
from hypothesis import strategies as st

from grader.assignment.document import nearest
from grader.assignment.modules import Modules
from grader.assignment.nested import leaves
from grader.assignment.spec import PYTHON_NAME, Count, Test
from grader.cases.drawing.edges import EDGES, ResultOf, moved
from grader.cases.drawing.engine import AllRejected, example, shrink
from grader.cases.drawing.ranges import (
    KINDS,
    Chooser,
    Outside,
    Range,
    Ranges,
    Sizes,
    Values,
    called_with,
    range_around,
    range_of,
)
from grader.problems.catalogue import FAMILIES


class _EntryOptions(msgspec.Struct):
    """What an entry may hold beside its ranges and strategies."""

    public: Count
    hidden: Count
    where: str | None = None
    # The names to move to edges, perhaps each with its limits. By default, all that have a range.
    vary: list[str] | dict[str, Any] | msgspec.UnsetType = msgspec.UNSET
    keep: list[str] = []
    exact: bool | None = False
    any_scale: bool | None = False


_SETTING_TYPES = _EntryOptions.__annotations__
# What each takes, in the words of an error.
SETTINGS = {
    **dict.fromkeys(["public", "hidden"], "a count from 0 to 500"),
    "where": "an expression, such as x < y",
    **dict.fromkeys(["vary", "keep"], "a list of names"),
    **dict.fromkeys(["exact", "any_scale"], "true or false"),
}

# A search's draws take these sizes in turn, and each is then moved so many times over.
_SIZES: tuple[Sizes, ...] = ("small", "greatest", "least", "any", "small", "any", "small", "any")
_MOVES = (0, 1, 1, 2, 1, 1, 3, 1, 2)
# The limit of a value that `vary` names without one.
_VARIED_SIZE = 1000
# After so many draws in a row whose ranges leave no value, an entry is taken to have none.
_MOST_EMPTY = 300
_NUMERIC = (int, float, np.number, np.ndarray)

Item = TypeVar("Item")
Found = TypeVar("Found")


@dataclass(frozen=True)
class EdgeStep:
    """A move to an edge. ``seed`` settles its choices, and ``what`` names the values that moved."""

    edge: str
    seed: int
    what: str


@dataclass(frozen=True)
class Draw:
    """``values`` are what the entry's strategy gave for ``seed`` and ``sizes``, after ``steps``."""

    entry: "Entry"
    values: Values
    seed: int
    sizes: Sizes
    steps: tuple[EdgeStep, ...] = ()
    # Whether a strategy's `answer` was dropped, because the values that it was for have moved.
    lost_answer: bool = False

    @property
    def is_as_built(self) -> bool:
        """Whether a strategy built it, and what the strategy says of it still holds."""
        return bool(self.entry.strategies) and not (self.steps and self.entry.varied)

    def shrunk(
        self, failing: Callable[["Draw"], Found | None], result_of: ResultOf, trials: int
    ) -> list[Found]:
        """Return what ``failing`` gives for each simpler draw that fails, the simplest first."""
        found: list[Found] = []

        def fails(values: Values | None) -> bool:
            if values is None:
                return False
            draw = Draw(self.entry, values, self.seed, self.sizes)
            for step in self.steps:
                with suppress(Outside):
                    draw = self.entry.moved(draw, step.edge, step.seed, result_of)
            if (failure := failing(draw)) is not None:
                found.append(failure)
            return failure is not None

        shrink(partial(self.entry.drawn, self.seed, self.sizes), self.seed, fails, trials)
        return found[::-1]


def in_turn(streams: Iterable[Iterable[Item]]) -> Iterator[Item]:
    """Yield the first of each stream, then the second of each, and so on."""
    waiting = [iter(stream) for stream in streams]
    while waiting:
        stream = waiting.pop(0)
        for item in itertools.islice(stream, 1):
            yield item
            waiting.append(stream)


def strategy_names(entry: Values) -> list[str]:
    return [key for key in entry if PYTHON_NAME.fullmatch(str(key)) or key in FAMILIES]


def named_value(value: object, kind: str, modules: Modules) -> object:
    """Return what ``module:name`` or ``{file: PATH}`` stands for, and any other value as it is."""
    if isinstance(value, str) and "str" not in kind and PYTHON_NAME.fullmatch(value):
        return modules.value(value)
    if isinstance(value, dict) and list(value) == ["file"] and "dict" not in kind:
        path = modules.folder / value["file"]
        if path.suffix == ".npy":
            return np.load(path)
        return np.loadtxt(
            path, delimiter="," if path.suffix == ".csv" else None, encoding="utf-8-sig"
        )
    return value


class Entry:
    """Raises ValueError if the entry names something that does not exist."""

    def __init__(
        self,
        written: Values,
        test: Test,
        parameters: Sequence[str],
        kinds: Mapping[str, str],
        modules: Modules,
    ) -> None:
        self.test, self.parameters, self._kinds, self._modules = test, parameters, kinds, modules
        chosen = {key: written[key] for key in SETTINGS if key in written and key not in parameters}
        settings = _read_settings(chosen, test)
        self.public, self.hidden = settings.public, settings.hidden
        self.where, self._kept_facts = settings.where or "", settings.keep
        self.exact, self.any_scale = bool(settings.exact), bool(settings.any_scale)
        # Each strategy with the name of the value that it gives, or "" if it gives several.
        self.strategies: list[tuple[str, st.SearchStrategy[Any]]] = []
        ranges: dict[str, Range] = {}
        for key, description in written.items():
            if key not in chosen:
                self._read(key, description, ranges)
        self.plain = Ranges(self._in_order(ranges))
        self._check_other_names()
        vary = list(ranges) if settings.vary is msgspec.UNSET else settings.vary
        # The names that are moved to edges, each with the limits that `vary` gives it, if any.
        self.limits: Values = vary if isinstance(vary, dict) else dict.fromkeys(vary)
        # The values of strategies that are moved.
        self.varied = [name for name in self.limits if name not in ranges]
        for name in self.varied:
            if name not in parameters:
                raise ValueError(f"vary: {name!r} is no parameter{nearest(name, parameters)}")

    def _read(self, key: str, description: Any, ranges: dict[str, Range]) -> None:
        """Add what one key of the entry describes to its strategies, or to ``ranges``."""
        is_parameter = key in self.parameters
        first = next(iter(description), None) if isinstance(description, dict) else None
        if is_parameter and PYTHON_NAME.fullmatch(str(first)):
            self.strategies.append((key, self._strategy(str(first), description[first])))
        elif is_parameter or (_is_a_range(description) and str(key).isidentifier()):
            ranges[key] = self._range(key, description)
        elif strategy_names({key: description}):
            self.strategies.append(("", self._strategy(key, description)))
        else:
            valid = [*self.parameters, *FAMILIES, *SETTINGS]
            raise ValueError(f"{key!r} is no parameter or strategy{nearest(key, valid)}")

    def _range(self, key: str, description: object) -> Range:
        named = named_value(description, self._kinds.get(key, ""), self._modules)
        try:
            return range_of(named) if named is description else Range(named)
        except (TypeError, ValueError) as error:
            raise ValueError(f"{key} cannot be drawn from {description}: {error}") from None

    def _strategy(self, name: str, options: object) -> st.SearchStrategy[Any]:
        return called_with(FAMILIES.get(name) or self._modules.function(name), name, options)

    def _in_order(self, ranges: dict[str, Range]) -> dict[str, Range]:
        for name, allowed in ranges.items():
            # What a strategy gives is not known until it is drawn.
            if not self.strategies and allowed.needs - ranges.keys():
                unknown = min(allowed.needs - ranges.keys())
                raise ValueError(
                    f"{name} needs {unknown!r}, which has no value{nearest(unknown, ranges)}"
                )
        needs = {name: sorted(allowed.needs & ranges.keys()) for name, allowed in ranges.items()}
        try:
            return {name: ranges[name] for name in TopologicalSorter(needs).static_order()}
        except CycleError as error:
            raise ValueError(f"these need each other: {', '.join(error.args[1][1:])}") from None

    def _check_other_names(self) -> None:
        """A misspelt parameter or setting would otherwise pass for a name of the author's own."""
        ranges, parameters = self.plain.by_name, self.parameters
        needed = {name for allowed in ranges.values() for name in allowed.needs}
        for name in sorted(ranges.keys() - needed - set(parameters)):
            absent = [each for each in (*parameters, *SETTINGS, *FAMILIES) if each not in ranges]
            if difflib.get_close_matches(name, absent, cutoff=0.7):
                raise ValueError(f"{name!r} is no parameter or strategy{nearest(name, absent)}")

    @cached_property
    def can_change(self) -> bool:
        """Whether two of its draws can differ."""
        ranges = self.plain.by_name.values()
        return bool(self.strategies) or any(type(each) is not Range for each in ranges)

    @cached_property
    def moves(self) -> bool:
        """Whether its draws are moved towards edges."""
        ranges = self.plain.by_name
        return any(name not in ranges or type(ranges[name]) is not Range for name in self.limits)

    def drawn(self, seed: int, sizes: Sizes, draw: st.DrawFn) -> Values | None:
        """Return one set of values, or None if those drawn so far leave a range empty."""
        built: Values = {}
        for name, strategy in self.strategies:
            part = draw(strategy)
            if not name and not isinstance(part, dict):
                raise ValueError("a strategy in `given` must draw a dictionary of values by name")
            built |= {name: part} if name else part
        try:
            return self.plain.draw(Chooser(draw, np.random.default_rng(seed), sizes), built)
        except Outside:
            return None

    def draws(self, seed: int, sizes: Sequence[Sizes] = ("any",)) -> Iterator[Draw]:
        """Yield draws that are not moved. They end only if the entry has nothing to give."""
        seeds, empty = Random(seed), 0
        for size in itertools.cycle(sizes):
            own_seed = seeds.getrandbits(64)
            try:
                values = example(partial(self.drawn, own_seed, size), own_seed)
            except AllRejected:
                return
            if empty > _MOST_EMPTY:
                return
            empty = empty + 1 if values is None else 0
            if values is not None:
                yield Draw(self, values, own_seed, size)

    def edge_draws(self, seed: int, result_of: ResultOf) -> Iterator[Draw]:
        """Yield draws that go to each edge in turn, and some that go to several or to none."""
        chance, edges = Random(seed), itertools.cycle(EDGES)
        for start in self.draws(seed, _SIZES):
            if not self.moves:
                yield start
                continue
            # The least sizes leave little room for an edge.
            for count in _MOVES[:2] if start.sizes == "least" else _MOVES:
                draw = start
                # Not every edge suits every value.
                for _ in range(4 * count):
                    edge = next(edges) if count == 1 else chance.choice(list(EDGES))
                    with suppress(Outside):
                        draw = self.moved(draw, edge, chance.getrandbits(64), result_of)
                    if len(draw.steps) == count:
                        break
                yield draw

    def moved(self, draw: Draw, edge: str, seed: int, result_of: ResultOf) -> Draw:
        """Return the draw after one more step, or raise Outside."""
        ranges, rng = self.ranges_of(draw.values, self.varied), np.random.default_rng(seed)
        values, what = moved(draw.values, EDGES[edge], ranges, self.limits, rng, result_of)
        draw = replace(draw, values=values, steps=(*draw.steps, EdgeStep(edge, seed, what)))
        if not self.varied:
            return draw
        # A strategy's facts were true of the values that it built.
        kept = {*self.parameters, *ranges.by_name, *self._kept_facts}
        facts = {"family": "edge"} if "family" in values else {}
        return replace(
            draw,
            values=facts | {name: value for name, value in values.items() if name in kept},
            lost_answer=draw.lost_answer or "answer" in values.keys() - kept,
        )

    def ranges_of(self, values: Values, built: Iterable[str]) -> Ranges:
        """Return the plain ranges, and one around each of these values that a strategy built."""
        around = {}
        for name in built:
            if name in values and name not in self.plain.by_name:
                size = max(_VARIED_SIZE, _largest(values[name]))
                around[name] = range_around(values[name], self.limits.get(name) or (-size, size))
        return Ranges(around | self.plain.by_name) if around else self.plain


def _is_a_range(description: object) -> bool:
    """Whether it is a kind of value, a file or a fixed value, and not a strategy's options."""
    if isinstance(description, dict):
        return next(iter(description), None) in ("file", *KINDS)
    return description is not None


def _read_settings(chosen: Values, test: Test) -> _EntryOptions:
    settings = _EntryOptions(test.public, test.hidden)
    for key, value in chosen.items():
        try:
            setattr(settings, key, msgspec.convert(value, _SETTING_TYPES[key], strict=False))
        except msgspec.ValidationError:
            raise ValueError(f"{key} takes {SETTINGS[key]}, not {value!r}") from None
    return settings


def _largest(value: object) -> float:
    """Return the largest size of a finite number in the value, or 0."""
    numbers = (leaf for leaf in leaves(value) if isinstance(leaf, _NUMERIC))
    sizes = (np.abs(np.asarray(each, float)) for each in numbers)
    return max((float(each.max(initial=0, where=np.isfinite(each))) for each in sizes), default=0)
