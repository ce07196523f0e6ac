"""Cases for the convexity assignment, each built together with the reason for its answer."""

import math

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader.api import show
from grader.problems import expression as ex
from grader.problems.convex import boxes, convex_expressions
from grader.problems.matrices import indefinite_matrices, psd_matrices
from grader.problems.plain import generators, generic, integers, kinds


def _tenths(rng, shape, size=3):
    return generic(rng, shape, size).round(1)


def _linear(rng, entries, size=2):
    return ex.dot(_tenths(rng, len(entries), size), entries)


def _at(f, x):
    return ex.value_oracle(f, len(x))(x)


def _slope_at(f, x):
    return ex.gradient_oracle(f, len(x))(x)


def _with_gradient(f, dimension):
    return {"f": ex.value_oracle(f, dimension), "grad": ex.gradient_oracle(f, dimension)}


def _power(exponent):
    def bound(reach):
        return max(math.perm(exponent, k) * reach ** (exponent - k) for k in range(exponent + 1))

    return lambda u: u**exponent, bound


# A function of u, and a bound on it and on its first four derivatives where |u| <= reach.
_GENTLE_ATOMS = {
    "square": _power(2),
    "cube": _power(3),
    "fourth power": _power(4),
    "wave": (ex.sin, lambda reach: 1),
    "logistic": (ex.logistic, lambda reach: reach + 1),
    "exponential": (ex.exp, math.exp),
}


@st.composite
def _gentle_functions(draw, kind, d, zeros):
    """A point, and a sum whose derivatives near it are at most ``bound``, which is at most 10."""
    n, rng = draw(integers(d)), draw(generators())
    x = _tenths(rng, n)
    x[rng.permutation(n)[:zeros]] = 0
    count = min(n, 3)
    f, bound = ex.constant(0), 0.0
    for _ in range(count):
        atom, largest = _GENTLE_ATOMS[draw(kinds(kind, list(_GENTLE_ATOMS)))]
        # With weights of at most 1, no partial derivative exceeds the atom's own.
        weights = rng.choice([-1, -0.8, -0.5, 0.5, 0.7, 1], n)
        u = ex.dot(weights, ex.variables(n)) - round(weights @ x + _tenths(rng, 1, 1.2)[0], 1)
        size = largest(abs(_at(u, x)) + 0.1 * np.abs(weights).sum())
        weight = math.floor(99 / count / size) / 10
        f, bound = f + int(rng.choice([-1, 1])) * weight * atom(u), bound + weight * size
    return f, {"f": ex.value_oracle(f, n), "x": x, "bound": bound}


@st.composite
def gradient_problems(draw, *, kind=None, d=(1, 5), zeros=0):
    """``exact`` is the gradient, found by the rules of calculus."""
    f, case = draw(_gentle_functions(kind, d, zeros))
    return {**case, "exact": _slope_at(f, case["x"])}


@st.composite
def hessian_problems(draw, *, kind=None, d=(1, 5), zeros=0):
    """``exact`` is the Hessian, found by the rules of calculus."""
    f, case = draw(_gentle_functions(kind, d, zeros))
    return {**case, "exact": ex.hessian_oracle(f, len(case["x"]))(case["x"])}


@st.composite
def tangent_problems(draw, *, d=(1, 8), downhill=False):
    """``downhill`` puts u a step against the gradient, where the tangent has a closed form."""
    n, rng = draw(integers(d)), draw(generators())
    x = ex.variables(n)
    f = ex.dot(rng.integers(1, 5, n), [entry**2 for entry in x]) + int(rng.integers(1, 9))
    if n > 1:
        f += draw(st.sampled_from([lambda u: u**3, ex.logistic, ex.sin]))(x[0] - x[-1])
    w, u = _tenths(rng, (2, n))
    assume((w != u).any())
    case = {**_with_gradient(f, n), "w": w, "u": u}
    if downhill:
        step, slope = draw(st.sampled_from([0.5, 0.1, 2])), _slope_at(f, w)
        case |= {"u": w - step * slope, "answer": _at(f, w) - step * slope @ slope}
    return case


