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
    tidy,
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
    """F(u, v) = a |u| + c |v| with c = sqrt(1 - a^2), started at (u0, v0).

    Descent creeps along u while it bounces across v. Take T steps of 1/sqrt(T) from near (1, 0),
    with a = 1/sqrt(T). Then u falls by 1/T a step and averages (1 + 1/T) / 2, while v is 0 and
    -c/sqrt(T) in turn. At the mean iterate the two terms of F are (1 + 1/T) / (2 sqrt(T)) and
    (1 - 1/T) / (2 sqrt(T)), which add up to the bound exactly.
    """
    signs = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    return Shape(signs * [a, math.sqrt(1 - a * a)], np.zeros(4), np.array([u0, v0]))


def wall(n: int) -> Shape:
    """F(z) = max(0, z_1, ..., z_n), started with every coordinate at 1/sqrt(n).

    A gradient is a unit vector along one axis. So a method that moves only along fewer than n
    gradients leaves some coordinate where it began, and its error is at least 1/sqrt(n).
    """
    return floored(np.eye(n), np.full(n, 1 / math.sqrt(n)))


def stair(weights: Array) -> Shape:
    """A hard function for the method that returns y = x_0 - (w_1 g_0 + ... + w_n g_{n-1}).

    F(z) = max(0, p_0 . z, ..., p_n . z), started at x_0 = (1, 0, ..., 0). For turns r_j from 0
    to 1, let b_0 = 1 and b_{j+1} = b_j sqrt(1 - r_j^2), and take the unit vectors

        p_k = (r_0 b_0, ..., r_k b_k, -b_{k+1}, 0, ..., 0).

    The iterate x_t is zero beyond coordinate t, so pieces t to n tie there, and the gradient g_t
    is p_t. With w_0 = 1 and W_j = w_{j+1} + ... + w_n, multiplying out gives

        F(y) >= p_n . y = sum over j of b_j^2 (w_j r_j - W_j r_j^2).

    ``_best_turns`` maximises that sum. For the last iterate of fixed steps it equals the worst
    case over all convex functions, which tests/reference computes with PEPit.
    """
    r = _best_turns(np.append(1.0, weights))
    b = np.append(1.0, np.cumprod(np.sqrt(1 - r**2)))
    size = len(r)
    slopes = np.tril(np.tile(r * b[:-1], (size, 1))) - np.diag(b[1:-1], 1)
    return floored(slopes, np.eye(size)[0])


def _best_turns(w: Array) -> Array:
    """Choose the stair's turns from the last to the first.

    Let V_j be the sum's terms from j on, divided by b_j^2. Since b_{j+1}^2 = b_j^2 (1 - r_j^2),
    V_j = V_{j+1} + w_j r_j - S r_j^2 with S = W_j + V_{j+1}: a parabola that peaks at w_j / (2 S).
    """
    r, V = np.ones(len(w)), 0.0
    for j in reversed(range(len(w))):
        S = V + w[j + 1 :].sum()
        if S > 0:
            r[j] = min(1, w[j] / (2 * S))
        V += r[j] * w[j] - r[j] ** 2 * S
    return r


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
        "x0": tidy(x_star + start),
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
    u0, v0 = start or (0.9999, 0.001 / root)
    shape = valley(1 / root if slope is None else slope, u0, v0)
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
    sizes = step / np.sqrt(t if decay else steps)
    # Step t moves x_t to x_T, so it counts in full only if those include all that are averaged.
    shares = np.minimum(1, (steps + 1 - t) / count)
    problem = draw(disguises(stair(sizes * shares), d=1, B=B, L=L))
    return {**problem, "T": steps, "family": "stair"}
