"""The sentence that a failure shows beside each case. They are worked out when it is locked."""

import itertools

import numpy as np
from numpy.linalg import norm

from grader.api import show
from grader.authoring.promises import uniform_points


def steepest_pair(f, xs, p):
    def change_and_distance(i, j):
        return abs(f(xs[j]) - f(xs[i])), norm(xs[j] - xs[i], p)

    pairs = [(i, j) for i, j in itertools.combinations(range(len(xs)), 2) if (xs[i] != xs[j]).any()]
    if not pairs:
        return ""  # The promises leave such a draw out.
    i, j = max(pairs, key=lambda pair: np.divide(*change_and_distance(*pair)))
    change, distance = change_and_distance(i, j)
    return f"From row {i} to row {j}, f changes by {change:.6g} over a distance of {distance:.6g}."


def _worst_pair(excess, lo, hi):
    points = uniform_points(lo, hi, 150).round(3).clip(lo, hi)
    return max(itertools.pairwise(points), key=lambda pair: excess(*pair))


def _too_fast(name, changing, L, lo, hi):
    x, y = _worst_pair(lambda x, y: norm(changing(y) - changing(x)) - L * norm(y - x), lo, hi)
    return (
        f"From {show(x)} to {show(y)}, {name} changes by {norm(changing(y) - changing(x)):.4g}; "
        f"L allows {L * norm(y - x):.4g}."
    )


def lipschitz(f, L, lo, hi, answer, sharp):
    if answer:
        return f"On the box, no slope of f in any direction exceeds {sharp:.4g}."
    return _too_fast("f", f, L, lo, hi)


def smooth(grad, L, lo, hi, answer, sharp):
    if answer:
        return f"On the box, no eigenvalue of the Hessian exceeds {sharp:.4g} in size."
    return _too_fast("grad", grad, L, lo, hi)


def strongly_convex(f, grad, alpha, lo, hi, answer, sharp):
    def right_side(x, y):
        return f(x) + grad(x) @ (y - x) + alpha * norm(y - x) ** 2 / 2

    if answer:
        return f"On the box, every eigenvalue of the Hessian is at least {sharp:.4g}."
    x, y = _worst_pair(lambda x, y: right_side(x, y) - f(y), lo, hi)
    return (
        f"At x = {show(x)} and y = {show(y)}, f(y) is {f(y):.6g}, "
        f"below the right side's {right_side(x, y):.6g}."
    )


def extreme_rows(hess, xs):
    spectra = np.linalg.eigvalsh([hess(x) for x in xs])
    low, high = spectra[:, 0].argmin(), np.abs(spectra).max(axis=1).argmax()
    return (
        f"The least eigenvalue is {spectra[low, 0]:.6g}, at row {low}; the largest in size is "
        f"{max(spectra[high], key=abs):.6g}, at row {high}."
    )


def eigenvalues(H):
    spectrum = np.linalg.eigvalsh(H).round(10) + 0.0
    return f"The eigenvalues of H run from {spectrum[0]:.6g} to {spectrum[-1]:.6g}."
