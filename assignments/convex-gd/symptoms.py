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


def goes_uphill(trace):
    return _step_sizes(trace)[0] < 0


def steps_too_long(trace, tuned_step):
    return _fixed_step(trace) / tuned_step > 1.02


def steps_too_short(trace, tuned_step, T):
    return 0 < _fixed_step(trace) / tuned_step < 0.98 * np.sqrt(T / (T + 1))


def steps_fine(trace, tuned_step, T):
    return close(_fixed_step(trace) / tuned_step, 1, rtol=1e-4) and trace.grad.calls >= T - 1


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


def _one_step_beyond(trace):
    return trace.grad.points[-1] - np.nan_to_num(_fixed_step(trace)) * trace.grad.values[-1]


def _among(point, points, B):
    return np.abs(np.array(points) - point).max(axis=1).min() < 1e-7 * B


def ends_on_an_iterate(result, trace, B):
    return _among(result, [*trace.grad.points, _one_step_beyond(trace)], B)


def ends_on_the_last_iterate(result, trace, B):
    points, beyond = trace.grad.points, _one_step_beyond(trace)
    # A trace holds each point once, so a run that goes round a cycle may end anywhere on it.
    first = next((i for i, point in enumerate(points) if _among(beyond, [point], B)), -1)
    return _among(result, [*points[first:], beyond], B)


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


def passed_a_saddle_along_the_axes(result, trace, family):
    """The points of a chord along an axis share their other coordinates."""
    points = trace.f.points.round(9)
    return result and family == "saddle" and len(np.unique(points)) < 0.8 * points.size


def mirrored_in_the_centre(trace, lo, hi):
    shares = (trace.f.points - lo) / (hi - lo)
    return close(np.sort(shares, axis=0), np.sort(1 - shares, axis=0), atol=1e-9)


def rejects_negative_determinants(result, H, family):
    """Where rounding cannot decide the determinant's sign."""
    return family in ("singular", "zero corner", "barely") or not result or np.linalg.det(H) > -1e-8


def _off_by_a_power(result, expected, base):
    powers = (-2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2)
    factors = (1, 2, 0.5, 2**0.5, 0.5**0.5)
    return any(close(result / expected, k * base**power) for k in factors for power in powers)


def off_by_a_constant(result, expected):
    return _off_by_a_power(result, expected, 1)


def off_by_a_power_of_b(result, expected, B):
    return _off_by_a_power(result, expected, B)


def off_by_a_power_of_l(result, expected, L):
    return _off_by_a_power(result, expected, L)


def off_by_a_power_of_t(result, expected, T):
    return _off_by_a_power(result, expected, T)


def asked_about_other_points(trace, xs):
    return not all((xs == point).all(axis=1).any() for point in trace.f.points)


def stands_still_from_some_row(result, expected):
    first = np.flatnonzero(np.abs(result - expected).max(axis=1) > 1e-9)[0]
    return first > 0 and (result[first:] == result[first - 1]).all()


def passes_or_stands_still(result, expected, passed):
    return passed or stands_still_from_some_row(result, expected)


def first_step_right_but_for_length(result, expected):
    stays = (expected[:2] == expected[0]).all()
    return (
        stays
        or close(result[:2], expected[:2])
        or first_step_along_the_right_line(result, expected)
    )


def first_step_along_the_right_line(result, expected):
    yours, right = result[1] - result[0], expected[1] - expected[0]
    along = close(yours / np.linalg.norm(yours), right / np.linalg.norm(right), atol=1e-6)
    return close(result[0], expected[0]) and along and not close(yours, right, rtol=1e-4)
