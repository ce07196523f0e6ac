"""Problems on convex sets. The other cases come from ranges in the YAML."""

import math

import numpy as np
from hypothesis import strategies as st
from ramps import ramp
from sets import SHAPES, spanning

from grader.problems import expression as ex
from grader.problems import hard
from grader.problems.moves import movable
from grader.problems.plain import decimals, generators, generic, integers, kinds, short, tidy
from grader.problems.traps import patterned


@st.composite
def _sets(draw, shape, d, along):
    """A set, and the two ends of its diameter.

    That runs ``along`` a vector that a careless test takes for zero, if a pattern is named.
    """
    n, rng = draw(integers(d)), draw(generators())
    a = generic(rng, n, 9).round(1)
    b = tidy(a - (draw(patterned(n, along)) if along else generic(rng, n, 6).round(1)))
    return spanning(draw(kinds(shape, list(SHAPES))), a, b), a, b


def _offsets(centre):
    return [x - float(c) for x, c in zip(ex.variables(len(centre)), centre, strict=True)]


def _distance(centre):
    offsets = _offsets(centre)
    return abs(offsets[0]) if len(centre) == 1 else ex.Norm(tuple(offsets))


@movable(L="slope")
@st.composite
def constrained_problems(draw, *, kind, shape, d, T, along=None):
    """An L-Lipschitz f whose least value on the set is f_star, at x_star.

    f itself is least "within" the set, "beyond" it, "at the start", or on a "slanted" plane.
    """
    family = draw(kinds(kind, ["beyond", "within", "at the start", "slanted"]))
    region, a, b = draw(_sets(shape, d, along))
    L, rng = draw(decimals((2, 5))), draw(generators())
    n, x_star = len(a), tidy(a + 0.9 * (b - a))
    if family == "slanted":
        # Zero on a plane through x_star, whose nearest point to x0 is far from the set.
        ahead = (b - a) / math.dist(a, b)
        across = np.append([-ahead[1], ahead[0]], np.zeros(n - 2)) / math.hypot(*ahead[:2])
        weights = [short(0.7 * L * weight, 3) for weight in ahead + across]
        f = abs(ex.dot(weights, ex.variables(n)) - float(np.dot(weights, x_star)))
    else:
        # The distance to a point is least at that point's projection.
        beyond = (b + 0.5 * (b - a) + generic(rng, n, 0.3 * region.diameter)).round(2)
        target = beyond if family == "beyond" else x_star
        f, x_star = L * _distance(target), region.project(target)
    value = ex.value_oracle(f + draw(st.sampled_from([5, -5, 20, -20])), n)
    return {
        "f": value,
        "grad": ex.gradient_oracle(f, n),
        "project": region.project,
        "x0": tidy(x_star) if family == "at the start" else a,
        "D": region.diameter,
        "L": L,
        "T": draw(integers(T)),
        "x_star": x_star,
        "f_star": value(x_star),
        "family": family,
    }


def _ramps(*, T):
    disguised = hard.disguises(ramp(T), d=1, B=(0.1, 100), L=(0.1, 100))
    return disguised.map(lambda problem: {**problem, "T": T, "family": "ramp"})


@st.composite
def worst_cases(draw, *, kind, shape, margin=0, **options):
    """A valley, wall, stair or ramp, in a set that reaches from its minimiser to its start.

    ``margin`` lengthens the set behind the start, by that share. The ``options`` are the kind's.
    """
    families = {"valley": hard.valleys, "wall": hard.walls, "stair": hard.stairs, "ramp": _ramps}
    problem = draw(families[kind](**options))
    x0, x_star = problem["x0"], problem["x_star"]
    region = spanning(shape, x0 + margin * (x0 - x_star), x_star)
    del problem["B"]
    return {**problem, "project": region.project, "D": region.diameter}


@movable(L="slope")
@st.composite
def decaying_runs(draw, *, kind, shape, d, T, along=None):
    """A bowl that is least "within" the set, "beyond" it or "at the start", or a "kinked" f."""
    family = draw(kinds(kind, ["within", "beyond", "at the start", "kinked"]))
    (region, a, b), rng = draw(_sets(shape, d, along)), draw(generators())
    x0, weight = tidy(a + 0.45 * (b - a)), draw(st.integers(2, 4))
    share = {"within": 0.6, "beyond": 1.3}.get(family, 0.93)
    aside = 0 if along else generic(rng, len(a), 0.05 * region.diameter)
    target = x0 if family == "at the start" else (a + share * (b - a) + aside).round(3)
    if family == "kinked":
        f, L = weight * _distance(target), float(weight)
    else:
        f = weight * ex.total(offset**2 for offset in _offsets(target))
        farthest = math.dist(target, (a + b) / 2) + region.diameter / 2
        L = short(2.2 * weight * farthest)
    return {
        "grad": ex.gradient_oracle(f, len(a)),
        "project": region.project,
        "x0": x0,
        "D": region.diameter,
        "L": L,
        "T": draw(integers(T)),
        "family": family,
    }
