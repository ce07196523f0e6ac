"""Verdicts that take more than one comparison. Students' kits carry this file."""

import numpy as np

from grader.api import Wrong, close, show


def _require_shape(point, x0):
    if point.shape != x0.shape:
        headline = f"your point has shape {point.shape}, not {x0.shape}"
        raise Wrong(headline, yours=point).of_kind("shape")


def in_the_set(x, project):
    # A quotient, so that a point whose norm overflows gives nan and is outside.
    return np.linalg.norm(x - project(x)) / max(1, np.linalg.norm(x)) <= 1e-9


def feasible_and_near_least(result, f, project, x0, D, L, T, f_star):
    _require_shape(result, x0)
    if not in_the_set(result, project):
        raise Wrong(
            "your point is outside the set",
            yours=result,
            nearest_in_the_set=project(result),
            distance=np.linalg.norm(result - project(result)),
        )
    error, bound = f(result) - f_star, L * D / np.sqrt(T)
    if not error <= bound * (1 + 1e-6):
        raise Wrong(
            "your answer misses the bound",
            yours=result,
            error=f"f(yours) - {show(f_star)} = {show(error, 8)}",
            bound=f"L * D / sqrt(T) = {show(bound, 8)}",
        )


def stops_on_time(result, expected, grad, tol):
    (x, t), (right_x, right_t) = result, expected
    _require_shape(x, right_x)
    if t != right_t:
        size = np.linalg.norm(grad(right_x))
        reason = "is the first within tol" if size <= tol else "is above tol, but no steps are left"
        raise Wrong(
            f"you stop at t = {show(t)}, and should stop at t = {right_t}",
            yours=show(result),
            expected=show(expected),
            because=f"At t = {right_t} the gradient's norm, {show(size)}, {reason}.",
        )
    if not close(x, right_x, rtol=1e-7, atol=1e-7):
        raise Wrong(
            f"t = {t} is right, but your point is not x_{t}",
            yours=show(x, 10),
            expected=show(right_x, 10),
        )
