"""Everyday convex Lipschitz functions, with their constant and minimum in closed form."""

import functools
import math
from collections.abc import Sequence

import numpy as np
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.moves import movable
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
    kinds,
    short,
    tidy,
)

_KINDS = ["distance", "absolute values", "lopsided", "flat bottom", "at the minimiser"]
# Up to this dimension a function is spelled out entry by entry, which is faster and plainer.
_SPELLED_OUT = 3


def least_values(scale: float) -> st.SearchStrategy[float]:
    """Minima of either sign and never zero, so that no method can assume one."""
    return st.sampled_from([2, -2, 5, -5]).map(lambda multiple: short(multiple * scale))


@st.composite
def lipschitz_problems(
    draw: st.DrawFn,
    *,
    kind: str | Sequence[str] | None = None,
    d: Whole = (1, 64),
    T: Whole = (4, 400),
    B: Real = (0.1, 100),
    L: Real = (0.1, 100),
    remote: float = 1,
) -> Values:
    """An L-Lipschitz f, least at x_star with value f_star, and a start x0 within B of it.

    x_star and f_star are multiplied by ``remote``. If that is large, every step is tiny beside
    the point and its value.
    """
    family = draw(kinds(kind, _KINDS))
    n, rng = draw(integers(d)), draw(generators())
    radius, slope = draw(decimals(B)), draw(decimals(L))
    f_star = draw(least_values(remote * radius * slope))
    x_star = generic(rng, n, remote * 30 * radius)
    direction = generic(rng, n)
    away = [short(entry) for entry in 0.9 * radius * direction / np.linalg.norm(direction)]
    x0 = x_star if family == "at the minimiser" else tidy(x_star + away)
    if n <= _SPELLED_OUT:
        f, grad = _spelled_out(family, x_star, slope, radius, f_star)
    else:
        f, grad = _with_arrays(family, x_star, slope, radius, f_star)
    return {
        "f": f,
        "grad": grad,
        "x0": x0.copy(),
        "B": radius,
        "L": slope,
        "T": draw(integers(T)),
        "x_star": x_star,
        "f_star": f_star,
        "family": family,
    }


def _each_slope(L: float, dimension: int) -> float:
    """A weight for each entry that keeps the gradient's norm at most L."""
    return L if dimension == 1 else short(0.95 * L / math.sqrt(dimension))


def _spelled_out(
    family: str, x_star: Array, L: float, B: float, f_star: float
) -> tuple[Oracle, Oracle]:
    n = len(x_star)
    u = [x - float(c) for x, c in zip(ex.variables(n), x_star, strict=True)]
    distance = abs(u[0]) if n == 1 else ex.Norm(tuple(u))
    f: ex.Expression
    if family == "absolute values":
        f = _each_slope(L, n) * ex.total(abs(entry) for entry in u)
    elif family == "lopsided":
        f = _each_slope(L, n) * ex.total(ex.Maximum(entry, -0.3 * entry) for entry in u)
    elif family == "flat bottom":
        f = L * ex.Maximum(distance - short(B / 5), ex.constant(0))
    else:
        f = L * distance
    return ex.value_oracle(f + f_star, n), ex.gradient_oracle(f, n)


def _with_arrays(
    family: str, x_star: Array, L: float, B: float, f_star: float
) -> tuple[Oracle, Oracle]:
    n, each = len(x_star), _each_slope(L, len(x_star))
    if family in ("absolute values", "lopsided"):
        left = 1 if family == "absolute values" else 0.3
        value = f"{each} * np.maximum(u, -{left} * u).sum()"
        slope = f"{each} * np.where(u > 0, 1.0, -{left})"
    else:
        flat = short(B / 5) if family == "flat bottom" else 0
        value = f"{L} * max(math.sqrt(u @ u) - {flat}, 0)"
        slope = f"{L} / math.sqrt(u @ u) * u if math.sqrt(u @ u) > {flat} else 0 * u"
    make = functools.partial(Oracle, constants={"centre": x_star}, dimension=n)
    head = "(x):\n    u = x - centre\n    return"
    return (
        make("f", f"def f{head} {f_star} + {value}"),
        make("grad", f"def grad{head} {slope}", shape=(n,)),
    )


@movable()
@st.composite
def visited_points(
    draw: st.DrawFn,
    *,
    d: Whole = (1, 8),
    n: Whole = (1, 40),
    repeats: bool = False,
    spread: float = 5,
) -> Values:
    """A function f, its minimum f_star, and rows xs within ``spread`` of its minimiser.

    With ``repeats``, the path stays at a point, comes back to it, and visits the minimiser.
    """
    kinds_with_one_minimiser = ["distance", "absolute values", "lopsided"]
    problem = draw(
        lipschitz_problems(kind=kinds_with_one_minimiser, d=d, T=4, B=(0.5, 5), L=(0.5, 5))
    )
    rows, x_star = draw(integers(n)), problem["x_star"]
    xs = tidy(x_star + generic(draw(generators()), (rows, len(x_star)), spread))
    if repeats:
        xs[:2] = xs[-1]
        xs[rows // 2] = x_star
    return {"f": problem["f"], "xs": xs, "f_star": problem["f_star"]}