def _bowl(rng, x):
    """x'Hx with H positive definite."""
    f = ex.dot(rng.integers(1, 5, len(x)), [entry**2 for entry in x])
    return f + x[0] * x[-1]


def _affine(rng, x):
    # Generic coefficients make rounding break the equalities that an affine function meets.
    return ex.dot(generic(rng, len(x), 20) + 0.37, x) + 100.3


# For each kind, f and the verdict on any three or more different points with positive entries.
_CHORD_FUNCTIONS = {
    "bowl": (_bowl, "strict"),
    "fourth power": (lambda rng, x: ex.total((entry - 2) ** 4 for entry in x), "strict"),
    "logistic": (lambda rng, x: ex.total(ex.logistic(entry - 2) for entry in x), "strict"),
    "affine": (_affine, "convex"),
    "logarithm": (lambda rng, x: ex.total(map(ex.log, x)), "neither"),
}

# For each kind, f, rows, lams and the verdict. Each turns on a chord that is easily left out.
_CHORD_TRAPS = {
    "distant rows touch": (lambda x: abs(x[0]), [[-1], [2], [-3]], [0.5], "convex"),
    "distant rows dip": (lambda x: x[0] * x[1], [[0, 0], [3, 3], [1, -1]], [0.5], "neither"),
    "rising pair": (lambda x: x[0] ** 3, [[-1], [1]], [0.25], "neither"),
    "falling pair": (lambda x: x[0] ** 3, [[1], [-1]], [0.25], "neither"),
    "off centre": (lambda x: x[0] ** 3, [[-2], [3]], [0.5, 0.1, 0.9], "neither"),
    "touch, then dip": (lambda x: -abs(x[0]), [[1], [2], [-1], [-2]], [0.5], "neither"),
    "shared entry": (lambda x: x[0] ** 2, [[1, 0], [1, 2], [3, 1]], [0.5], "convex"),
}


def _chord_case(f, xs, lams, family, answer):
    oracle = ex.value_oracle(f, xs.shape[1])
    gap, x, y, lam = min(
        (lam * oracle(x) + (1 - lam) * oracle(y) - oracle(lam * x + (1 - lam) * y), [*x], [*y], lam)
        for x in xs
        for y in xs
        for lam in lams
        if 0 < lam < 1 and (x != y).any()
    )
    place = {
        "strict": f"is {gap:.4g} above f",
        "convex": "touches f",
        "neither": f"is {-gap:.4g} below f",
    }[answer]
    return {
        "f": oracle,
        "xs": xs,
        "lams": np.array(lams, float),
        "answer": answer,
        "family": family,
        "because": f"The lowest chord {place}: x = {show(x)}, y = {show(y)}, lambda = {lam:g}.",
    }


@st.composite
def chord_problems(draw, *, kind=None, d=(1, 3), rows=(3, 5), ends=False, repeats=False):
    """``ends`` adds the weights 0 and 1, and ``repeats`` lists the first row again."""
    family = draw(kinds(kind, list(_CHORD_FUNCTIONS)))
    n, count, rng = draw(integers(d)), draw(integers(rows)), draw(generators())
    build, answer = _CHORD_FUNCTIONS[family]
    grid = np.arange(1, 40) / 10 if family == "affine" else np.arange(1, max(7, count + 1)) / 2
    xs = np.column_stack([rng.choice(grid, count, replace=False) for _ in range(n)])
    lams = sorted(rng.choice([0.2, 0.3, 0.5, 0.6, 0.75], min(count - 1, 5), replace=False))
    xs = np.vstack([xs, xs[: int(repeats)]])
    lams = [0, *lams, 1] if ends else lams
    return _chord_case(build(rng, ex.variables(n)), xs, lams, family, answer)


@st.composite
def chord_traps(draw, *, kind=None):
    """Scaling f and the rows by positive numbers changes none of these verdicts."""
    family = draw(kinds(kind, list(_CHORD_TRAPS)))
    build, rows, lams, answer = _CHORD_TRAPS[family]
    xs = np.array(rows, float) * draw(st.sampled_from([1, 2, 0.5, 1.5]))
    f = draw(st.integers(1, 6)) * build(ex.variables(xs.shape[1]))
    return _chord_case(f, xs, lams, family, answer)


