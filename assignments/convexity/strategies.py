"""The functions in the cases. Points and matrices mostly come from ranges in the YAML.

A strategy gives the dimension as ``d``, so that those ranges can use it in a shape.
"""

import itertools
import math

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader.api import show
from grader.problems import expression as ex
from grader.problems.convex import boxes
from grader.problems.matrices import indefinite_matrices, psd_matrices
from grader.problems.moves import movable
from grader.problems.plain import decimals, generators, generic, integers, kinds


def _oracles(f, d):
    return {"f": ex.value_oracle(f, d), "grad": ex.gradient_oracle(f, d), "d": d}


def _linear(rng, x):
    return ex.dot(rng.choice([-3, -2, -1, 1, 2, 3], len(x)), x)


def _affine(rng, x):
    """Its coefficients have enough digits for rounding to lift or drop a chord."""
    return ex.dot(generic(rng, len(x), 20) + 0.37, x) + 100.3


def _bowl(rng, x):
    return ex.dot(rng.integers(1, 5, len(x)), [entry**2 for entry in x]) + x[0] * x[-1]


def _polynomial(rng, x):
    return _linear(rng, x) + int(rng.choice([-2, -1, 2])) * (x[0] * x[-1]) + 0.5 * x[-1] ** 2


def _wave(rng, x):
    angle = ex.dot(rng.choice([-1, -0.8, 0.7, 1], len(x)), x)
    return int(rng.integers(2, 5)) * ex.sin(angle) + 0.2 * x[rng.integers(len(x))] ** 3


def _small_cubic(rng, x):
    """With small whole coefficients and perhaps a kink, it has chords of every kind."""
    weights = rng.choice([-1, 0, 1, 2], 3)
    return ex.dot(weights, [x[0], x[0] ** 2, x[0] ** 3]) + int(rng.integers(2)) * abs(x[-1])


# Where entries are at most 3 in size, the first two have no higher derivative beyond 10.
_FORMULAS = {
    "polynomial": _polynomial,
    "wave": _wave,
    "affine": _affine,
    "bowl": _bowl,
    "logistic": lambda rng, x: ex.total(ex.logistic(entry - 2) for entry in x),
    "logarithm": lambda rng, x: int(rng.integers(1, 6)) * ex.total(map(ex.log, x)),
    "small cubic": _small_cubic,
}


@movable()
@st.composite
def formulas(draw, *, kind=("polynomial", "wave"), d):
    """f and its gradient."""
    family, n, rng = draw(kinds(kind, list(_FORMULAS))), draw(integers(d)), draw(generators())
    return {**_oracles(_FORMULAS[family](rng, ex.variables(n)), n), "family": family}


@st.composite
def downhill_steps(draw, *, d):
    """u lies a step against the gradient at w, where the tangent's height has a closed form."""
    case, step = draw(formulas(d=d)), draw(st.sampled_from([0.5, 0.1, 2]))
    w = generic(draw(generators()), case["d"]).round(1)
    slope = case["grad"](w)
    return {**case, "w": w, "u": w - step * slope, "answer": case["f"](w) - step * slope @ slope}


# For each kind: f, the rows, lams and the verdict. Each turns on a chord that is easily left out.
_CHORD_TRAPS = {
    "distant rows touch": (lambda x: abs(x[0]), [[-1], [2], [-3]], [0.5], "convex"),
    "distant rows dip": (lambda x: x[0] * x[1], [[0, 0], [3, 3], [1, -1]], [0.5], "neither"),
    "rising pair": (lambda x: x[0] ** 3, [[-1], [1]], [0.25], "neither"),
    "falling pair": (lambda x: x[0] ** 3, [[1], [-1]], [0.25], "neither"),
    "off centre": (lambda x: x[0] ** 3, [[-2], [3]], [0.5, 0.4, 0.9], "neither"),
    "off centre, unused": (lambda x: x[0] ** 3, [[-2], [3]], [0.5, 0.4], "strict"),
    "touch, then dip": (lambda x: -abs(x[0]), [[1], [2], [-1], [-2]], [0.5], "neither"),
    "shared entry": (lambda x: x[0] ** 2 + x[1], [[1, 0], [1, 2], [3, 1]], [0.5], "convex"),
    "level rows": (lambda x: x[0] ** 2 + x[1] ** 2, [[1, 2], [2, 1], [-1, -2]], [0.5], "strict"),
    "shallow cup": (lambda x: 0.005 * x[0] ** 2, [[0], [1]], [0.5], "strict"),
    "shallow cap": (lambda x: -0.005 * x[0] ** 2, [[0], [1]], [0.5], "neither"),
}


