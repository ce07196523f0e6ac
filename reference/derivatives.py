"""Derivatives from function values, and the tangent that a gradient defines."""

from collections.abc import Callable

import numpy as np

from .arrays import Function, Gradient, Matrix, Vector


def numerical_gradient(f: Function, x: Vector) -> Vector:
    """Return the vector of (f(x + h e_i) - f(x - h e_i)) / (2h).

    Truncation costs about h^2 and rounding 1e-16 / h, which balance near h = 1e-5.

    >>> numerical_gradient(lambda x: x @ x, np.array([1.0, -3.0])).round(6).tolist()
    [2.0, -6.0]
    """
    return _central_differences(f, x, h=1e-5)


def numerical_hessian(f: Function, x: Vector) -> Matrix:
    """Return the central differences of the central differences of f.

    Rounding now costs 1e-16 / h^2, so h is larger than for the gradient.

    >>> numerical_hessian(lambda x: x[0] * x[1], np.zeros(2)).round(6).tolist()
    [[0.0, 1.0], [1.0, 0.0]]
    """
    h = 1e-4
    return _central_differences(lambda y: _central_differences(f, y, h), x, h)


def tangent(f: Function, grad: Gradient, w: Vector, u: Vector) -> float:
    """Return f(w) + grad(w) . (u - w), the height at u of the tangent at w.

    >>> tangent(lambda x: x @ x, lambda x: 2 * x, np.array([1.0]), np.array([3.0]))
    5.0
    """
    return float(f(w) + grad(w) @ (u - w))


def _central_differences(f: Callable[[Vector], float | Vector], x: Vector, h: float) -> Vector:
    return np.array([(f(x + step) - f(x - step)) / (2 * h) for step in h * np.eye(len(x))])