@st.composite
def shallow_chords(draw, *, sign):
    """A parabola whose one chord is barely further from it than the handout promises."""
    f = sign * draw(st.integers(5, 15)) / 1000 * ex.Variable(0) ** 2
    xs = np.array([[0.0], [1.0]]) + draw(st.integers(-3, 2))
    return _chord_case(f, xs, [0.5], "shallow", "strict" if sign > 0 else "neither")


@st.composite
def lifted_chords(draw):
    """An affine function whose one chord comes out above it by rounding."""
    rng = draw(generators())
    f = _affine(rng, ex.variables(2))
    pairs = [_tenths(rng, (2, 2)) for _ in range(40)]
    lifted = [xs for xs in pairs if (_at(f, xs[0]) + _at(f, xs[1])) / 2 > _at(f, xs.mean(axis=0))]
    assume(lifted)
    return _chord_case(f, lifted[0], [0.5], "affine", "convex")


def _trough(rng, u):
    """Flat in some direction if d > 2, so its Hessian is singular everywhere."""
    return _linear(rng, u, 3) ** 2 + ex.exp(_linear(rng, u, 1))


def _dent(rng, u):
    """Curves down only within ``radius`` of ``middle``, away from the centre and the corners."""
    middle, radius = rng.choice([-0.3, -0.2, 0.2, 0.3, 0.4]), rng.integers(7, 10) / 100
    return (u[0] - middle) ** 4 - 6 * radius**2 * (u[0] - middle) ** 2


def _tilted_saddle(rng, u, least=-0.2):
    """Eigenvalues near ``least``, 2, 3, ... in a random basis."""
    basis = np.linalg.qr(rng.normal(size=(len(u), len(u))))[0]
    H = (basis * [least, 2, 3, 4][: len(u)] @ basis.T).round(3)
    return ex.total(H[i, j] / 2 * (u[min(i, j)] * u[max(i, j)]) for i, j in np.ndindex(H.shape))


# Functions on the cube [-1, 1]^d. Moving it to a box keeps each one convex, or not.
_CONVEX_SHAPES = {
    "affine": _affine,
    "bowl": _bowl,
    "trough": _trough,
    "logistic": lambda rng, u: ex.logistic(_linear(rng, u)) + u[0] ** 4,
    "only on the box": lambda rng, u: -ex.total(ex.cos(1.4 * entry) for entry in u),
}
_BENT_SHAPES = {
    "logarithm": lambda rng, u: ex.log(4 * u[0] + 5),
    "cubic": lambda rng, u: (rng.choice([-1, 1]) * u[0] + 0.3) ** 3,
    "saddle": lambda rng, u: u[0] * u[1],
    "dome": lambda rng, u: -(u[0] ** 2) - 2 * u[1] ** 2,
    # A tangent on the upper ledge passes over the lower one, and not the other way round.
    "ledge": lambda rng, u: u[0] ** 2 + rng.choice([-1, 1]) * ex.tanh(8 * u[0]),
    "shallow": lambda rng, u: -0.002 * u[0] ** 2,
    "faint": lambda rng, u: u[0] ** 2 - rng.integers(18, 30) / 1000 * u[1] ** 2,
    "dent": _dent,
    "tilted saddle": _tilted_saddle,
    # In four dimensions, about one random direction in ten thousand curves down.
    "narrow saddle": lambda rng, u: _tilted_saddle(rng, u, least=-0.008),
    # The tangent at the centre is level, and lies below all of it.
    "well": lambda rng, u: -ex.cos(3 * u[0]),
    # In two dimensions, its Hessian is PSD all along the line from lo to hi.
    "bent corners": lambda rng, u: 3 * (u[0] ** 2 + u[1] ** 2) - 0.25 * (u[0] - u[1]) ** 4,
}


