"""What the hints look for, where one expression would be hard to read."""

import numpy as np

from grader.api import close


def _multiple(move, direction):
    """The number c with move = c * direction, or nan."""
    factor = move @ direction / (direction @ direction)
    return factor if close(move, factor * direction, rtol=1e-6) else np.nan


def has_no_momentum(trace, L):
    moves = np.diff(trace.grad.points, axis=0)
    return len(moves) > 1 and close(moves, -trace.grad.values[:-1] / L, rtol=1e-6)


def momentum_starts_late(trace, L):
    moves, steps = np.diff(trace.grad.points, axis=0), -trace.grad.values[:-1] / L
    return len(moves) > 2 and close(moves[:2], steps[:2]) and not has_no_momentum(trace, L)


def momentum_starts_strong(trace, L):
    return 1.5 < _first_step(trace, L) < 2


def _first_step(trace, L):
    """The distance between the first two points, in gradients over L."""
    return L * _multiple(trace.grad.points[0] - trace.grad.points[1], trace.grad.values[0])


def first_step_is_long(trace, L):
    return _first_step(trace, L) > 2.001


def first_step_is_uphill(trace, L):
    return _first_step(trace, L) < 0


def weights_do_not_add_up_to_one(result, x):
    """The entries of every row's gradient add up to those of x, plus 1."""
    return not close(result[0].sum(axis=1), np.full(len(result[0]), x.sum() + 1), rtol=1e-6)
