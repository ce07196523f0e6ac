"""Choose what to plot. Drawing is the report's job."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike, NDArray

from grader.judge.attempt import Attempt, Task
from grader.judge.checks import error_and_bound
from grader.judge.grade import Figure, Role, Series
from grader.problems.oracle import Oracle

Array = NDArray[np.float64]

_MOST_POINTS = 200
# The error at each point is worked out anew, which must not take longer than grading does.
_MOST_MEASURED = 5000
# Beyond this size a point would squash the rest of its plot into a line.
_LARGEST = 1e12
_SMALLEST_SHARE = 1e-3
# As a share of a plot's side, about the width of a line.
_LEAST_VISIBLE_GAP = 0.03


def failure_figure(task: Task, failed: Attempt) -> Figure | None:
    assert failed.wrong
    if task.spec.plot is None or failed.wrong.problem not in ("value", "shape"):
        return None
    plot = {"convergence": _errors, "path": _paths, "chord": _chord}[task.spec.plot]
    # A plot evaluates rules and oracles at points that they were not written for, and the
    # verdict stands without it.
    with np.errstate(all="ignore"), suppress(ArithmeticError, LookupError, TypeError, ValueError):
        return plot(task, failed)
    return None


def summary_figure(task: Task, attempts: Sequence[Attempt]) -> Figure | None:
    """Each public case's error as a share of its bound, unless that would hide a failure."""
    if task.spec.plot != "convergence":
        return None
    calls, shares = [], []
    for made in attempts:
        share = _share_of_bound(task, made)
        if made.wrong and not (share and 1 < share < _LARGEST):
            return None
        if share:
            calls.append(max([1, *map(len, made.traces.values())]))
            shares.append(share)
    if not calls:
        return None
    return Figure(
        "Your error on each public case, as a share of the bound",
        "points asked about",
        f"error / bound (at least {_SMALLEST_SHARE})",
        [
            _series("the bound", "bound", [min(calls), max(calls)], [1, 1]),
            _series("your answers", "yours", calls, shares, joined=False),
        ],
        log_x=True,
        log_y=True,
    )


@np.errstate(all="ignore")
def _share_of_bound(task: Task, made: Attempt) -> float | None:
    if not _was_measured(made):
        return None
    error, bound = error_and_bound(made.expect, made.scope, task.modules)
    return max(error / bound, _SMALLEST_SHARE) if bound > 0 else None


def _was_measured(made: Attempt) -> bool:
    return bool(made.expect.error) and (made.wrong is None or "bound" in made.wrong.details)


def _errors(task: Task, failed: Attempt) -> Figure | None:
    """The error at each point that was asked about, beside the answer's error and the bound."""
    if not _was_measured(failed) or not isinstance(failed.result, np.ndarray):
        return None
    visited = [t for t in failed.traces.values() if (t.oracle.dimension,) == failed.result.shape]
    if not visited:
        return None
    points, scope = max(visited, key=len).points, failed.scope
    error, bound = error_and_bound(failed.expect, scope, task.modules)
    if len(points) > _MOST_MEASURED or not abs(error) < _LARGEST:
        return None
    errors = np.array(
        [error_and_bound(failed.expect, {**scope, "result": x}, task.modules)[0] for x in points]
    )
    steps, end = _thinned(errors), max(len(points), 1)
    series = [
        _series("points that you asked about", "function", steps, errors[steps]),
        _series(f"the bound, {failed.expect.at_most}", "bound", [0, end], [bound, bound]),
        _series("your answer", "yours", [end], [error], joined=False),
    ]
    return Figure("Your error against the bound", "step", "error", series)


