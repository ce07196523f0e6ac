"""The points at which an inequality is tried, and the rounding that it is allowed.

Sampling can refute an inequality but never prove it. One that fails on 5% of a box
survives all the draws with probability 0.95^500, which is under 1e-11.
"""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from .arrays import Matrix, Vector

DRAWS = 500
# An affine function meets the convexity inequalities with equality, so rounding alone
# would break them.
TOLERANCE = 1e-8


def random_points(lo: Vector, hi: Vector, count: int = DRAWS) -> Matrix:
    """Return uniform points of the box lo <= x <= hi, a row each, the same on every call."""
    return np.random.default_rng(0).uniform(lo, hi, size=(count, len(lo)))


def random_pairs(lo: Vector, hi: Vector) -> Iterator[tuple[Vector, Vector]]:
    """Yield independent uniform pairs of points of the box."""
    points = random_points(lo, hi, 2 * DRAWS)
    return zip(points[:DRAWS], points[DRAWS:], strict=True)


def distinct_pairs(xs: Matrix) -> Iterator[tuple[Vector, Vector]]:
    """Yield every ordered pair of different points among the rows of xs.

    >>> [(x.item(), y.item()) for x, y in distinct_pairs(np.array([[1.0], [2.0], [1.0]]))]
    [(1.0, 2.0), (2.0, 1.0)]
    """
    return permutations(np.unique(xs, axis=0), 2)
