"""Measure that no case is a close call. This file stays with the staff."""

import itertools

import numpy as np

from grader.authoring.promises import (
    CLEAR_MARGIN,
    clearly_not_psd,
    exactly_psd,
    size_on_box,
    uniform_points,
    values_at,
)

ROUNDING = 1e-11
# 5% is promised. With these draws, the margin is over three standard errors.
_DRAWS, _LEAST_RATE = 6000, 0.06


def chords(f, xs, lams):
    """Yield each chord that counts, as its height above f, its ends and its weight."""
    for (x, y), lam in itertools.product(itertools.permutations(xs, 2), lams):
        if 0 < lam < 1 and (x != y).any():
            yield lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y), x, y, lam


def gaps_are_clear(f, xs, lams):
    gaps = [abs(gap) for gap, *_ in chords(f, xs, lams)]
    margin = CLEAR_MARGIN * max(1, *(abs(f(x)) for x in xs))
    return bool(gaps) and all(gap < ROUNDING or gap >= margin for gap in gaps)


def _is_common(rate_among):
    """A rate that is plainly high needs few draws."""
    return rate_among(400) > 0.2 or rate_among(_DRAWS) >= _LEAST_RATE


def tangents_are_clear(f, grad, lo, hi, convex):
    def excess(count):
        x, y = uniform_points(lo, hi, count, 1), uniform_points(lo, hi, count, 2)
        return values_at(f, x) + (values_at(grad, x) * (y - x)).sum(axis=1) - values_at(f, y)

    if convex:
        return excess(400).max() < ROUNDING
    margin = CLEAR_MARGIN * size_on_box(f, lo, hi)
    return _is_common(lambda count: (excess(count) > margin).mean())


def hessians_are_clear(hess, lo, hi, convex):
    def eigenvalues(count):
        return np.linalg.eigvalsh(values_at(hess, uniform_points(lo, hi, count)))

    if convex:
        return eigenvalues(400).min() >= -ROUNDING
    margin = CLEAR_MARGIN * max(1, np.abs(eigenvalues(400)).max())
    return _is_common(lambda count: (eigenvalues(count)[:, 0] <= -margin).mean())


def _behind_the_leader(values):
    """How far each value trails the largest, in units of a clear margin."""
    return (values.max() - values) / (CLEAR_MARGIN * max(1, abs(values.max())))


def sums_tie_or_trail(sums):
    behind = _behind_the_leader(sums)
    return ((behind == 0) | (behind >= 1)).all()


def one_piece_leads(slopes, offsets, g, A, x):
    return (_behind_the_leader(slopes * g(A @ x) + offsets) < 1).sum() == 1


def both_matrices_are_clear(Q, k, reference):
    """Students may test either Q or the S that they computed."""
    S, convex = reference(Q, k)
    if convex:
        return exactly_psd(Q) and np.linalg.eigvalsh(S)[0] > -ROUNDING / 10
    return clearly_not_psd(Q) and clearly_not_psd(S)
