"""Names for the arrays and callables that the library passes around."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]  # shape (d,)
Matrix = NDArray[np.float64]  # shape (n, d)
Trajectory = NDArray[np.float64]  # one iterate a row, the start first

Function = Callable[[Vector], float]
Gradient = Callable[[Vector], Vector]  # at a kink, any subgradient
Hessian = Callable[[Vector], Matrix]
Projection = Callable[[Vector], Vector]


def norm(v: Vector, p: float = 2) -> float:
    """Return ||v||_p.

    >>> norm(np.array([3.0, -4.0])), norm(np.array([3.0, -4.0]), np.inf)
    (5.0, 4.0)
    """
    return float(np.linalg.norm(v, p))
