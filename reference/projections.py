"""The nearest point of a closed convex set, in the Euclidean norm."""

import numpy as np

from .arrays import Vector, norm


def project_box(x: Vector, lo: Vector, hi: Vector) -> Vector:
    """Return the z minimising ||z - x|| subject to lo <= z <= hi.

    >>> project_box(np.array([-2.0, 0.5, 3.0]), np.zeros(3), np.ones(3)).tolist()
    [0.0, 0.5, 1.0]
    """
    return np.clip(x, lo, hi)


def project_ball(x: Vector, center: Vector, r: float) -> Vector:
    """Return the z minimising ||z - x|| subject to ||z - center|| <= r, where r > 0.

    >>> project_ball(np.array([7.0, 9.0]), np.ones(2), r=5.0).tolist()
    [4.0, 5.0]
    """
    distance = norm(x - center)
    return x.copy() if distance <= r else center + (x - center) * (r / distance)


def project_simplex(x: Vector) -> Vector:
    """Return the z minimising ||z - x|| subject to z >= 0 and sum(z) = 1.

    It is max(x - shift, 0) for one number. The k largest entries, shifted, sum to at most 1,
    and to exactly 1 when they are the positive ones: so shift = max_k (their sum - 1) / k.

    >>> project_simplex(np.array([1.0, -3.0, 1.5])).tolist()
    [0.25, 0.0, 0.75]
    """
    sums_of_largest = np.cumsum(np.sort(x)[::-1])
    shift = float(np.max((sums_of_largest - 1) / np.arange(1, len(x) + 1)))
    return np.maximum(x - shift, 0.0)