@st.composite
def _functions_on_boxes(draw, kind, d):
    """f, its case without the oracles, and some points of the box to look for a witness among."""
    shapes = _CONVEX_SHAPES | _BENT_SHAPES
    family, n, rng = draw(kinds(kind, list(shapes))), draw(integers(d)), draw(generators())
    lo, hi = draw(boxes(n))
    centre, half = (lo + hi) / 2, (hi - lo) / 2
    # Stretching would give these large eigenvalues, beside which the negative one is lost.
    half = np.ones(n) if family in ("tilted saddle", "narrow saddle") else half
    cube = [(x - c) * (1 / h) for x, c, h in zip(ex.variables(n), centre, half, strict=True)]
    f = shapes[family](rng, [cube[i] for i in rng.permutation(n)])
    case = {"lo": lo, "hi": hi, "family": family, "convex": family in _CONVEX_SHAPES}
    return f, case, rng.uniform(lo, hi, (120, n)).round(2)


@st.composite
def first_order_problems(draw, *, kind, d):
    expression, case, points = draw(_functions_on_boxes(kind, d))
    case |= _with_gradient(expression, points.shape[1])
    if case["convex"]:
        return {**case, "because": "f is convex on the box, so no tangent rises above it there."}
    values, slopes = (np.array(list(map(case[name], points))) for name in ("f", "grad"))
    tangents = values[:, None] + ((points - points[:, None]) * slopes[:, None]).sum(axis=2)
    i, j = np.unravel_index(np.argmax(tangents - values), tangents.shape)
    assume(tangents[i, j] > values[j] + 1e-3)
    return {
        **case,
        "witness": (points[i], points[j]),
        "because": f"At y = {show(points[j])}, f is {values[j]:.5g}, below the "
        f"{tangents[i, j]:.5g} of the tangent at x = {show(points[i])}.",
    }


@st.composite
def second_order_problems(draw, *, kind, d):
    expression, case, points = draw(_functions_on_boxes(kind, d))
    hess = case["hess"] = ex.hessian_oracle(expression, points.shape[1])
    if case["convex"]:
        return {**case, "because": "hess(x) is positive semidefinite all over the box."}
    eigenvalues, eigenvectors = np.linalg.eigh(list(map(hess, points)))
    lowest = np.argmin(eigenvalues[:, 0])
    x, v = points[lowest], eigenvectors[lowest, :, 0].round(2) + 0.0
    assume((curvature := v @ hess(x) @ v) < -1e-3)
    because = f"x = {show(x)} and v = {show(v)} give v' hess(x) v = {curvature:.4g}."
    return {**case, "witness": (x, v), "because": because}


@st.composite
def _terms(draw, x, exact):
    """A convex function. An ``exact`` one has no rounding at a point with whole entries."""
    if not exact and draw(st.booleans()):
        return draw(convex_expressions(x, smooth=True, depth=0))
    weights = draw(generators()).choice([-3, -2, -1, 1, 2, 3], len(x))
    form = ex.dot(weights, ex.variables(len(x)))
    return draw(st.sampled_from([form, (form - weights @ x + 1) ** 2]))


@st.composite
def groups_of_terms(draw, *, d=(1, 4), groups=(2, 3), terms=(1, 2), tied=1, top=(1, 20), gap=0):
    """``tied`` groups add up to about ``top`` at x, and the others to less: by ``gap``, if given.

    The subgradients are the convex hull of ``corners``.
    """
    n, count, rng = draw(integers(d)), draw(integers(groups)), draw(generators())
    x, height = rng.integers(-3, 4, n).astype(float), draw(integers(top))
    leaders = sorted(rng.permutation(count)[:tied].tolist())
    pairs, sums = [], []
    for i in range(count):
        group = [draw(_terms(x, exact=tied > 1 or gap > 0)) for _ in range(draw(integers(terms)))]
        behind = 0 if i in leaders else gap or int(rng.integers(2, 9))
        group[rng.integers(len(group))] += round(height - _at(ex.total(group), x)) - behind
        sums.append(ex.total(group))
        pairs.append(
            [
                (ex.value_oracle(f, n, f"f{i}{j}"), ex.gradient_oracle(f, n, f"grad{i}{j}"))
                for j, f in enumerate(group)
            ]
        )
    heights = np.array([_at(f, x) for f in sums])
    corners = np.array([_slope_at(sums[i], x) for i in leaders])
    assume(len(np.unique(corners, axis=0)) == len(corners) and corners.any(axis=1).all())
    return {
        "groups": pairs,
        "x": x,
        "sums": heights,
        "corners": corners,
        "because": f"At x, the groups add up to {show(heights)}.",
    }


