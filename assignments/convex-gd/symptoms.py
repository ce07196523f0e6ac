"""What a trace shows about the method that left it. Students' kits carry this file."""

import numpy as np

from grader.api import close, steps

goes_uphill = steps.uphill
steps_too_long = steps.too_long
steps_too_short = steps.too_short
steps_fine = steps.fine
steps_vary = steps.vary
steps_shrink = steps.shrink
ends_on_the_last_iterate = steps.end_on_the_last_iterate
passed_a_better_iterate = steps.pass_a_better_iterate


# For hints/is_convex.yaml


def left_the_box(trace, lo, hi):
    points = trace.f.points
    return ((points < lo - 1e-5) | (points > hi + 1e-5)).any()


def accepts_domes_and_rejects_bowls(result, family):
    if family == "concave":
        return result
    return family not in ("smooth", "kinked") or not result


def only_corners(trace, lo, hi):
    shares = (trace.f.points - lo) / (hi - lo)
    return len(shares) > 0 and close(2 * shares, np.round(2 * shares), atol=1e-9)


def on_one_line(trace, lo):
    points = trace.f.points
    flat = np.linalg.matrix_rank(points - points[0], tol=1e-6) == 1
    return len(lo) > 1 and len(points) > 6 and flat


def missed_part_of_the_box(trace, lo, hi):
    return len(trace.f) > 200 and (np.ptp(trace.f.points, axis=0) < 0.7 * (hi - lo)).any()


def mirrored_in_the_centre(trace, lo, hi):
    shares = (trace.f.points - lo) / (hi - lo)
    return close(np.sort(shares, axis=0), np.sort(1 - shares, axis=0), atol=1e-9)


def passed_a_saddle_along_the_axes(result, trace, family):
    """The points of a chord along an axis share their other coordinates."""
    points = trace.f.points.round(9)
    return result and family == "saddle" and len(np.unique(points)) < 0.8 * points.size


# For hints/gd.yaml


def stands_still_where_it_first_goes_wrong(result, expected):
    first = np.flatnonzero(np.abs(result - expected).max(axis=1) > 1e-9)[0]
    return first > 0 and (result[first] == result[first - 1]).all()


def passes_or_stands_still(result, expected, passed):
    return passed or stands_still_where_it_first_goes_wrong(result, expected)


# For hints/minimize.yaml


def takes_all_steps(trace, T):
    """Or stops where the gradient is zero."""
    return trace.grad.calls >= T - 1 or not trace.grad.values[-1].any()


def takes_all_steps_alike(trace, T):
    return takes_all_steps(trace, T) and steps.do_not_vary(trace)


def steps_have_the_right_size(trace, tuned_step, T):
    """The best step for T + 1 points counts too."""
    return len(trace.grad) < 2 or close(steps.fixed_size(trace) / tuned_step, 1, rtol=0.6 / T)


def takes_the_right_steps(trace, tuned_step, T):
    stays = len(trace.grad) < 2 and trace.grad.values[0].any()
    is_whole = takes_all_steps(trace, T) and not stays
    return is_whole and steps_have_the_right_size(trace, tuned_step, T)


def ends_on_an_iterate_of_the_right_steps(result, trace, tuned_step, T):
    return takes_the_right_steps(trace, tuned_step, T) and steps.end_on_an_iterate(result, trace)


def first_step_is_infinite(trace):
    return trace.grad.values[0].any() and not np.isfinite(trace.grad.points[1]).any()


def step_ignores_b_and_l(trace, T):
    known = [1 / np.sqrt(T), 1 / T, 1, 0.1, 0.01, 0.001]
    return len(trace.grad) < 2 or any(close(steps.fixed_size(trace), s, rtol=1e-4) for s in known)


def step_is_one_over_l(trace, L):
    return len(trace.grad) < 2 or close(steps.fixed_size(trace) * L, 1, rtol=1e-4)


def step_lacks_the_root(trace, B, L, T):
    return len(trace.grad) < 2 or close(steps.fixed_size(trace) * L * T, B, rtol=1e-4)
