"""How steep and how curved a function is: Lipschitz, smooth and strongly convex."""

from collections.abc import Callable

import numpy as np

from .arrays import Function, Gradient, Hessian, Matrix, Vector, norm
from .derivatives import tangent
from .sampling import TOLERANCE, distinct_pairs, random_pairs


def steepest_slope(f: Function, xs: Matrix, p: float) -> float:
    """Return the largest |f(x) - f(y)| / ||x - y||_p over different rows x and y of xs.

    >>> [steepest_slope(np.sum, np.array([[0.0, 0.0], [1.0, 1.0]]), p) for p in (1, np.inf)]
    [1.0, 2.0]
    """
    return float(max(abs(f(x) - f(y)) / norm(x - y, p) for x, y in distinct_pairs(xs)))


def is_lipschitz(f: Callable[[Vector], float | Vector], L: float, lo: Vector, hi: Vector) -> bool:
    """Return whether ||f(x) - f(y)|| <= L ||x - y|| for every sampled pair in the box.

    >>> [is_lipschitz(lambda x: x @ x, 3.0, np.zeros(1), np.array([hi])) for hi in (1.0, 9.0)]
    [True, False]
    """
    return all(
        norm(np.atleast_1d(f(x) - f(y))) <= L * norm(x - y) + TOLERANCE
        for x, y in random_pairs(lo, hi)
    )


def is_smooth(grad: Gradient, L: float, lo: Vector, hi: Vector) -> bool:
    """Return whether the gradient is L-Lipschitz on the box.

    This limits downward curvature as well as upward:

    >>> is_smooth(lambda x: -2 * x, 1.0, -np.ones(1), np.ones(1))
    False
    """
    return is_lipschitz(grad, L, lo, hi)


def is_strongly_convex(f: Function, grad: Gradient, alpha: float, lo: Vector, hi: Vector) -> bool:
    """Return whether f(y) >= f(x) + grad(x) . (y - x) + alpha ||y - x||^2 / 2 on sampled pairs.

    >>> box = -np.ones(1), np.ones(1)
    >>> [is_strongly_convex(lambda x: x @ x, lambda x: 2 * x, alpha, *box) for alpha in (2, 3)]
    [True, False]
    """
    return all(f(y) >= _parabola(f, grad, x, y, alpha) - TOLERANCE for x, y in random_pairs(lo, hi))


def quadratic_bounds(
    f: Function, grad: Gradient, x: Vector, y: Vector, alpha: float, L: float
) -> tuple[float, float]:
    """Return f(x) + grad(x) . (y - x) + c ||y - x||^2 / 2 for c = alpha and for c = L.

    If f is alpha-strongly convex and L-smooth, f(y) lies between the two.

    >>> quadratic_bounds(lambda x: x @ x, lambda x: 2 * x, np.zeros(1), np.ones(1), 1.0, 4.0)
    (0.5, 2.0)
    """
    return _parabola(f, grad, x, y, alpha), _parabola(f, grad, x, y, L)


def hessian_constants(hess: Hessian, xs: Matrix) -> tuple[float, float]:
    """Return the smallest eigenvalue, and the largest in size, of hess(x) over the rows of xs.

    >>> hessian_constants(lambda x: np.diag([-3.0, 2.0]), np.zeros((1, 2)))
    (-3.0, 3.0)
    """
    return _extreme_curvatures(np.array([hess(x) for x in xs]))


def quadratic_constants(H: Matrix, R: float) -> tuple[float, float, float]:
    """Return the sharp strong convexity, smoothness and Lipschitz constants of x'Hx on ||x|| <= R.

    H is symmetric PSD. The Hessian is 2H, not H, and the gradient 2Hx is longest on the boundary.

    >>> quadratic_constants(np.diag([1.0, 3.0]), 10.0)
    (2.0, 6.0, 60.0)
    """
    alpha, L = _extreme_curvatures(2 * H)
    return max(0.0, alpha), L, L * R


def _parabola(f: Function, grad: Gradient, x: Vector, y: Vector, curvature: float) -> float:
    return tangent(f, grad, x, y) + curvature * norm(y - x) ** 2 / 2


def _extreme_curvatures(hessians: Matrix) -> tuple[float, float]:
    eigenvalues = np.linalg.eigvalsh(hessians)
    return float(eigenvalues.min()), float(np.abs(eigenvalues).max())
