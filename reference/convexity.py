"""Three tests of convexity: chords lie above, tangents lie below, the Hessian is PSD."""

from collections.abc import Iterable
from typing import Literal

import numpy as np

from .arrays import Function, Gradient, Hessian, Matrix, Vector
from .derivatives import tangent
from .sampling import TOLERANCE, distinct_pairs, random_pairs, random_points


def chord_gap(f: Function, x: Vector, y: Vector, lam: float) -> float:
    """Return lam f(x) + (1 - lam) f(y) - f(lam x + (1 - lam) y), the chord's height above f.

    Jensen's inequality says that it is nonnegative for convex f and 0 <= lam <= 1.

    >>> chord_gap(lambda x: x @ x, np.array([0.0]), np.array([2.0]), 0.5)
    1.0
    """
    return float(lam * f(x) + (1 - lam) * f(y) - f(lam * x + (1 - lam) * y))


def is_convex(f: Function, lo: Vector, hi: Vector) -> bool:
    """Return whether no sampled chord in the box lies below f.

    Midpoints are enough, because a continuous midpoint-convex function is convex.

    >>> is_convex(lambda x: np.cos(x[0]), np.array([2.0]), np.array([4.0]))
    True
    >>> is_convex(lambda x: x[0] * x[1], -np.ones(2), np.ones(2))
    False
    """
    return all(chord_gap(f, x, y, 0.5) >= -TOLERANCE for x, y in random_pairs(lo, hi))


def chord_test(
    f: Function, xs: Matrix, lams: Iterable[float]
) -> Literal["strict", "convex", "neither"]:
    """Return whether the chords between rows of xs all lie above f, some touch, or one is below.

    Every chord touches f at its ends, so only different points and 0 < lam < 1 count.

    >>> xs = np.array([[-1.0], [1.0], [2.0]])
    >>> [chord_test(lambda x: abs(x[0]) ** p, xs, [0.0, 0.5]) for p in (2, 1, 0.5)]
    ['strict', 'convex', 'neither']
    """
    inside = [lam for lam in lams if 0 < lam < 1]
    lowest = min(chord_gap(f, x, y, lam) for x, y in distinct_pairs(xs) for lam in inside)
    if lowest < -TOLERANCE:
        return "neither"
    return "strict" if lowest > TOLERANCE else "convex"


def first_order_witness(
    f: Function, grad: Gradient, lo: Vector, hi: Vector
) -> tuple[Vector, Vector] | None:
    """Return x and y in the box with f(y) < f(x) + grad(x) . (y - x), or None if none is found.

    >>> print(first_order_witness(lambda x: x @ x, lambda x: 2 * x, -np.ones(2), np.ones(2)))
    None
    """
    for x, y in random_pairs(lo, hi):
        if f(y) < tangent(f, grad, x, y) - TOLERANCE:
            return x, y
    return None


def second_order_witness(hess: Hessian, lo: Vector, hi: Vector) -> tuple[Vector, Vector] | None:
    """Return x in the box and v with v' hess(x) v < 0, or None if none is found.

    >>> x, v = second_order_witness(lambda x: np.diag([2.0, -1.0]), -np.ones(2), np.ones(2))
    >>> np.abs(v).tolist()
    [0.0, 1.0]
    """
    for x in random_points(lo, hi):
        v = negative_direction(hess(x))
        if v is not None:
            return x, v
    return None


def is_psd(H: Matrix) -> bool:
    """Return whether v'Hv >= 0 for every v, where H is symmetric.

    >>> is_psd(np.array([[1.0, 1.0], [1.0, 1.0]])), is_psd(np.array([[1.0, 2.0], [2.0, 1.0]]))
    (True, False)
    """
    return negative_direction(H) is None


def negative_direction(H: Matrix) -> Vector | None:
    """Return the unit v minimising v'Hv, for symmetric H, or None if the minimum is nonnegative.

    The minimum is the smallest eigenvalue. A zero one is computed as a tiny number of either sign.
    """
    eigenvalues, eigenvectors = np.linalg.eigh(H)
    return eigenvectors[:, 0] if eigenvalues[0] < -TOLERANCE else None
