"""Cases for the curvature assignment. Each is built around its answer where that can be done.

Some carry what a common mistake would return, so that a hint can recognise the mistake without
holding the code that computes it.
"""

import itertools
import math

import numpy as np
import shapes
from hypothesis import assume
from hypothesis import strategies as st

from grader.api import oracle, show
from grader.problems import expression as ex
from grader.problems.plain import decimals, generators, generic, integers, kinds, short

# How much easier than the sharp one the constant of a True case is.
_SPARE = (1.03, 1.12)
_SCALES = (1, 2, 0.5, 4)


@st.composite
def _placed(draw, table, kind, holds, centred, *, from_below=False):
    """A shape moved to a box: its expression, a constant, two witnesses and the case's facts."""
    family = draw(kinds(kind, list(table)))
    shape, rng = table[family], draw(generators())
    n = len(shape.half_sides)
    # The centres differ, so that one coordinate's bounds will not do for another.
    centre = np.zeros(n) if centred else rng.choice([-3.0, -2.0, 2.0, 3.0], n, replace=False)
    order, sign = rng.permutation(n), 1 if centred else int(rng.choice([1, -1]))
    scale = 1 if centred or family == "shallow" else draw(st.sampled_from(_SCALES))
    x = ex.variables(n)
    f = scale * shape.function(*(sign * (x[i] - float(centre[i])) for i in order))
    back = np.argsort(order)
    half = np.array(shape.half_sides)[back]
    if holds:
        spare = draw(decimals(_SPARE))
        constant = shape.sharp / spare if from_below else shape.sharp * spare
    else:
        constant = draw(decimals(shape.broken))
    facts = {
        "lo": centre - half,
        "hi": centre + half,
        "answer": holds,
        "family": family,
        "sharp": scale * shape.sharp,
    }
    return f, short(scale * constant, 3), centre + sign * np.array(shape.witness)[:, back], facts


def _too_fast(changing, x, y, L):
    change, distance = np.linalg.norm(changing(y) - changing(x)), np.linalg.norm(y - x)
    return (
        f"From {show(x)} to {show(y)}, {changing.name} changes by {change:.4g}; "
        f"L allows {L * distance:.4g}."
    )


@st.composite
def lipschitz_questions(draw, *, holds, kind=None, centred=False):
    expression, L, ends, facts = draw(_placed(shapes.LIPSCHITZ, kind, holds, centred))
    f = ex.value_oracle(expression, len(facts["lo"]))
    proof = f"On the box, no slope of f in any direction exceeds {facts['sharp']:.4g}."
    return {"f": f, "L": L, **facts, "because": proof if holds else _too_fast(f, *ends, L)}


@st.composite
def smoothness_questions(draw, *, holds, kind=None, centred=False):
    expression, L, ends, facts = draw(_placed(shapes.SMOOTH, kind, holds, centred))
    grad = ex.gradient_oracle(expression, len(facts["lo"]))
    proof = f"On the box, no eigenvalue of the Hessian exceeds {facts['sharp']:.4g} in size."
    return {"grad": grad, "L": L, **facts, "because": proof if holds else _too_fast(grad, *ends, L)}


@st.composite
def strong_convexity_questions(draw, *, holds, kind=None, centred=False):
    placed = _placed(shapes.STRONGLY_CONVEX, kind, holds, centred, from_below=True)
    expression, alpha, (x, y), facts = draw(placed)
    f, grad = ex.value_oracle(expression, len(x)), ex.gradient_oracle(expression, len(x))
    because = f"On the box, every eigenvalue of the Hessian is at least {facts['sharp']:.4g}."
    if not holds:
        floor = f(x) + grad(x) @ (y - x) + alpha * (y - x) @ (y - x) / 2
        because = (
            f"At x = {show(x)} and y = {show(y)}, f(y) is {f(y) + 0.0:.4g}, "
            f"below the right side's {floor:.4g}."
        )
    return {"f": f, "grad": grad, "alpha": alpha, **facts, "because": because}


def _grid_points(rng, count, dimension):
    """Different points whose entries are halves from -4 to 4."""
    cells = rng.choice(17**dimension, count, replace=False)
    return np.transpose(np.unravel_index(cells, [17] * dimension)) / 2 - 4


def _slopes(f, xs, p):
    """The signed slope from row i to each different, later row j."""
    values = [f(x) for x in xs]
    return {
        (i, j): (values[j] - values[i]) / np.linalg.norm(xs[j] - xs[i], p)
        for i, j in itertools.combinations(range(len(xs)), 2)
        if (xs[i] != xs[j]).any()
    }


