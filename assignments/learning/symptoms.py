"""What a result or a trace shows about the method that left it. Students' kits carry this file."""

import numpy as np
from checks import in_the_set

from grader.api import close


def outside_the_set(result, project):
    return not in_the_set(result, project)


def strays_from_the_set(trace, project):
    return not all(in_the_set(x, project) for x in trace.grad.points)


def _step(trace):
    """How many gradients long the first move was, before it was projected."""
    start, gradient = trace.grad.points[0], trace.grad.values[0]
    moves = trace.project.points - start
    move = next(m for m in moves if np.linalg.norm(m) > 1e-11 * np.linalg.norm(start))
    return -(move @ gradient) / (gradient @ gradient)


def goes_uphill(trace):
    return _step(trace) < 0


def steps_vary(trace):
    step, asked = _step(trace), trace.project.points
    aims = trace.grad.points[:-1] - step * trace.grad.values[:-1]
    near = 1e-4 * abs(step) * np.linalg.norm(trace.grad.values[0])
    return any(np.abs(asked - aim).max(axis=1).min() > near for aim in aims)


def _stride(trace, tuned_step):
    """A fixed step as a share of the best one; else nan."""
    return np.nan if steps_vary(trace) else _step(trace) / tuned_step


def steps_too_long(trace, tuned_step):
    return _stride(trace, tuned_step) > 1.02


def steps_too_short(trace, tuned_step, T):
    return 0 < _stride(trace, tuned_step) < 0.98 * np.sqrt(T / (T + 1))


def steps_fine(trace, tuned_step, T):
    return close(_stride(trace, tuned_step), 1, rtol=1e-4) and trace.grad.calls >= T - 1


def ends_on_an_iterate(result, trace, x0, D):
    visited = np.vstack([x0, trace.grad.points, trace.project.values])
    return np.abs(visited - result).max(axis=1).min() < 1e-7 * D


def passed_a_better_iterate(result, trace, f, D, L):
    best = min(map(f, trace.grad.points))
    last = close(result, trace.project.values[-1]) or close(result, trace.grad.points[-1])
    return last and f(result) > best + 1e-6 * L * D and not steps_vary(trace)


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