@st.composite
def chord_traps(draw, *, kind=None):
    """Multiplying f or the rows by a positive number changes none of these verdicts."""
    family = draw(kinds(kind, list(_CHORD_TRAPS)))
    formula, rows, lams, answer = _CHORD_TRAPS[family]
    xs = np.array(rows, float) * draw(st.sampled_from([1, 2, 1.5]))
    f = draw(st.integers(1, 4)) * formula(ex.variables(xs.shape[1]))
    return {
        "f": ex.value_oracle(f, xs.shape[1]),
        "xs": xs,
        "lams": np.array(lams),
        "answer": answer,
        "family": family,
    }


def _positive_part(u):
    return ex.Maximum(u, ex.constant(0))


def _bump(rng, u):
    """Level but for a smooth bump, anywhere along one axis."""
    place = rng.integers(-15, 16) / 20
    return _positive_part(1 - (5 * (u[0] - place)) ** 2) ** 3


def _corner(rng, u):
    """Level but for a drop in one corner, which holds about a tenth of the box."""
    signs = rng.permutation(np.resize([1, -1], len(u)))
    return -(_positive_part(ex.dot(signs, u) - round(0.75 * math.sqrt(len(u)), 1)) ** 3)


def _whole_quadratic(rng, u):
    """It curves down along no axis. The promises keep those that are not convex."""
    pairs = itertools.combinations(u, 2)
    mixed = ex.total(int(rng.integers(-3, 4)) * (first * second) for first, second in pairs)
    return ex.dot(rng.choice([1, 1.5, 2], len(u)), [entry**2 for entry in u]) + mixed


def _narrow_saddle(rng, u):
    """It curves down only near one direction, which a random one seldom finds."""
    direction = generic(rng, len(u)).round(1)
    weight = round(1.003 / (direction @ direction), 5)
    return ex.total(entry**2 for entry in u) - weight * ex.dot(direction, u) ** 2


# Functions on the cube [-1, 1]^d. Moving the cube to a box keeps each one convex, or not.
_CONVEX_SHAPES = {
    "affine": _affine,
    "bowl": _bowl,
    # Flat in some direction if d > 2, so that its Hessian is singular everywhere.
    "trough": lambda rng, u: _linear(rng, u) ** 2 + ex.exp(0.3 * _linear(rng, u)),
    "only on the box": lambda rng, u: -ex.total(ex.cos(1.5 * entry) for entry in u),
}
_BENT_SHAPES = {
    "logarithm": lambda rng, u: ex.log(4 * u[0] + 5),
    "cubic": lambda rng, u: (int(rng.choice([-1, 1])) * u[0] + 0.3) ** 3,
    "dome": lambda rng, u: -(u[0] ** 2) - 2 * u[1] ** 2,
    "saddle": lambda rng, u: u[0] * u[1],
    "whole quadratic": _whole_quadratic,
    "narrow saddle": _narrow_saddle,
    # It curves up along the gradient, and down only across it.
    "hillside": lambda rng, u: (u[0] + 5) ** 2 - u[1] ** 2,
    # The tangent at the centre is level, and lies below all of it.
    "well": lambda rng, u: -ex.cos(3 * u[0]),
    # Convex beside every wall, and curving down around the centre.
    "ring": lambda rng, u: 0.1 * (ex.total(entry**2 for entry in u) - 0.3 * len(u)) ** 2,
    "shallow": lambda rng, u: -0.002 * u[0] ** 2,
    # Only pairs that lie nearly along the second axis show it.
    "faint": lambda rng, u: u[0] ** 2 - int(rng.integers(20, 28)) / 1000 * u[1] ** 2,
    "bump": _bump,
    "edge": lambda rng, u: -10 * _positive_part(int(rng.choice([-1, 1])) * u[0] - 0.8) ** 3,
    "corner": _corner,
}


@st.composite
def _shapes_on_boxes(draw, kind, d):
    shapes = _CONVEX_SHAPES | _BENT_SHAPES
    family, n, rng = draw(kinds(kind, list(shapes))), draw(integers(d)), draw(generators())
    lo, hi = draw(boxes(n))
    if family in ("hillside", "narrow saddle", "shallow"):
        hi = lo + 2  # Stretching would change the directions or the curvature that matter.
    centre, half = (lo + hi) / 2, (hi - lo) / 2
    cube = [(x - c) * (1 / h) for x, c, h in zip(ex.variables(n), centre, half, strict=True)]
    f = shapes[family](rng, [cube[axis] for axis in rng.permutation(n)])
    return f, {"lo": lo, "hi": hi, "family": family, "convex": family in _CONVEX_SHAPES}