@st.composite
def sampled_slopes(draw, *, p, kind="scattered", d=(2, 4), n=(3, 6)):
    """Rows to measure f on. But for "scattered", the kind says where the steepest pair lies."""
    family = draw(kinds(kind, ["scattered", "falling", "rising", "aligned", "repeated"]))
    dimension, rng = draw(integers(d)), draw(generators())
    xs = _grid_points(rng, draw(integers(n)), dimension)
    x = ex.variables(dimension)
    bend = draw(st.sampled_from([lambda u: u**2, abs, lambda u: 3 * ex.sin(u)]))
    f = ex.value_oracle(ex.dot(generic(rng, dimension).round(1), x) + bend(x[-1]), dimension)
    if family == "aligned":
        xs[:, 0] = xs[0, 0]
    slopes = _slopes(f, xs, p)
    assume(any(slopes.values()))
    if family in ("falling", "rising"):
        pair = max(slopes, key=lambda pair: abs(slopes[pair]))
        first, last = pair if (slopes[pair] > 0) == (family == "rising") else pair[::-1]
        xs = xs[[first, *(i for i in range(len(xs)) if i not in pair), last]]
    elif family == "repeated":
        xs = np.vstack([xs[:1], xs, xs[1:2]])
    slopes = _slopes(f, xs, p)
    i, j = max(slopes, key=lambda pair: abs(slopes[pair]))
    return {
        "f": f,
        "xs": xs,
        "p": p,
        "answer": float(abs(slopes[i, j])),
        "family": family,
        "because": f"From row {i} to row {j}, f changes by {abs(f(xs[j]) - f(xs[i])):.6g} "
        f"over a distance of {np.linalg.norm(xs[j] - xs[i], p):.6g}.",
        "if_euclidean": float(max(map(abs, _slopes(f, xs, 2).values()))),
        "if_neighbours": float(max(abs(s) for (a, b), s in slopes.items() if b == a + 1)),
        "if_signed": [float(max(slopes.values())), float(-min(slopes.values()))],
    }


@st.composite
def sandwiches(draw, *, kind="loose", d=(2, 4)):
    """Two points, and constants that hold for f: its second derivatives are within 1 of 2w."""
    family = draw(kinds(kind, ["loose", "alpha is zero", "equal constants", "same point"]))
    n, rng = draw(integers(d)), draw(generators())
    weights = (
        np.full(n, rng.integers(2, 5)) if family == "equal constants" else rng.integers(2, 5, n)
    )
    entries = ex.variables(n)
    f = ex.dot(weights, [u**2 for u in entries]) + ex.dot(rng.integers(-3, 4, n), entries)
    alpha, L = 2.0 * weights.min(), 2.0 * weights.max()
    if family != "equal constants":
        # In one dimension f stays a parabola, to be checked by hand.
        f += ex.sin(entries[0]) if n > 1 else 0
        alpha = 0.0 if family == "alpha is zero" else alpha - draw(st.sampled_from([1, 1.5, 2.5]))
        L += draw(st.integers(1, 9))
    x, y = _grid_points(rng, 2, n)
    return {
        "f": ex.value_oracle(f, n),
        "grad": ex.gradient_oracle(f, n),
        "x": x,
        "y": x if family == "same point" else y,
        "alpha": alpha,
        "L": L,
    }


def _turned(rng, spectrum):
    """An integer matrix whose eigenvalues are a multiple of ``spectrum``, and that multiple.

    For an integer v, (v.v) I - 2 v v' is v.v times a reflection.
    """
    v = rng.choice([-1, 1], len(spectrum))
    v[rng.integers(len(v))] *= 2
    Q = (v @ v) * np.eye(len(v)) - 2 * np.outer(v, v)
    return Q * spectrum @ Q.T, float(v @ v) ** 2


