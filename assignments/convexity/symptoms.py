"""What a trace shows, where no two wrong answers return the same. Kits carry this file."""

import numpy as np
from checks import ROUNDING, curvature, height_over_tangent, in_box

from grader.api import close

# Finite differences, whose results depend on the student's step


def _moves(trace, x):
    return np.abs(trace.f.points - x)


def moves_all_coordinates(trace, x):
    # Rounding x to single precision changes every entry, but is no step.
    moves = _moves(trace, x) * (trace.f.points != x.astype(np.float32))
    moved = (moves > 0.01 * moves.max(axis=1, keepdims=True)).sum(axis=1)
    return len(x) > 1 and moved.max() == len(x) and not (moved == 1).any()


def leaves_a_zero_in_place(trace, x):
    still = ~_moves(trace, x).any(axis=0)
    return still.any() and not x[still].any()


def step_below_1e_9(trace, x):
    return 0 < _moves(trace, x).max() < 0.9e-9


def step_below_1e_6(trace, x):
    return 0 < _moves(trace, x).max() < 0.9e-6


def _shortest_step(trace, x):
    steps = _moves(trace, x).max(axis=1)
    return steps[steps > 0].min()


def step_above_the_gradients_range(trace, x):
    return _shortest_step(trace, x) > 1.01e-4


def step_above_the_hessians_range(trace, x):
    return _shortest_step(trace, x) > 2.01e-3


def roughly_right(result, expected):
    return close(result, expected, rtol=0.1, atol=0.5)


def far_too_small(result, expected):
    if np.abs(expected).max() < 0.3:
        return True  # Too near zero to have a pattern.
    factor = np.vdot(result, expected) / np.vdot(expected, expected)
    return 0 < factor < 0.12 and close(result / factor, expected, rtol=0.05)


# Witnesses, which are drawn at random


def _points(trace):
    return np.vstack([asked.points for asked in vars(trace).values()])


def misses_the_box(trace, lo, hi):
    """Some points lie outside it, or many crowd into a part of it."""
    points = _points(trace)
    crowded = len(points) > 200 and (np.ptp(points, axis=0) < 0.7 * (hi - lo)).any()
    return crowded or np.abs(points - points.clip(lo, hi)).max() > 1e-3 * (hi - lo).min()


def none_from_one_line(result, trace, lo):
    points = _points(trace)
    is_line = np.linalg.matrix_rank(points - points[0], tol=1e-6) == 1
    return result is None and len(lo) > 1 and len(points) > 12 and is_line


def _was_asked(oracle_trace, point):
    return (oracle_trace.points == point).all(axis=1).any()


def pair_is_reversed(result, trace, f, grad):
    x, y = result
    return _was_asked(trace.grad, y) and height_over_tangent(f, grad, y, x) < -ROUNDING


def wrong_pairs_are_ties(result, passed, f, grad):
    return passed or abs(height_over_tangent(f, grad, *result)) <= 1e-4


def _returns_only(result, trace, excess):
    """Whether the answer looks for a pair with a positive ``excess``, by the pair that it returns.

    One that returns None has looked for it only if the last pair that it tried is no such pair.
    """
    if result is not None:
        return excess(*result) > 0
    x, y = trace.f.points[-2:]
    return len(trace.grad) > 0 and min(excess(x, y), excess(y, x)) < 1e-4


def seeks_f_above_the_tangent(result, trace, f, grad):
    def excess(x, y):
        return height_over_tangent(f, grad, x, y)

    at_x = result is None or _was_asked(trace.grad, result[0])
    return at_x and _returns_only(result, trace, excess)


def takes_the_gradient_at_y(result, trace, f, grad):
    def excess(x, y):
        return height_over_tangent(f, grad, y, x)

    not_at_x = result is None or (trace.grad.calls and not _was_asked(trace.grad, result[0]))
    return not_at_x and _returns_only(result, trace, excess)


def follows_the_tangent_backwards(result, trace, f, grad):
    def excess(x, y):
        return f(x) - grad(x) @ (y - x) - f(y)

    at_x = result is None or _was_asked(trace.grad, result[0])
    return at_x and _returns_only(result, trace, excess)


def direction_comes_first(result, trace, hess, lo, hi):
    v, x = result
    return _was_asked(trace.hess, x) and in_box(x, lo, hi) and curvature(hess(x), v) < 0


def direction_is_a_row(result, hess):
    """Whether v has the entries of a row of the eigenvector matrix, and is no eigenvector."""
    x, v = result
    rows = np.sort(np.abs([*np.linalg.eigh(hess(x))[1], *np.linalg.eig(hess(x))[1]]), axis=1)
    is_row = any(close(np.sort(np.abs(v)), row, atol=1e-6) for row in rows)
    return is_row and not direction_is_an_eigenvector(result, hess)


def direction_is_an_eigenvector(result, hess):
    x, v = result
    return close(hess(x) @ v, curvature(hess(x), v) * v, atol=1e-6)


def wrong_directions_are_flat(result, passed, hess):
    return passed or abs(curvature(hess(result[0]), result[1])) <= 1e-4


def _follows(measure):
    """A symptom: the answer is None just when ``measure`` is negative for no Hessian it saw."""

    def symptom(result, trace):
        return (result is None) == (measure(trace.hess.values).min() > -1e-8)

    return symptom


follows_the_diagonal = _follows(lambda hessians: np.diagonal(hessians, axis1=1, axis2=2))
follows_the_determinant = _follows(np.linalg.det)
follows_the_largest_eigenvalue = _follows(lambda hessians: np.linalg.eigvalsh(hessians)[:, -1])


def misses_only_slight_curvature(passed, result, trace):
    return passed or (result is None and -0.1 < np.linalg.eigvalsh(trace.hess.values).min() < 0)


# Results of several parts


def only_the_verdict_is_wrong(result, expected):
    numbers = zip(result[:-1], expected[:-1], strict=True)
    return all(close(yours, right, atol=1e-7) for yours, right in numbers)
