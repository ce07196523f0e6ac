"""Measure that no case is a close call. This file stays with the staff."""

import itertools

import numpy as np
from numpy.linalg import norm

from grader.authoring.promises import CLEAR_MARGIN, size_on_box, uniform_points, values_at

# The handout says 5%. With this many pairs, the extra point is three standard errors.
_PAIRS, _LEAST_SHARE = 6000, 0.06
_ROUNDING, _LOOSEST_TOLERANCE = 1e-11, 1e-4


def _pairs(lo, hi, answer):
    """Uniform pairs. For a True case, half are close together, where constants are sharpest."""
    if not answer:
        return uniform_points(lo, hi, _PAIRS, 1), uniform_points(lo, hi, _PAIRS, 2)
    x, y = (uniform_points(lo - 1e-6, hi + 1e-6, 1000, seed) for seed in (1, 2))
    y[::2] += 0.99 * (x - y)[::2]
    return x, y


def _often(*broken):
    return all(form.mean() >= _LEAST_SHARE for form in broken)


def _changes_clearly(changing, L, lo, hi, answer):
    x, y = _pairs(lo, hi, answer)
    moves = (values_at(changing, y) - values_at(changing, x)).reshape(len(x), -1)
    change, distance = norm(moves, axis=1), norm(y - x, axis=1)
    if answer:
        return (change - 0.99 * L * distance).max() < _ROUNDING
    allowed = 1.01 * L * distance
    forms = [
        change - allowed > CLEAR_MARGIN * size_on_box(changing, lo, hi),
        # Equivalent forms are not promised, but whoever uses one is right and must pass.
        change**2 - allowed**2 > _LOOSEST_TOLERANCE,
    ]
    if changing.shape:
        along = np.abs((moves * (y - x)).sum(axis=1))
        forms.append(along - allowed * distance > _LOOSEST_TOLERANCE)
    return _often(*forms)


def clear_lipschitz_case(f, L, lo, hi, answer):
    return _changes_clearly(f, L, lo, hi, answer)


def clear_smoothness_case(grad, L, lo, hi, answer):
    return _changes_clearly(grad, L, lo, hi, answer)


def clear_strong_convexity_case(f, grad, alpha, lo, hi, answer):
    """By tangents, by gradients and by chords, both with uniform weights and with midpoints."""
    x, y = _pairs(lo, hi, answer)
    fx, fy, gx, gy = (values_at(h, points) for h in (f, grad) for points in (x, y))
    owed = (1.01 if answer else 0.99) * alpha * norm(y - x, axis=1) ** 2
    gaps = [
        fx + (gx * (y - x)).sum(axis=1) + owed / 2 - fy,
        owed - ((gy - gx) * (y - x)).sum(axis=1),
    ]
    for w in (np.random.default_rng(3).random(len(x)), np.full(len(x), 0.5)):
        between = values_at(f, y + w[:, None] * (x - y))
        gaps.append(between + w * (1 - w) * owed / 2 - (w * fx + (1 - w) * fy))
    if answer:
        return np.max(gaps) < _ROUNDING
    size = size_on_box(f, lo, hi)
    # A tolerance may be relative to f - alpha |x|^2 / 2, which can be far larger than f.
    shifted = size + alpha * norm(np.maximum(-lo, hi)) ** 2 / 2
    margin = max(CLEAR_MARGIN * size, _LOOSEST_TOLERANCE * (1 + shifted))
    return _often(*(gap > margin for gap in gaps))


def separate_rows(xs):
    distances = [np.abs(x - y).max() for x, y in itertools.combinations(xs, 2)]
    return any(distances) and all(apart == 0 or apart >= 0.01 for apart in distances)


def eigenvalues_differ(H):
    """No eigenvalue is repeated unless the matrix is diagonal.

    np.linalg.eigvals can turn a repeated one into a complex pair, and using it is no mistake.
    """
    return (np.diff(np.linalg.eigvalsh(H)) > 1e-6).all() or (np.diag(np.diag(H)) == H).all()


def curvatures_differ(hess, xs):
    return all(eigenvalues_differ(hess(x)) for x in xs)


def strongly_convex_and_smooth(grad, x0, alpha, L, x_star):
    """One inequality holds for all pairs exactly when f is both. Try it near x* and far off."""
    rng = np.random.default_rng(0)
    reach = norm(x0 - x_star) * 10 ** rng.uniform(-4, 1, (2, 100, 1))
    x, y = x_star + reach * rng.normal(size=(2, 100, len(x0)))
    step, change = y - x, values_at(grad, y) - values_at(grad, x)
    product = ((change - alpha * step) * (L * step - change)).sum(axis=1)
    return not grad(x_star).any() and (product >= -1e-9 * (L * norm(step, axis=1)) ** 2).all()
