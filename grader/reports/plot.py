"""Turn a figure's numbers into positions, which a template writes out as SVG.

A plotting library would take longer to draw one figure than the judge takes to grade a student.
"""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from grader.judge.grade import Figure, Series

# A diverging run reaches the largest floats, whose differences would overflow.
_LARGEST = 1e300
_MARGIN = 0.05
_MOST_TICKS = 7

_WIDTH, _HEIGHT = 480, 240
_TOP, _RIGHT, _BOTTOM = 8, _WIDTH - 20, _HEIGHT - 22
_LABEL_GAP, _DIGIT_WIDTH, _LINE_HEIGHT = 12, 8, 15
# More points than this on a line would run together if each had a dot.
_MOST_DOTS = 30


class Axis:
    """Spans the given values, with a margin. ``lo`` and ``hi`` are exponents if it is ``log``."""

    def __init__(self, values: Sequence[float], *, log: bool) -> None:
        self.log = log
        lo, hi = self._scaled([min(values, default=1.0), max(values, default=1.0)])
        size = max(abs(lo), abs(hi), 1.0 if log else 1 / _LARGEST)
        all_alike = hi - lo <= 1e-9 * size
        margin = (1.0 if log or lo == 0 else size / 2) if all_alike else _MARGIN * (hi - lo)
        self.lo, self.hi = lo - margin, hi + margin
        # Nobody wants a tick at half a step.
        self._least_step = 1 if not all_alike and all(value % 1 == 0 for value in values) else 0

    def place(self, values: Sequence[float], start: float, end: float) -> list[float]:
        """Return where the values fall when the axis is drawn from ``start`` to ``end``."""
        lo, span, length = self.lo, self.hi - self.lo, end - start
        return [start + (value - lo) / span * length for value in self._scaled(values)]

    def ticks(self) -> tuple[list[float], list[str]]:
        """Return a few round values inside the axis, and labels that tell them apart."""
        values = (
            self._log_ticks() if self.log else _round_numbers(self.lo, self.hi, self._least_step)
        )
        labels = [f"{value:.5g}" for value in values]
        if len(set(labels)) < len(labels):
            labels = [f"{value:.12g}" for value in values]
        return values, [label.replace("e+", "e").replace("e0", "e") for label in labels]

    def _log_ticks(self) -> list[float]:
        lo, hi = max(self.lo, -301), min(self.hi, 301)
        if hi - lo < 1:
            return _round_numbers(10**lo, 10**hi)
        if hi - lo > 2.5:
            return [10**power for power in _round_numbers(lo, hi, least_step=1)]
        powers = range(math.floor(lo), math.ceil(hi))
        values = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
        return [value for value in values if lo <= math.log10(value) <= hi]

    def _scaled(self, values: Sequence[float]) -> Sequence[float]:
        least = 1 / _LARGEST if self.log else -_LARGEST
        if values and (min(values) < least or max(values) > _LARGEST):
            values = [min(max(value, least), _LARGEST) for value in values]
        return list(map(math.log10, values)) if self.log else values


def _round_numbers(lo: float, hi: float, least_step: float = 0.0) -> list[float]:
    """Return the multiples in [lo, hi] of a step that is 1, 2 or 5 times a power of ten."""
    rough = max((hi - lo) / _MOST_TICKS, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= rough)
    return [count * step for count in range(math.ceil(lo / step), math.floor(hi / step) + 1)]


class Curve(NamedTuple):
    """A series as two SVG paths, either of which may be empty."""

    role: str
    line: str
    dots: str


class PlacedMark(NamedTuple):
    """A ringed point, with its label on the ``side`` that has more room."""

    x: int
    y: int
    label: str
    side: Literal["left", "right"]
    label_x: int
    label_y: int


class Plot(NamedTuple):
    """Positions in SVG's units, with y growing downwards. A tick is (position, label)."""

    left: int
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]
    curves: list[Curve]
    marks: list[PlacedMark]
    # (label, role, joined), each once.
    legend: list[tuple[str, str, bool]]
    top: int = _TOP
    right: int = _RIGHT
    bottom: int = _BOTTOM
    width: int = _WIDTH
    height: int = _HEIGHT


def lay_out(figure: Figure) -> Plot:
    across = Axis([x for series in figure.series for x in series.x], log=figure.log_x)
    up = Axis([y for series in figure.series for y in series.y], log=figure.log_y)
    x_values, x_labels = across.ticks()
    y_values, y_labels = up.ticks()
    left = _LABEL_GAP + _DIGIT_WIDTH * max(map(len, y_labels))

    def placed(series: Series) -> tuple[list[float], list[float]]:
        return across.place(series.x, left, _RIGHT), up.place(series.y, _BOTTOM, _TOP)

    curves = [series for series in figure.series if series.x and series.role != "mark"]
    marks = [series for series in figure.series if series.x and series.role == "mark"]
    return Plot(
        left=left,
        x_ticks=list(zip(map(round, across.place(x_values, left, _RIGHT)), x_labels, strict=True)),
        y_ticks=list(zip(map(round, up.place(y_values, _BOTTOM, _TOP)), y_labels, strict=True)),
        # The student's own series goes on top.
        curves=[_curve(s, *placed(s)) for s in sorted(curves, key=lambda s: s.role == "yours")],
        marks=_marked([(series.label, *placed(series)) for series in marks]),
        legend=list(dict.fromkeys((s.label, s.role, s.joined) for s in curves)),
    )


def _marked(points: list[tuple[str, list[float], list[float]]]) -> list[PlacedMark]:
    marks: list[PlacedMark] = []
    for label, xs, ys in points:
        x, y = round(xs[0]), round(ys[0])
        label_y = y - _LABEL_GAP if y > _TOP + 2 * _LINE_HEIGHT else y + _LINE_HEIGHT + 4
        # A label that would cover an earlier one moves a line towards the middle.
        if any(
            abs(label_y - mark.label_y) < _LINE_HEIGHT and abs(x - mark.x) < _WIDTH / 4
            for mark in marks
        ):
            label_y = marks[-1].label_y + (_LINE_HEIGHT if y < _HEIGHT / 2 else -_LINE_HEIGHT)
        if x < _WIDTH / 2:
            marks.append(PlacedMark(x, y, label, "right", x + 4, label_y))
        else:
            marks.append(PlacedMark(x, y, label, "left", x - 4, label_y))
    return marks


def _curve(series: Series, xs: list[float], ys: list[float]) -> Curve:
    spots = [f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True)]
    few = _MOST_DOTS if series.role in ("yours", "right") else 1
    return Curve(
        series.role,
        line="M" + " ".join(spots) if series.joined else "",
        # A line of no length, with round ends, is a dot.
        dots="M" + "h0M".join(spots) + "h0" if not series.joined or len(spots) <= few else "",
    )
