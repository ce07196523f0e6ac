"""What a wrong answer and its trace show about the code. Students' kits carry this file."""

import numpy as np
from checks import ROUNDING, curvature, height_over_tangent, in_box

from grader.api import close


def _shortest_move(trace, x):
    moves = np.abs(trace.f.points - x).max(axis=1)
    return moves[moves > 0].min(initial=np.inf)


def step_below_1e_9(trace, x):
    return trace.f.calls > 0 and np.abs(trace.f.points - x).max() < 0.9e-9


def step_below_1e_6(trace, x):
    return trace.f.calls > 0 and np.abs(trace.f.points - x).max() < 0.9e-6


def step_above_the_gradients_range(trace, x):
    return _step_above(trace, x, forward=1e-4)


def step_above_the_hessians_range(trace, x):
    return _step_above(trace, x, forward=1e-3)


def _step_above(trace, x, forward):
    both_ways = (trace.f.points < x).any() and (trace.f.points > x).any()
    return 1.01 * (1e-2 if both_ways else forward) < _shortest_move(trace, x) < np.inf


def moves_all_coordinates(trace, x):
    moved = (trace.f.points != x).sum(axis=1)
    return len(x) > 1 and moved.max() == len(x) and not (moved == 1).any()


def leaves_a_zero_in_place(trace, x):
    still = (trace.f.points == x).all(axis=0)
    return still.any() and not x[still].any()


def far_too_small(result, exact):
    """Whether the answer is a multiple of the right one, and far too small."""
    factor = np.vdot(result, exact) / np.vdot(exact, exact)
    return 0 < factor < 0.02 and close(result / factor, exact, rtol=0.05)


def _off_diagonal(matrix):
    return matrix - np.diag(np.diag(matrix))


def mixed_entries_scaled(result, exact):
    yours, right = _off_diagonal(result), _off_diagonal(exact)
    return any(close(yours / factor, right, atol=0.05) for factor in (4, 2, 0.5, 0.25, -1))


def pair_is_reversed(result, f, grad, lo, hi):
    x, y = result
    inside = in_box(x, lo, hi) and in_box(y, lo, hi)
    return inside and height_over_tangent(f, grad, y, x) < -ROUNDING


def wrong_pairs_are_ties(result, passed, f, grad):
    return passed or result is None or abs(height_over_tangent(f, grad, *result)) <= ROUNDING


def pair_is_outside(result, lo, hi):
    return not all(in_box(point, lo, hi) for point in result)


def point_is_outside(result, lo, hi):
    return not in_box(result[0], lo, hi)


def wrong_directions_are_flat(result, passed, hess):
    return passed or result is None or abs(curvature(hess(result[0]), result[1])) <= ROUNDING


def direction_is_a_row(result, hess):
    """Whether v has the entries of a row of the eigenvector matrix, and is no eigenvector."""
    x, v = result
    H = hess(x)
    rows = np.sort(np.abs(np.linalg.eigh(H)[1]), axis=1)
    is_row = any(close(np.sort(np.abs(v)), row, atol=1e-6) for row in rows)
    return is_row and not close(H @ v, curvature(H, v) * v, atol=1e-6)


def direction_is_an_eigenvector(result, hess):
    x, v = result
    return close(hess(x) @ v, curvature(hess(x), v) * v, atol=1e-6)


def gradient_is_rescaled(result, expected):
    yours, right = result[1], expected[1]
    if not close(result[0], expected[0], atol=1e-7) or yours.shape != right.shape:
        return False
    # Where phi is flat the right gradient is zero, a multiple of anything.
    return np.linalg.matrix_rank([yours, right], tol=1e-6 * np.abs([yours, right]).max()) < 2


def only_the_verdict_is_wrong(result, expected):
    numbers = zip(result[:-1], expected[:-1], strict=True)
    return all(close(yours, right, atol=1e-7) for yours, right in numbers)
