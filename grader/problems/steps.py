"""Symptoms of a descent method, read from its trace. ``grader.api.steps`` is this module.

The oracles must be called ``grad`` and, if the method has one, ``project``. Kits carry this file,
so the right step comes in as the locked fact ``tuned_step``, and never as a formula.
"""

from collections.abc import Callable
from types import SimpleNamespace as Traces
from typing import Any

import numpy as np

from grader.problems.plain import Array
from grader.problems.tolerance import close


def _projections(trace: Traces) -> list[tuple[Array, Array]]:
    """What ``project`` was given, and what it returned."""
    if not hasattr(trace, "project"):
        return []
    return list(zip(trace.project.points, trace.project.values, strict=True))


def _moves(trace: Traces) -> Array:
    """The move from each gradient query towards the next, before any projection."""
    points: Array = trace.grad.points
    aims = points[1:]
    if before := {after.tobytes(): aim for aim, after in reversed(_projections(trace))}:
        aims = np.reshape([before.get(point.tobytes(), point) for point in aims], aims.shape)
    return aims - points[:-1]


def sizes(trace: Traces) -> Array:
    """How many gradients long each move was."""
    gradients = trace.grad.values[:-1]
    return np.asarray(-(_moves(trace) * gradients).sum(axis=1) / (gradients**2).sum(axis=1))


def fixed_size(trace: Traces) -> Any:
    """The one step size of the whole run, or nan."""
    each = sizes(trace)
    is_known = len(each) and np.isfinite(each[0])
    if is_known and close(_moves(trace), -each[0] * trace.grad.values[:-1], rtol=1e-5):
        return each[0]
    return np.nan


def uphill(trace: Traces) -> Any:
    """A step that is projected back to the start shows only in what ``project`` was given."""
    start, *later = trace.grad.points
    aims = [aim for aim, _ in _projections(trace)] + later
    first = next(aim for aim in aims if not close(aim, start, rtol=1e-11))
    move, gradient = first - start, trace.grad.values[0]
    return move @ gradient > 0.999 * np.linalg.norm(move) * np.linalg.norm(gradient)


def too_long(trace: Traces, tuned_step: float) -> Any:
    return fixed_size(trace) / tuned_step > 1.02


def too_short(trace: Traces, tuned_step: float, T: int) -> Any:
    return 0 < fixed_size(trace) / tuned_step < 0.98 * np.sqrt(T / (T + 1))


def fine(trace: Traces, tuned_step: float, T: int) -> Any:
    return close(fixed_size(trace) / tuned_step, 1, rtol=1e-4) and trace.grad.calls >= T - 1


def vary(trace: Traces) -> Any:
    return len(trace.grad) > 2 and np.isnan(fixed_size(trace))


def do_not_vary(trace: Traces) -> Any:
    """For ``always``: a run of one move looks like a fixed step, whatever rule made it."""
    return not vary(trace)


def shrink(trace: Traces) -> Any:
    each = sizes(trace)
    each = each[np.isfinite(each)]
    return len(each) < 2 or (each[-1] > 0 and (np.diff(each) < 0).all())


def _one_step_beyond(trace: Traces) -> Any:
    aim = trace.grad.points[-1] - np.nan_to_num(fixed_size(trace)) * trace.grad.values[-1]
    return trace.project.oracle(aim) if hasattr(trace, "project") else aim


def _matches(point: Array, points: Array) -> Any:
    return np.abs(points - point).max(axis=1) <= 1e-9 * np.abs(points).max()


def end_on_an_iterate(result: Array, trace: Traces) -> Any:
    return _matches(result, np.vstack([trace.grad.points, _one_step_beyond(trace)])).any()


def end_on_the_last_iterate(result: Array, trace: Traces) -> Any:
    points, beyond = trace.grad.points, _one_step_beyond(trace)
    # A trace holds each point once, so a run that goes round a cycle may end anywhere on it.
    first = next(iter(np.flatnonzero(_matches(beyond, points))), -1)
    return _matches(result, np.vstack([points[first:], beyond])).any()


def pass_a_better_iterate(result: Array, trace: Traces, f: Callable[[Array], float]) -> Any:
    best = min(map(f, trace.grad.points))
    return not np.isnan(fixed_size(trace)) and f(result) > best and not close(f(result), best)
