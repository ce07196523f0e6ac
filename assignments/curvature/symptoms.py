"""What a trace shows, where no two wrong answers return the same. Kits carry this file."""

import numpy as np

from grader.api import close, steps

# Inequalities that are tried on random pairs


def _most_calls(trace):
    return max(asked.calls for asked in vars(trace).values())


def _points(trace):
    """Every point that any of the oracles was asked about."""
    return np.vstack([asked.points for asked in vars(trace).values()])


def asks_nothing(trace):
    return _most_calls(trace) == 0


def misses_the_box(trace, result, lo, hi):
    """Some points lie outside it, or many crowd into a part of it."""
    points = _points(trace)
    crowded = len(points) > 200 and (np.ptp(points, axis=0) < 0.7 * (hi - lo)).any()
    return np.abs(points - points.clip(lo, hi)).max() > 1e-3 or (result and crowded)


def repeats_a_pair(trace, result):
    return result and len(_points(trace)) <= 6 and _most_calls(trace) > 60


def stops_after_one_pair(trace, result):
    return result and _most_calls(trace) <= 4


def stays_on_one_line(trace, result, lo):
    points = _points(trace)
    flat = np.linalg.matrix_rank(points - points[0], tol=1e-6) == 1
    return result and len(lo) > 1 and len(points) > 12 and flat


def too_few_pairs(trace, result):
    return result and _most_calls(trace) < 500 and len(_points(trace)) < 500


def misses_only_slight_violations(passed, result, family):
    return passed or (result and family in ("shallow", "near miss", "rim", "gutter"))


# The steps of minimize_strong

goes_uphill = steps.uphill


def _fixed_step(trace):
    """The one step size of the run's first five moves, or nan. Later ones may have overflowed."""
    sizes = steps.sizes(trace)[:5]
    return sizes[0] if close(sizes, np.full_like(sizes, sizes[0]), rtol=1e-4) else np.nan


def _shows_no_step(trace):
    return len(trace.grad) < 2


def step_is_one_over_alpha(trace, alpha):
    return _shows_no_step(trace) or close(_fixed_step(trace) * alpha, 1, rtol=1e-4)


def overshoots(trace, alpha, L):
    return _shows_no_step(trace) or _fixed_step(trace) * L > 2 - alpha / L


def creeps(trace, L):
    return _shows_no_step(trace) or 0 < _fixed_step(trace) * L < 0.999


def steps_are_fine(trace, alpha, L):
    return _shows_no_step(trace) or 0.999 <= _fixed_step(trace) * L <= 2 - alpha / L


def steps_vary(trace):
    return len(trace.grad) > 2 and np.isnan(_fixed_step(trace))