# For each kind, the slopes that the leading piece may have, and one that another piece has.
_OUTER_SLOPES = {
    "rising": ([0.5, 2, 3], 1.5),
    "flat elsewhere": ([0.5, 2, 3], 0),
    "flat here": ([0], 1.5),
    "falling elsewhere": ([0.5, 2, 3], -1),
    "distantly falling elsewhere": ([0.5, 2, 3], -1),
    "barely falling elsewhere": ([0.5, 2, 3], -0.01),
    "falling here": ([-0.5, -2, -3], 1.5),
}


@st.composite
def compositions(draw, *, kind=None, m=(1, 6), d=(1, 6), pieces=(2, 4), top=(1, 20)):
    """h(x) is about ``top``. The answer comes from h written out as one formula in x."""
    family, rng = draw(kinds(kind, list(_OUTER_SLOPES))), draw(generators())
    rows, n, count = draw(integers(m)), draw(integers(d)), draw(integers(pieces))
    A, x = rng.choice([-2.0, -1, 1, 2, 3], (rows, n)), _tenths(rng, n, 2)
    atom = draw(st.sampled_from([lambda u: u**2, lambda u: ex.logistic(u) + 0.1 * u**2]))
    weights = rng.integers(1, 4, rows)
    g = ex.dot(weights, list(map(atom, ex.variables(rows))))
    inner = ex.dot(weights, [atom(ex.dot(row, ex.variables(n))) for row in A])

    choices, other = _OUTER_SLOPES[family]
    slopes = np.array([rng.choice(choices), other, 4, 0.25][:count], float)
    drops = np.append(0, rng.integers(3, 9, count - 1))
    if family.startswith("distantly"):
        drops *= 10_000
    offsets = (draw(integers(top)) - drops - slopes * _at(inner, x)).round() + 0.0
    h, order = slopes[0] * inner + offsets[0], rng.permutation(count)
    return {
        "slopes": slopes[order],
        "offsets": offsets[order],
        "g": ex.value_oracle(g, rows, "g"),
        "grad_g": ex.gradient_oracle(g, rows, "grad_g"),
        "A": A,
        "x": x,
        "answer": (_at(h, x), _slope_at(h, x), "falling" not in family),
        "family": family,
        "because": f"g(Ax) = {_at(inner, x):.6g}, where the piece of slope {slopes[0]:g} leads. "
        f"The least slope is {slopes.min():g}.",
    }


_REMAINDERS = {
    "definite": lambda k: psd_matrices(d=k, size=4).filter(lambda S: S["family"] == "definite"),
    "singular": lambda k: psd_matrices(d=k, rank=k // 2, size=4),
    "one negative": lambda k: indefinite_matrices(kind="one negative", d=k, size=(1, 4)),
    "two negative": lambda k: indefinite_matrices(kind="two negative", d=k, size=(1, 4)),
}


@st.composite
def quadratic_forms(draw, *, kind=None, k=(1, 3), others=(1, 3)):
    """z'Qz = x'Sx + (y + Bx)' C (y + Bx) with C positive definite, all without rounding."""
    family, rng = draw(kinds(kind, list(_REMAINDERS))), draw(generators())
    remainder = draw(integers(k).flatmap(_REMAINDERS[family]))
    S, m = remainder["H"], draw(integers(others))
    signs = rng.choice([-1, 1], m)
    C = np.outer(signs, signs) + np.diag(rng.integers(1, 4, m))
    B = rng.choice([-1, -0.5, 0.5, 1], (m, len(S)))
    Q = np.block([[S + B.T @ C @ B, B.T @ C], [C @ B, C]])
    scale = 2.0 ** min(0, math.floor(math.log2(10 / np.abs(Q).max())))
    least = round(np.linalg.eigvalsh(scale * Q)[0], 4) + 0.0
    return {
        "Q": scale * Q + 0.0,
        "k": len(S),
        "answer": (scale * S, remainder["answer"]),
        "family": family,
        "because": f"The least eigenvalue of Q is {least:g}.",
    }
