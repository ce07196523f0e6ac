"""The sentence that a failure shows beside each case. They are worked out when it is locked."""

import numpy as np
from promises import ROUNDING, chords

from grader.api import show
from grader.authoring.promises import uniform_points, values_at


def lowest_chord(f, xs, lams):
    found = list(chords(f, xs, lams))
    if not found:
        return ""  # The promises leave such a draw out.
    gap, x, y, lam = min(found, key=lambda chord: chord[0])
    if abs(gap) < ROUNDING:
        place = "touches f"
    else:
        place = f"is {abs(gap):.4g} {'above' if gap > 0 else 'below'} f"
    return f"The lowest chord {place}: x = {show(x)}, y = {show(y)}, lambda = {lam:g}."


def _short_points(lo, hi):
    return uniform_points(lo, hi, 120).round(3).clip(lo, hi)


def highest_tangent(f, grad, lo, hi, convex):
    if convex:
        return "f is convex on the box, so no tangent rises above it there."
    points = _short_points(lo, hi)
    values, slopes = values_at(f, points), values_at(grad, points)
    tangents = values[:, None] + ((points - points[:, None]) * slopes[:, None]).sum(axis=2)
    i, j = np.unravel_index(np.argmax(tangents - values), tangents.shape)
    return (
        f"At y = {show(points[j])}, f is {values[j]:.6g}, below the "
        f"{tangents[i, j]:.6g} of the tangent at x = {show(points[i])}."
    )


def least_curvature(hess, lo, hi, convex):
    if convex:
        return "hess(x) is positive semidefinite all over the box."
    points = _short_points(lo, hi)
    eigenvalues, eigenvectors = np.linalg.eigh(values_at(hess, points))
    lowest = eigenvalues[:, 0].argmin()
    x, v = points[lowest], eigenvectors[lowest, :, 0].round(3) + 0.0
    return f"x = {show(x)} and v = {show(v)} give v' hess(x) v = {v @ hess(x) @ v:.4g}."


def leading_piece(slopes, offsets, g, A, x):
    leader = np.argmax(slopes * g(A @ x) + offsets)
    return (
        f"g(Ax) = {g(A @ x):.6g}, where the piece of slope {slopes[leader]:g} leads. "
        f"The least slope is {slopes.min():g}."
    )


def least_eigenvalue(Q):
    return f"The least eigenvalue of Q is {round(np.linalg.eigvalsh(Q)[0], 4) + 0.0:g}."
