"""What a trace shows, where no two wrong answers return the same. Kits carry this file."""

import numpy as np
from checks import in_the_set

from grader.api import steps

# The steps of minimize_on

goes_uphill = steps.uphill
steps_too_long = steps.too_long
steps_too_short = steps.too_short
steps_vary = steps.vary
steps_do_not_vary = steps.do_not_vary
ends_on_the_last_iterate = steps.end_on_the_last_iterate
passed_a_better_iterate = steps.pass_a_better_iterate


def steps_are_fine(trace, tuned_step, T):
    """A run that starts at the minimiser shows no step."""
    return len(trace.grad) == 1 or steps.fine(trace, tuned_step, T)


def steps_decay(trace):
    return steps.vary(trace) and steps.shrink(trace)


def stops_early(trace, T):
    return 0 < trace.grad.calls < T - 1 and trace.grad.values[-1].any()


def strays_from_the_set(trace, project):
    return not all(in_the_set(x, project) for x in trace.grad.points)


# Infinities, which one formula returns and another raises


def takes_an_infinite_step(raised, trace, T):
    divides_by_zero = raised.startswith("ZeroDivisionError")
    return T == 0 or divides_by_zero or not np.isfinite(trace.project.points).all()


def overflows(result, raised):
    return raised.startswith("OverflowError") if raised else not np.isfinite(result).all()


def right_for_small_scores(passed, w, X, loss):
    return passed or (loss == "logistic" and np.abs(X @ w).max() > 8)
