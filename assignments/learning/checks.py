"""Verdicts that take more than one comparison. Students' kits carry this file."""

import numpy as np

from grader.api import Wrong, close, show


def in_the_set(x, project):
    # A quotient, so that a point whose norm overflows gives nan and is outside.
    return np.linalg.norm(x - project(x)) / max(1, np.linalg.norm(x)) <= 1e-9


def feasible(result, project):
    if not in_the_set(result, project):
        raise Wrong(
            "your point is outside the set",
            yours=result,
            nearest_in_the_set=project(result),
            distance=np.linalg.norm(result - project(result)),
        )


def stops_on_time(result, expected, grad, tol):
    (x, t), (right_x, right_t) = result, expected
    if x.shape != right_x.shape:
        headline = f"your point has shape {x.shape}, not {right_x.shape}"
        raise Wrong(headline, yours=x).of_kind("shape")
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
