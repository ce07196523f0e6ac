"""Turn a figure's numbers into positions, which a template writes out as SVG.

A plotting library would take longer to draw one figure than the judge takes to grade a student.
"""

from typing import NamedTuple

from grader.judge.grade import Figure, Series
from grader.reports.html.axis import Axis

_WIDTH, _HEIGHT = 480, 240
_TOP, _RIGHT, _BOTTOM = 8, _WIDTH - 20, _HEIGHT - 22
_LABEL_GAP, _DIGIT_WIDTH = 12, 8
# More points than this on a line would run together if each had a dot.
_MOST_DOTS = 30


class Curve(NamedTuple):
    """A series as two SVG paths, either of which may be empty."""

    role: str
    line: str
    dots: str


class Plot(NamedTuple):
    """Positions in SVG's units, with y growing downwards. A tick is (position, label)."""

    left: int
    x_ticks: list[tuple[int, str]]
    y_ticks: list[tuple[int, str]]
    curves: list[Curve]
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
    return Plot(
        left=left,
        x_ticks=list(zip(map(round, across.place(x_values, left, _RIGHT)), x_labels, strict=True)),
        y_ticks=list(zip(map(round, up.place(y_values, _BOTTOM, _TOP)), y_labels, strict=True)),
        curves=[
            _curve(series, across.place(series.x, left, _RIGHT), up.place(series.y, _BOTTOM, _TOP))
            # The student's own series goes on top.
            for series in sorted(figure.series, key=lambda series: series.role == "yours")
            if series.x
        ],
        legend=list(dict.fromkeys((s.label, s.role, s.joined) for s in figure.series if s.x)),
    )


def _curve(series: Series, xs: list[float], ys: list[float]) -> Curve:
    spots = [f"{x:.1f},{y:.1f}" for x, y in zip(xs, ys, strict=True)]
    few = _MOST_DOTS if series.role in ("yours", "right") else 1
    return Curve(
        series.role,
        line="M" + " ".join(spots) if series.joined else "",
        # A line of no length, with round ends, is a dot.
        dots="M" + "h0M".join(spots) + "h0" if not series.joined or len(spots) <= few else "",
    )