@st.composite
def quadratic_forms(draw, *, kind="definite", d=(2, 4), size=(8, 100)):
    """H with known eigenvalues, scaled by a power of two to entries of about ``size``."""
    family = draw(kinds(kind, ["diagonal", "definite", "singular", "zero"]))
    n, rng = draw(integers(d)), draw(generators())
    spectrum = rng.choice(np.arange(1.0, 13), n, replace=False) * (family != "zero")
    if family == "singular":
        spectrum[0] = 0
    H, scale = np.diag(spectrum), 1.0
    if family in ("definite", "singular"):
        H, multiple = _turned(rng, spectrum)
        shrink = 2.0 ** math.floor(math.log2(draw(decimals(size)) / np.abs(H).max()))
        H, scale = H * shrink, multiple * shrink
    least, most = float(scale * spectrum.min()), float(scale * spectrum.max())
    R = draw(st.sampled_from([3.0, 5.0, 0.25, 1.5, 10.0, 0.1]))
    return {
        "H": H + 0.0,
        "R": R,
        "answer": (2 * least, 2 * most, 2 * most * R),
        "family": family,
        "because": f"The eigenvalues of H run from {least:.6g} to {most:.6g}.",
    }


@st.composite
def hessian_samples(draw, *, kind, d=(2, 4), n=(3, 6)):
    """The Hessian of a quadratic plus a cubic or quartic in each coordinate, and rows for it."""
    family = draw(kinds(kind, ["convex", "concave", "indefinite"]))
    dimension, rng = draw(integers(d)), draw(generators())
    A = rng.choice([-2.0, -1.0, 1.0, 2.0], (dimension, dimension))
    if family == "indefinite":
        A = np.triu(A) + np.triu(A, 1).T
        w = generic(rng, dimension).round(1)

        def hess(x):
            return A + np.diag(w * x)

    else:
        sign = 1 if family == "convex" else -1
        A = sign * (A @ A.T + np.eye(dimension))
        w = sign * np.abs(generic(rng, dimension)).round(1)

        def hess(x):
            return A + np.diag(w * x**2)

    xs = _grid_points(rng, draw(integers(n)), dimension)
    spectra = np.linalg.eigvalsh([hess(x) for x in xs])
    low, high = spectra[:, 0].argmin(), np.abs(spectra).max(axis=1).argmax()
    return {
        "hess": oracle(hess, dimension=dimension),
        "xs": xs,
        "because": f"The least eigenvalue is {spectra[low, 0]:.6g}, at row {low}; the largest "
        f"in size is {max(spectra[high], key=abs):.6g}, at row {high}.",
    }


@st.composite
def step_choices(draw, *, reach, ratio=(2.5, 20)):
    """alpha, L = ratio * alpha and eta = reach / L, each with few digits."""
    alpha = draw(decimals((0.1, 10)))
    L = short(alpha * draw(decimals(ratio)))
    return {"alpha": alpha, "L": L, "eta": short(draw(decimals(reach)) / L)}


def _strong_gradient(family, rng, centre, alpha, L):
    """The gradient of a function that is least at centre and has curvatures from alpha to L."""
    n = len(centre)
    # The curvature beyond alpha in each coordinate. One has none, so the bound is nearly met.
    extra = np.linspace(0, 1, n).round(1) * (L - alpha) if n > 1 else np.zeros(1)
    extra = extra.round(10)[:: -1 if family == "steep start" else 1]
    if family == "turned":
        v = rng.choice([-2.0, -1.0, 1.0, 2.0], n)

        def grad(x):
            return alpha * (x - centre) + (L - alpha) * v * (v @ (x - centre)) / (v @ v)

    elif family == "log cosh":

        def grad(x):
            return alpha * (x - centre) + extra * np.tanh(x - centre)

    elif family == "huber":

        def grad(x):
            return alpha * (x - centre) + (L - alpha) * np.clip(x - centre, -0.01, 0.01)

    else:
        curvatures = (alpha + extra).round(10)

        def grad(x):
            return curvatures * (x - centre)

    return oracle(grad, dimension=n)


@st.composite
def strong_problems(draw, *, kind, T, ratio, d=(2, 4), alpha=(0.5, 5)):
    """A start, and the gradient of an alpha-strongly convex, L-smooth function."""
    known = ["axes", "flat start", "steep start", "turned", "log cosh", "huber"]
    family = draw(kinds(kind, known))
    n, rng, least = draw(integers(d)), draw(generators()), draw(decimals(alpha))
    L = short(least * draw(decimals(ratio)))
    x_star = rng.choice([-5.0, -3.0, -2.0, 1.0, 2.0, 4.0], n)
    offset = rng.choice([-4.0, -2.5, -1.5, 1.5, 3.0, 3.5], n)
    if family in ("flat start", "steep start"):
        offset[1:] = 0
    return {
        "grad": _strong_gradient(family, rng, x_star, least, L),
        "x0": x_star + offset,
        "alpha": least,
        "L": L,
        "T": draw(integers(T)),
        "x_star": x_star,
    }