def _paths(task: Task, failed: Attempt) -> Figure | None:
    yours, right = failed.result, failed.case.expected
    arrays = all(isinstance(path, np.ndarray) and path.ndim == 2 for path in (yours, right))
    if not arrays or yours.shape[1] != right.shape[1] or len(right) < 2:
        return None
    assert failed.wrong
    shared, named = min(len(yours), len(right)), failed.wrong.row
    gaps = np.nan_to_num(np.abs(yours[:shared] - right[:shared]), nan=np.inf)
    widest = gaps.max(axis=0, initial=0)
    # The coordinates that differ most, for the room that they take in the plot.
    visibility = widest / np.maximum(np.ptp(right, axis=0), np.finfo(float).tiny)
    if len(yours) == len(right) and visibility.max() < _LEAST_VISIBLE_GAP:
        return _gap(yours, right, int(np.argmax(widest)), named)
    drawn = sorted(np.argsort(-visibility, kind="stable")[:2])
    if len(drawn) == 1:
        yours, right = (np.column_stack([range(len(p)), p[:, 0]]) for p in (yours, right))
        labels = ["step", "x1"]
    else:
        yours, right = yours[:, drawn], right[:, drawn]
        labels = [f"x{coordinate + 1}" for coordinate in drawn]
    series = _both_paths(yours, right, named)
    return Figure("Your path beside the right one", labels[0], labels[1], series)


def _gap(yours: Array, right: Array, coordinate: int, named: int | None) -> Figure:
    """For paths so close that they would be drawn as one."""
    steps, gap = np.arange(len(right)), yours[:, coordinate] - right[:, coordinate]
    series = _both_paths(np.column_stack([steps, gap]), np.column_stack([steps, 0 * steps]), named)
    label = f"your x{coordinate + 1} minus the right one"
    return Figure("How far your path is from the right one", "step", label, series)


def _both_paths(yours: Array, right: Array, named: int | None) -> list[Series]:
    """Two paths in the plane, with marks at the start and at the row that the failure names."""
    marks = [_series("start", "mark", *right[:1].T)]
    if named is not None:
        label = f"your step {named}" if named else "your row 0"
        marks.append(_series(label, "mark", *yours[named : named + 1].T))
    return [
        _series("the right path", "right", *right[_thinned(right, named)].T),
        _series("your path", "yours", *yours[_thinned(yours, named)].T),
        *marks,
    ]


def _chord(task: Task, failed: Attempt) -> Figure | None:
    """The first oracle along the segment between the case's two ``witness`` points."""
    ends = failed.case.values.get("witness")
    f = next(
        (v for v in failed.case.values.values() if isinstance(v, Oracle) and not v.shape), None
    )
    if ends is None or f is None:
        return None
    ends, shares = np.asarray(ends, float), np.linspace(0, 1, 41)
    values = [f(ends[0] + share * (ends[1] - ends[0])) for share in shares]
    return Figure(
        "A chord that lies below the function",
        f"share of the way from {ends[0].tolist()} to {ends[1].tolist()}",
        "value",
        [
            _series(f.name, "function", shares, values),
            _series("the chord", "bound", [0, 1], [values[0], values[-1]]),
        ],
    )


def _thinned(values: Array, kept: int | None = None) -> list[int]:
    """Return the rows to draw: the ends, ``kept``, and each stretch's highest and lowest.

    Rows at even intervals would turn a zigzag into a smooth curve.
    """
    count = len(values)
    if count <= _MOST_POINTS:
        return list(range(count))
    columns = values.reshape(count, -1)
    rows = {0, count - 1, kept or 0}
    for stretch in np.array_split(np.arange(count), _MOST_POINTS // (2 * columns.shape[1])):
        rows.update(stretch[columns[stretch].argmin(0)], stretch[columns[stretch].argmax(0)])
    return sorted(rows)


def _series(label: str, role: Role, x: ArrayLike, y: ArrayLike, *, joined: bool = True) -> Series:
    x, y = np.asarray(x, float), np.asarray(y, float)
    drawable = (np.abs(x) < _LARGEST) & (np.abs(y) < _LARGEST)
    if not drawable.all():
        label += f" ({np.count_nonzero(~drawable)} too large to draw, or nan)"
    return Series(label, role, x[drawable].tolist(), y[drawable].tolist(), joined)
