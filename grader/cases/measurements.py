"""Measurements that ``require`` and ``where`` can use to check what a case promises.

Several of them amount to an answer, so none of this goes into a kit.
"""

import itertools
from collections.abc import Callable
from fractions import Fraction

import numpy as np

from grader.problems.oracle import Oracle
from grader.problems.plain import Array

# An inequality is clearly broken where it fails by this share of the function's size.
CLEAR_MARGIN = 1e-3


def exactly_psd(H: Array) -> bool:
    """Symmetric elimination in rational arithmetic, so that no rounding is involved."""
    rows = [[Fraction(entry) for entry in row] for row in H.tolist()]
    while rows:
        (pivot, *first), *rest = rows
        if pivot < 0 or (pivot == 0 and any(first)):
            return False
        rows = [
            [
                entry - row[0] * above / (pivot or 1)
                for entry, above in zip(row[1:], first, strict=True)
            ]
            for row in rest
        ]
    return bool(np.array_equal(H, H.T))


def clearly_not_psd(H: Array) -> bool:
    eigenvalues = np.linalg.eigvalsh(H)
    return bool(eigenvalues[0] <= -CLEAR_MARGIN * max(1, np.abs(eigenvalues).max()))


def uniform_points(lo: Array, hi: Array, count: int, seed: int = 0) -> Array:
    return np.random.default_rng(seed).uniform(lo, hi, (count, len(lo)))


def values_at(f: Oracle, points: Array) -> Array:
    """Return the oracle's value at each row."""
    return np.array(list(map(f.function, points.tolist() if f.scalar else points)), float)


def size_on_box(f: Oracle, lo: Array, hi: Array) -> float:
    """max(1, the largest |f| seen at the corners and at 1,000 other points); nan if f is."""
    corners = list(itertools.product(*zip(lo, hi, strict=True)))
    values = values_at(f, np.vstack([corners, uniform_points(lo, hi, 1000)]))
    return float(np.linalg.norm(values.reshape(len(values), -1), axis=1).max(initial=1))


def chord_gaps(f: Oracle, lo: Array, hi: Array, count: int = 2000) -> Array:
    """How far f lies above random chords: a row for uniform weights, and one for midpoints."""
    x, y = uniform_points(lo, hi, count, 1), uniform_points(lo, hi, count, 2)
    fx, fy = values_at(f, x), values_at(f, y)
    weights = [np.random.default_rng(3).random(count), np.full(count, 0.5)]
    return np.array(
        [values_at(f, y + w[:, None] * (x - y)) - (w * fx + (1 - w) * fy) for w in weights]
    )


def violation_rate(f: Oracle, lo: Array, hi: Array) -> float:
    """The share of chords that clearly break Jensen's inequality, for the less lucky weights.

    Near 5%, its standard error is 0.2%.
    """
    broken = chord_gaps(f, lo, hi, 12_000) > CLEAR_MARGIN * size_on_box(f, lo, hi)
    return float(broken.mean(axis=1).min())


def stable_run(step: Callable[[Array, int], Array], x0: Array, T: int) -> bool:
    """Whether x_t = step(x_{t-1}, t) stays below 1e6, and a nudge of 1e-12 stays below 1e-9."""
    path = [np.array(x0, float)]
    for t in range(1, T + 1):
        path.append(step(path[-1], t))
    if not np.abs(path).max() < 1e6:
        return False
    direction = np.random.default_rng(0).choice([-1e-12, 1e-12], len(x0))
    for start, sign in itertools.product({0, T // 3, 2 * T // 3}, (1, -1)):
        x = path[start] + sign * direction
        for t in range(start + 1, T + 1):
            x = step(x, t)
            if not np.abs(x - path[t]).max() < 1e-9:
                return False
    return True


PROMISES: dict[str, Callable[..., object]] = {
    function.__name__: function
    for function in (
        exactly_psd,
        clearly_not_psd,
        size_on_box,
        chord_gaps,
        violation_rate,
        stable_run,
    )
}
