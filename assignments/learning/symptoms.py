"""What a result or a trace shows about the method that left it. Students' kits carry this file."""

import numpy as np
from checks import in_the_set

from grader.api import close, steps

goes_uphill = steps.uphill
steps_too_long = steps.too_long
steps_too_short = steps.too_short
steps_fine = steps.fine
steps_vary = steps.vary
steps_do_not_vary = steps.do_not_vary
ends_on_the_last_iterate = steps.end_on_the_last_iterate
passed_a_better_iterate = steps.pass_a_better_iterate


def outside_the_set(result, project):
    return not in_the_set(result, project)


def strays_from_the_set(trace, project):
    return not all(in_the_set(x, project) for x in trace.grad.points)


def steps_decay(trace):
    return steps.vary(trace) and steps.shrink(trace)


def _follows(ratios):
    """A symptom: where no projection interferes, step t is ratios(t) times the right one.

    The comparison is up to a positive factor, which is a separate mistake.
    """

    def symptom(result, expected, grad, family, passed):
        if family != "roomy":
            return True
        t = np.arange(1, len(expected))
        factors = _step_sizes(result, grad) / _step_sizes(expected, grad) / ratios(t)
        return not passed and close(factors / abs(factors[0]), np.ones(len(t)), rtol=1e-5)

    return symptom


def _step_sizes(path, grad):
    gradients = np.array([grad(x) for x in path[:-1]])
    return -(np.diff(path, axis=0) * gradients).sum(axis=1) / (gradients**2).sum(axis=1)


steps_are_equal = _follows(np.sqrt)
steps_shrink_too_fast = _follows(lambda t: 1 / np.sqrt(t))
steps_count_from_two = _follows(lambda t: np.sqrt(t / (t + 1)))
steps_climb = _follows(lambda t: -1)
steps_in_proportion = _follows(lambda t: 1)


def leaves_the_set(result, project):
    return np.isfinite(result).all() and not all(in_the_set(x, project) for x in result)


def _stops_by(sizes, result, tol, max_steps):
    """Whether the run ended at the first of ``sizes`` that is within tol, or at the limit."""
    return (sizes[:-1] > tol).all() and (result[1] == max_steps or sizes[-1] <= tol)


def tests_the_squared_norm(result, trace, tol, max_steps):
    return _stops_by((trace.grad.values**2).sum(axis=1), result, tol, max_steps)


def tests_the_step_length(result, trace, eta, tol, max_steps):
    return _stops_by(eta * np.linalg.norm(trace.grad.values, axis=1), result, tol, max_steps)


def tests_each_entry(result, trace, tol, max_steps):
    return _stops_by(np.abs(trace.grad.values).max(axis=1), result, tol, max_steps)


def tests_the_sum_of_entries(result, trace, tol, max_steps):
    return _stops_by(np.abs(trace.grad.values).sum(axis=1), result, tol, max_steps)


def _rows(X):
    return sorted(np.atleast_2d(X).tolist())


def asks_about_all_rows(trace, X):
    return all(close(_rows(rows), _rows(X)) for _, rows, _ in trace.grad.points)


def asks_about_single_rows(trace):
    return all(len(_rows(rows)) == 1 for _, rows, _ in trace.grad.points)


def asks_about_other_rows(trace, X, batches):
    """Whether the first rows that grad was given are from outside the first batch."""
    return any(row not in _rows(X[batches[0]]) for row in _rows(trace.grad.points[0][1]))


def drops_repeats(trace, batches):
    return len(_rows(trace.grad.points[0][1])) == len(set(batches[0])) < len(batches[0])
