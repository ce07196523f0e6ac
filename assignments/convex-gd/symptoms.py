"""What a trace shows about the method that left it. Students' kits carry this file."""

import numpy as np

from grader.api import close


def _step_sizes(trace):
    """For each move between gradient queries, how many gradients long it was."""
    moves, gradients = np.diff(trace.grad.points, axis=0), trace.grad.values[:-1]
    return -(moves * gradients).sum(axis=1) / (gradients**2).sum(axis=1)


def _fixed_step(trace):
    """The one step size of the whole run, or nan."""
    sizes = _step_sizes(trace)
    moves = np.diff(trace.grad.points, axis=0)
    if len(sizes) and close(moves, -sizes[0] * trace.grad.values[:-1], rtol=1e-5):
        return sizes[0]
    return np.nan


def _stride(trace, B, L, T):
    """The most that one step can change f, as a share of the error that is allowed."""
    return _fixed_step(trace) * L**2 / (L * B / np.sqrt(T))


def goes_uphill(trace):
    return _step_sizes(trace)[0] < 0


def steps_too_long(trace, B, L, T):
    return _stride(trace, B, L, T) > 1.02


def steps_too_short(trace, B, L, T):
    return 0 < _stride(trace, B, L, T) < 0.98 * np.sqrt(T / (T + 1))


def steps_fine(trace, B, L, T):
    return close(_stride(trace, B, L, T), 1, rtol=1e-4) and trace.grad.calls >= T - 1


def steps_vary(trace):
    return len(trace.grad) > 2 and np.isnan(_fixed_step(trace))


def steps_shrink(trace):
    sizes = _step_sizes(trace)
    sizes = sizes[np.isfinite(sizes)]
    return len(sizes) < 2 or (sizes[-1] > 0 and (np.diff(sizes) < 0).all())


def step_ignores_b_and_l(trace, T):
    known = [1 / np.sqrt(T), 1 / T, 1, 0.1, 0.01, 0.001]
    return len(trace.grad) < 2 or any(close(_fixed_step(trace), s, rtol=1e-4) for s in known)


def step_is_one_over_l(trace, L):
    return len(trace.grad) < 2 or close(_fixed_step(trace) * L, 1, rtol=1e-4)


def step_is_the_misprint(trace, B, L, T):
    return len(trace.grad) < 2 or close(_fixed_step(trace) * L * T, B, rtol=1e-4)


def ends_on_an_iterate(result, trace, B):
    points, gradients = trace.grad.points, trace.grad.values
    beyond = points[-1] - np.nan_to_num(_fixed_step(trace)) * gradients[-1]
    return np.abs(np.vstack([points, beyond]) - result).max(axis=1).min() < 1e-7 * B


def passed_a_better_iterate(result, trace, f, B, L):
    best = min(map(f, trace.grad.points))
    return not np.isnan(_fixed_step(trace)) and f(result) > best + 1e-6 * L * B


def left_the_box(trace, lo, hi):
    points = trace.f.points
    return ((points < lo - 1e-5) | (points > hi + 1e-5)).any()


def only_corners(trace, lo, hi):
    shares = (trace.f.points - lo) / (hi - lo)
    return len(shares) > 0 and close(2 * shares, np.round(2 * shares), atol=1e-9)


def on_one_line(trace, lo):
    points = trace.f.points
    flat = np.linalg.matrix_rank(points - points[0], tol=1e-6) == 1
    return len(lo) > 1 and len(points) > 6 and flat


def missed_part_of_the_box(trace, lo, hi):
    return len(trace.f) > 200 and (np.ptp(trace.f.points, axis=0) < 0.7 * (hi - lo)).any()


def follows_the_determinant(result, H, family):
    return family in ("singular", "zero corner") or result == (np.linalg.det(H) > -1e-8)


def stands_still_from_some_row(result, expected):
    first = np.flatnonzero(np.abs(result - expected).max(axis=1) > 1e-9)[0]
    return first > 0 and (result[first:] == result[first - 1]).all()


def first_step_along_the_right_line(result, expected):
    yours, right = result[1] - result[0], expected[1] - expected[0]
    along = close(yours / np.linalg.norm(yours), right / np.linalg.norm(right), atol=1e-6)
    return close(result[0], expected[0]) and along and not close(yours, right, rtol=1e-4)
