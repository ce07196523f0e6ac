"""The functions on which the bound LB/sqrt(T) bites: valleys, walls and stairs.

Each is a maximum of affine pieces, 1-Lipschitz, least at the origin with value 0, and started
within distance 1. A disguise then rotates, moves and scales it.
"""

import functools
import math
from dataclasses import dataclass

import numpy as np
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.lipschitz import least_values
from grader.problems.oracle import Oracle
from grader.problems.plain import (
    Array,
    Real,
    Values,
    Whole,
    decimals,
    generators,
    generic,
    integers,
    short,
)

# Lowering each piece a little more than the one before settles ties, whatever the rounding.
_TIE_BREAK = 1e-6


@dataclass(frozen=True)
class Shape:
    """F(z) = max(slopes @ z + offsets), started at ``start``."""

    slopes: Array
    offsets: Array
    start: Array


def valley(a: float, u0: float, v0: float) -> Shape:
    """a|u| + sqrt(1 - a^2)|v|. Descent creeps along u while it bounces across v."""
    signs = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    return Shape(signs * [a, math.sqrt(1 - a * a)], np.zeros(4), np.array([u0, v0]))


def wall(n: int) -> Shape:
    """The largest of n coordinates. Each gradient reveals only one of them."""
    return floored(np.eye(n), np.full(n, 1 / math.sqrt(n)))


def stair(weights: Array) -> Shape:
    """The worst function for a method that returns x_0 - sum of weights[t] * gradient t."""
    w = np.append(1.0, weights)
    size = len(w)
    turns, gained = np.ones(size), 0.0
    for j in reversed(range(size)):
        ahead = gained + w[j + 1 :].sum()
        if ahead:
            turns[j] = min(1, w[j] / (2 * ahead))
        gained += turns[j] * w[j] - turns[j] ** 2 * ahead
    rest = np.append(1.0, np.cumprod(np.sqrt(1 - turns**2)))
    slopes = np.tril(np.tile(turns * rest[:-1], (size, 1))) - np.diag(rest[1:-1], 1)
    return floored(slopes, np.eye(size)[0])


def floored(slopes: Array, start: Array) -> Shape:
    """The largest of zero and some linear pieces. A tie goes to the earlier piece."""
    offsets = -_TIE_BREAK * np.arange(len(slopes))
    return Shape(np.vstack([np.zeros(len(start)), slopes]), np.append(0.0, offsets), start)


@st.composite
def disguises(draw: st.DrawFn, shape: Shape, *, d: Whole, B: Real, L: Real) -> Values:
    """f(x) = f_star + L B F(Q'(x - x_star) / B), for orthonormal Q and x_star far from zero."""
    rng, radius, slope = draw(generators()), draw(decimals(B)), draw(decimals(L))
    inner = len(shape.start)
    n = max(inner, draw(integers(d)))
    Q = np.linalg.qr(rng.normal(size=(n, inner)))[0]
    away = Q @ rng.normal(size=inner)
    x_star = away * rng.uniform(20, 40) * radius / np.linalg.norm(away)
    f_star = draw(least_values(radius * slope))
    A = slope * shape.slopes @ Q.T
    b = slope * radius * shape.offsets - A @ x_star
    make = functools.partial(Oracle, constants={"A": A, "b": b}, dimension=n)
    return {
        "f": make("f", f"def f(x):\n    return {f_star} + (A @ x + b).max()"),
        "grad": make("grad", "def grad(x):\n    return A[(A @ x + b).argmax()].copy()", shape=(n,)),
        "x0": x_star + radius * Q @ shape.start,
        "B": radius,
        "L": slope,
        "x_star": x_star,
        "f_star": f_star,
    }


@st.composite
def _upright(draw: st.DrawFn, shape: Shape, *, B: Real, L: Real) -> Values:
    """A valley moved and scaled but not rotated, so that its formula fits on a line."""
    radius, slope = draw(decimals(B)), draw(decimals(L))
    x_star, f_star = generic(draw(generators()), 2, 30 * radius), draw(least_values(radius * slope))
    u = [abs(x - float(c)) for x, c in zip(ex.variables(2), x_star, strict=True)]
    # Shrunk a little, so that rounding cannot push either past its bound.
    f = ex.dot([short(0.999 * slope * weight, 4) for weight in shape.slopes[0]], u)
    start = [short(0.999 * radius * entry, 4) for entry in shape.start]
    return {
        "f": ex.value_oracle(f + f_star, 2),
        "grad": ex.gradient_oracle(f, 2),
        "x0": np.round(x_star + start, 12),
        "B": radius,
        "L": slope,
        "x_star": x_star,
        "f_star": f_star,
    }


@st.composite
def valleys(
    draw: st.DrawFn,
    *,
    T: Whole = (4, 400),
    slope: float | None = None,
    start: tuple[float, float] | None = None,
    rotate: bool = True,
    d: Whole = (2, 8),
    B: Real = (0.1, 100),
    L: Real = (0.1, 100),
) -> Values:
    """By default the tight valley, on which the average of the iterates all but meets the bound."""
    steps = draw(integers(T))
    root = math.sqrt(steps)
    shape = valley(1 / root if slope is None else slope, *start or (0.9999, 0.001 / root))
    problem = draw(disguises(shape, d=d, B=B, L=L) if rotate else _upright(shape, B=B, L=L))
    return {**problem, "T": steps, "family": "valley"}


@st.composite
def walls(
    draw: st.DrawFn,
    *,
    T: Whole = (4, 63),
    n: int | None = None,
    B: Real = (0.1, 100),
    L: Real = (0.1, 100),
) -> Values:
    """A wall of n coordinates, by default one more than there are steps."""
    steps = draw(integers(T))
    problem = draw(disguises(wall(n or steps + 1), d=1, B=B, L=L))
    return {**problem, "T": steps, "family": "wall"}


@st.composite
def stairs(
    draw: st.DrawFn,
    *,
    T: Whole = (4, 63),
    step: float = 1,
    decay: bool = False,
    averaged: float = 0,
    B: Real = (0.1, 100),
    L: Real = (0.1, 100),
) -> Values:
    """The stair for a method with steps ``step``/sqrt(T), or /sqrt(t) if they ``decay``.

    The method returns the mean of the last share ``averaged`` of its iterates; 0 is the last one.
    """
    steps = draw(integers(T))
    t = np.arange(1, steps + 1)
    count = max(1, round(averaged * (steps + 1)))
    weights = step / np.sqrt(t if decay else steps) * np.minimum(1, (steps + 1 - t) / count)
    problem = draw(disguises(stair(weights), d=1, B=B, L=L))
    return {**problem, "T": steps, "family": "stair"}