@movable()
@st.composite
def first_order_problems(draw, *, kind, d):
    """f, its gradient, a box, and whether f is ``convex`` on it."""
    f, case = draw(_shapes_on_boxes(kind, d))
    return {**case, **_oracles(f, len(case["lo"]))}


@movable()
@st.composite
def second_order_problems(draw, *, kind, d):
    """The same, with the Hessian alone."""
    f, case = draw(_shapes_on_boxes(kind, d))
    return {**case, "hess": ex.hessian_oracle(f, len(case["lo"]))}


def _convex_term(rng, x, exact):
    """An ``exact`` term has no rounding at x, whose entries are halves."""
    form = _linear(rng, ex.variables(len(x)))
    near_one = form - ex.value_oracle(form, len(x))(x) + 1
    terms = [form, near_one**2] if exact else [form, near_one**2, ex.exp(0.5 * near_one)]
    return terms[rng.integers(len(terms))]


def _pair(f, d, label):
    return ex.value_oracle(f, d, f"f{label}"), ex.gradient_oracle(f, d, f"grad{label}")


def _certificate(groups, x):
    """The subgradients of the largest sum are the convex hull of ``corners``."""
    sums = np.array([sum(f(x) for f, _ in group) for group in groups])
    slopes = np.array([sum(grad(x) for _, grad in group) for group in groups])
    because = f"At x, the groups add up to {show(sums)}."
    return {"x": x, "sums": sums, "corners": slopes[sums == sums.max()], "because": because}


@st.composite
def groups_of_terms(draw, *, d, groups, terms, tied=1, top=(1, 20), gap=(2, 8)):
    """``tied`` groups add up to about ``top`` at x, and each of the others to ``gap`` less."""
    n, count, rng = draw(integers(d)), draw(integers(groups)), draw(generators())
    x, highest = rng.integers(-6, 7, n) / 2, draw(integers(top))
    leaders, built = rng.permutation(count)[:tied], []
    for i in range(count):
        group = [_convex_term(rng, x, exact=tied > 1) for _ in range(draw(integers(terms)))]
        wanted = highest if i in leaders else highest - draw(decimals(gap))
        group[-1] += round(wanted - ex.value_oracle(ex.total(group), n)(x), 3)
        built.append([_pair(f, n, f"{i}{j}") for j, f in enumerate(group)])
    return {"groups": built, **_certificate(built, x)}


@st.composite
def shared_terms(draw, *, d):
    """Three terms, and groups that list them by the indices in ``members``."""
    n, rng = draw(integers(d)), draw(generators())
    x = rng.integers(-6, 7, n) / 2
    terms = [_pair(_convex_term(rng, x, exact=True), n, i) for i in range(3)]
    members = [[0, 1, 0], [2, 2], [1]]
    groups = [[terms[i] for i in indices] for indices in members]
    case = {"terms": terms, "members": members, "groups": groups, **_certificate(groups, x)}
    assume(len(case["corners"]) == 1)
    return case


@st.composite
def inner_functions(draw, *, m):
    """A convex g of m variables, and its gradient."""
    n, rng = draw(integers(m)), draw(generators())
    z = ex.variables(n)
    g = ex.dot(rng.choice([0.1, 0.2, 0.5], n), [entry**2 for entry in z]) - int(rng.integers(5))
    g += draw(st.sampled_from([z[0], ex.logistic(z[0])]))
    return {"g": ex.value_oracle(g, n, "g"), "grad_g": ex.gradient_oracle(g, n, "grad_g"), "m": n}


# For each kind, the matrix S of a given size.
_REMAINDERS = {
    "definite": lambda k: psd_matrices(d=k, size=4).filter(lambda S: S["family"] == "definite"),
    "singular": lambda k: psd_matrices(d=k, rank=k // 2, size=4),
    **{
        kind: lambda k, kind=kind: indefinite_matrices(kind=kind, d=k, size=(1, 4))
        for kind in ("one negative", "two negative", "zero corner", "small blocks pass")
    },
}


@st.composite
def quadratic_forms(draw, *, kind, k, others):
    """z'Qz = x'Sx + (y + Bx)' C (y + Bx), with C positive definite and nothing rounded."""
    family, rng = draw(kinds(kind, list(_REMAINDERS))), draw(generators())
    remainder = draw(integers(k).flatmap(_REMAINDERS[family]))
    S, m = remainder["H"], draw(integers(others))
    signs = rng.choice([-1, 1], m)
    C = np.outer(signs, signs) + np.diag(rng.integers(1, 4, m))
    B = rng.choice([-1, -0.5, 0.5, 1], (m, len(S)))
    Q = np.block([[S + B.T @ C @ B, B.T @ C], [C @ B, C]]) + 0.0
    return {"Q": Q, "k": len(S), "answer": (S, remainder["answer"]), "family": family}
