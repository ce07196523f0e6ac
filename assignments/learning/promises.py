"""Measure what the handout promises of each case. Staff only: some of this is an answer."""

import numpy as np

from grader.authoring.promises import stable_run
from reference.rates import decaying_step

_ROUNDING = 1e-9


def _steady(step, x0, T):
    """A stable run with no iterate on a kink, where two right answers could part ways.

    A projection can wipe out an earlier nudge, so every iterate gets one of its own.
    """
    nudge = 1e-12 * np.random.default_rng(0).uniform(0.5, 1, len(x0))
    x = x0
    for t in range(1, T + 1):
        if not np.abs(step(x + nudge, t) - step(x - nudge, t)).max() < 1e-10:
            return False
        x = step(x, t)
    return stable_run(step, x0, T)


def _points_of_the_set(project, x0, D):
    rng = np.random.default_rng(0)
    offsets = D * rng.normal(size=(40, len(x0))) * np.geomspace(0.01, 10, 40)[:, None]
    return np.array([project(x0 + offset) for offset in offsets])


def set_and_constants(grad, project, x0, D, L):
    """x0 is in the set, and a sample of the set respects D and L."""
    points = _points_of_the_set(project, x0, D)
    return (
        np.linalg.norm(project(x0) - x0) <= 1e-12 * max(1, np.linalg.norm(x0))
        and np.linalg.norm(points[:, None] - points, axis=2).max() <= D * (1 + _ROUNDING)
        and max(np.linalg.norm(grad(point)) for point in points) <= L * (1 + _ROUNDING)
    )


def least_on_the_set(f, project, x_star, f_star, D, L):
    least = min(map(f, _points_of_the_set(project, x_star, D)))
    attained = abs(f(project(x_star)) - f_star) <= _ROUNDING * L * D
    return attained and least >= f_star - _ROUNDING * L * D


def steady_decay(grad, project, x0, D, L, T):
    return _steady(lambda x, t: project(x - decaying_step(D, L, t) * grad(x)), x0, T)


def clear_stop(reference, grad, x0, eta, tol, max_steps):
    """Up to the stop, the run is steady and no gradient's norm is within 0.1% of tol."""
    _, stop = reference(grad, x0, eta, tol, max_steps)
    stops = {reference(grad, x0, eta, tol * share, stop + 1)[1] for share in (0.999, 1.001)}
    return len(stops) == 1 and _steady(lambda x, t: x - eta * grad(x), x0, stop + 1)


def steady_batches(reference, grad, w0, X, y, batches, eta):
    def step(w, t):
        return reference(grad, w, X, y, [batches[t - 1]], eta)[-1]

    return _steady(step, w0, len(batches))


def clear_scores(w, X, loss):
    """A score that decides a prediction is clearly not zero, or is zero with no rounding."""
    is_whole = (X.round() == X).all() and (w == w.round()).all()
    return loss != "zero_one" or is_whole or np.abs(X @ w).min() >= 1e-3


def no_row_repeats(batches):
    return all(len(set(batch)) == len(batch) for batch in batches)
