"""Functions on a box around the origin whose sharp constants are known in closed form.

Moving or mirroring the box with the function changes no constant, so a shape gives many cases.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from grader.problems import expression as ex


class Shape(NamedTuple):
    half_sides: list[float]
    function: Callable[..., ex.Expression]
    # The least L, or the largest alpha, that holds on the box.
    sharp: float
    # A range of constants that many pairs of points break.
    broken: tuple[float, float]


def _beyond(u, start):
    return ex.Maximum(u - start, ex.constant(0))


def _squares(*u):
    return ex.total(entry**2 for entry in u)


LIPSCHITZ = {
    "line": Shape([2], lambda u: 3 * u, 3, (1.5, 2.7)),
    "kink": Shape([2], abs, 1, (0.5, 0.9)),
    "parabola": Shape([5], _squares, 10, (2.5, 6)),
    "wave": Shape([1.5], lambda u: ex.sin(4 * u), 4, (1.5, 2.5)),
    # No slope along an axis exceeds 4, and the slope along the main diagonal is less still.
    "tilted": Shape([1, 1], lambda u, v: 3 * u - 4 * v, 5, (4.1, 4.4)),
    # The other norms differ most from the Euclidean one along this diagonal.
    "diagonal": Shape([1] * 4, lambda *u: ex.total(u), 2, (1.3, 1.4)),
    "cone": Shape([1, 1, 1], lambda *u: ex.Norm(u), 1, (0.3, 0.5)),
    "shallow": Shape([0.06], lambda u: 0.5 * u, 0.5, (0.42, 0.44)),
    "near miss": Shape([2], lambda u: 3 * u, 3, (2.92, 2.95)),
    "rim": Shape([1], lambda u: 10 * _beyond(u, 0.8), 10, (1.3, 1.5)),
    "corner": Shape([1, 1], lambda u, v: 20 * _beyond(u - v, 1.1), 20 * math.sqrt(2), (0.5, 0.8)),
}

SMOOTH = {
    "parabola": Shape([3], _squares, 2, (1.1, 1.7)),
    "logistic": Shape([3], ex.logistic, 0.25, (0.12, 0.18)),
    # The gradient turns, while its length hardly changes.
    "trough": Shape([1, 1], lambda u, v: u**2 + 10 * v, 2, (1.1, 1.5)),
    # One entry of the gradient, or a move along one axis, shows only sqrt(2).
    "ridge": Shape([1, 1], lambda u, v: 0.5 * (u - v) ** 2, 2, (1.5, 1.7)),
    # In the 1-norm or the largest entry the constant is 6, and entry by entry there is none.
    "skew ridge": Shape([1, 1], lambda u, v: 0.5 * (2 * u - v) ** 2, 5, (3, 4)),
    # Every direction is the worst, so whatever adds up over directions is too large.
    "round": Shape([1] * 4, _squares, 2, (1.7, 1.9)),
    "concave": Shape([1], lambda u: -(u**2), 2, (1.1, 1.7)),
    "saddle": Shape([1, 1], lambda u, v: u**2 - 3 * v**2, 6, (2.5, 4.5)),
    # The gradient is shorter than any of the constants, and changes fast.
    "wave": Shape([1], lambda u: 0.1 * ex.sin(8 * u), 6.4, (1.5, 3)),
    "quartic": Shape([1, 0.5], lambda u, v: u**4 + v**4, 12, (2, 3.5)),
    "shallow": Shape([0.06], lambda u: 0.25 * u**2, 0.5, (0.42, 0.44)),
    "near miss": Shape([2], lambda u: 1.5 * u**2, 3, (2.92, 2.95)),
    "rim": Shape([1], lambda u: 5 * _beyond(u, 0.8) ** 2, 10, (1.3, 1.5)),
    "corner": Shape([1, 1], lambda u, v: 10 * _beyond(u - v, 1.1) ** 2, 40, (0.5, 0.8)),
}

STRONGLY_CONVEX = {
    "half square": Shape([2], lambda u: 0.5 * u**2, 1, (1.2, 1.8)),
    "flat bottom": Shape([1], lambda u: u**4, 0, (0.6, 0.9)),
    "round": Shape([1] * 4, _squares, 2, (2.2, 2.6)),
    # The curvature is 2 along each axis and 3.5 along the main diagonal.
    "valley": Shape([1, 1], lambda u, v: u**2 + v**2 + 1.5 * u * v, 0.5, (1.2, 1.8)),
    # It curves enough along the gradient, and too little across it.
    "hillside": Shape([1, 1], lambda u, v: 2 * u**2 + 10 * u + 0.5 * v**2, 1, (2.8, 3.2)),
    # In these two the gradient changes fast enough, but the wrong way.
    "concave": Shape([1], lambda u: -(u**2), -2, (0.5, 1.8)),
    "saddle": Shape([1, 1], lambda u, v: 2 * u**2 - v**2, -2, (0.5, 1.8)),
    "gentle cap": Shape([1], lambda u: -0.2 * u**2, -0.4, (1, 2)),
    # Only pairs that lie nearly along the second axis show that it is flat there.
    "gutter": Shape([1, 1], lambda u, v: 10 * u**2, 0, (0.47, 0.56)),
    "cosines": Shape([1, 0.5], lambda u, v: -ex.cos(u) - ex.cos(2 * v), math.cos(1), (2, 3)),
    "shallow": Shape([0.25], lambda u: 0.5 * u**2, 1, (1.17, 1.25)),
    "near miss": Shape([2], lambda u: 0.5 * u**2, 1, (1.03, 1.04)),
    "rim": Shape([1], lambda u: u**2 - 100 * _beyond(u, 0.8) ** 2, -198, (1.5, 1.9)),
    "corner": Shape(
        [1, 1], lambda u, v: _squares(u, v) - 99 * _beyond(u - v, 1) ** 2, -394, (1, 2)
    ),
}
