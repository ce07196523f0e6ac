"""The functions in the cases, each with the constants that hold for it.

Points and matrices mostly come from ranges in the YAML, whose shapes use the dimension ``d``.
"""

import numpy as np
import shapes
from hypothesis import strategies as st

from grader.api import oracle
from grader.problems import expression as ex
from grader.problems.moves import movable
from grader.problems.plain import decimals, generators, generic, integers, kinds, short, tidy


@movable()
@st.composite
def bent_planes(draw, *, d):
    """A linear function, plus a bend in the last coordinate."""
    n, rng = draw(integers(d)), draw(generators())
    x, bend = ex.variables(n), draw(st.sampled_from([lambda u: u**2, abs, ex.sin]))
    return {"f": ex.value_oracle(ex.dot(generic(rng, n).round(1), x) + bend(x[-1]), n), "d": n}


@st.composite
def _questions(draw, table, kind, holds, room):
    """A shape moved to a box, and a constant that ``holds`` with a factor of ``room``, or not."""
    family, rng = draw(kinds(kind, list(table))), draw(generators())
    shape = table[family]
    n = len(shape.half_sides)
    # The centres differ, so that one coordinate's bounds will not do for another.
    centre, sign = rng.choice([-3.0, -2.0, 2.0, 3.0], n, replace=False), int(rng.choice([1, -1]))
    f = shape.function(*(sign * (x - c) for x, c in zip(ex.variables(n), centre, strict=True)))
    if not holds:
        constant = draw(decimals(shape.broken))
    elif table is shapes.STRONGLY_CONVEX:
        constant = shape.sharp / draw(decimals(room))
    else:
        constant = shape.sharp * draw(decimals(room))
    box = {"lo": tidy(centre - shape.half_sides), "hi": tidy(centre + shape.half_sides)}
    return f, short(constant, 3), {**box, "sharp": shape.sharp, "answer": holds, "family": family}


@movable(L="slope", sharp="slope")
@st.composite
def lipschitz_questions(draw, *, kind, holds, room=(1.03, 1.1)):
    f, L, case = draw(_questions(shapes.LIPSCHITZ, kind, holds, room))
    return {**case, "f": ex.value_oracle(f, len(case["lo"])), "L": L}


@movable(L="curvature", sharp="curvature")
@st.composite
def smoothness_questions(draw, *, kind, holds, room=(1.03, 1.1)):
    f, L, case = draw(_questions(shapes.SMOOTH, kind, holds, room))
    return {**case, "grad": ex.gradient_oracle(f, len(case["lo"])), "L": L}


@movable(sharp="curvature")
@st.composite
def strong_convexity_questions(draw, *, kind, holds, room=(1.03, 1.1)):
    f, alpha, case = draw(_questions(shapes.STRONGLY_CONVEX, kind, holds, room))
    n = len(case["lo"])
    return {**case, "f": ex.value_oracle(f, n), "grad": ex.gradient_oracle(f, n), "alpha": alpha}


@movable(L="curvature")
@st.composite
def curved_functions(draw, *, kind="loose", d):
    """f and its gradient, with constants alpha and L that hold everywhere."""
    family = draw(kinds(kind, ["loose", "alpha is zero", "equal constants"]))
    n, rng = draw(integers(d)), draw(generators())
    x, weights = ex.variables(n), rng.integers(2, 5, n)
    if family == "equal constants":
        weights[:] = weights[0]
    f = ex.dot(weights, [entry**2 for entry in x]) + ex.dot(rng.choice([-3, -1, 2, 3], n), x)
    alpha, L = 2.0 * weights.min(), 2.0 * weights.max()
    if family != "equal constants":
        f += ex.sin(x[0])  # It changes a curvature by at most 1.
        alpha = 0.0 if family == "alpha is zero" else alpha - draw(st.sampled_from([1, 1.5, 2.5]))
        L += draw(st.integers(1, 9))
    oracles = {"f": ex.value_oracle(f, n), "grad": ex.gradient_oracle(f, n)}
    return {**oracles, "alpha": alpha, "L": L, "d": n, "family": family}


@movable()
@st.composite
def hessians(draw, *, kind, d):
    """The Hessian of a quadratic plus a cubic or a quartic in each coordinate."""
    family = draw(kinds(kind, ["convex", "concave", "indefinite"]))
    n, rng = draw(integers(d)), draw(generators())
    A, w = rng.choice([-2.0, -1.0, 1.0, 2.0], (n, n)), generic(rng, n).round(1)
    if family == "indefinite":
        A, power = np.triu(A) + np.triu(A, 1).T, 1
    else:
        sign = 1 if family == "convex" else -1
        A, w, power = sign * (A @ A.T + np.eye(n)), sign * np.abs(w), 2

    def hess(x):
        return A + np.diag(w * x**power)

    return {"hess": oracle(hess, dimension=n), "d": n, "family": family}


def diagonal_matrices(*, d):
    entries = st.lists(decimals((0.5, 9)), min_size=d[0], max_size=d[1], unique=True)
    return entries.map(np.diag)


def _strong_gradient(family, rng, centre, alpha, L):
    """The gradient of a function that is least at centre and has curvatures from alpha to L."""
    n = len(centre)
    # The first coordinate has the least curvature, so that the bound is nearly met.
    curvatures = tidy(alpha + np.linspace(0, 1, n).round(1) * (L - alpha))
    v = rng.choice([-2.0, -1.0, 1.0, 2.0], n)
    if family == "turned":

        def grad(x):
            return alpha * (x - centre) + (L - alpha) * v * (v @ (x - centre)) / (v @ v)

    elif family == "log cosh":

        def grad(x):
            return alpha * (x - centre) + (curvatures - alpha) * np.tanh(x - centre)

    elif family == "banded":
        # Momentum that is tuned for quadratics can circle this for ever.

        def grad(x):
            return L * (x - centre) - (L - alpha) * (np.clip(x - centre, 1, 2) - 1)

    else:

        def grad(x):
            return curvatures * (x - centre)

    return oracle(grad, dimension=n)


@movable(L="curvature")
@st.composite
def strong_problems(draw, *, kind, d, ratio, T):
    """A start, and the gradient of a function for which L is ``ratio`` times alpha.

    A "flat start" lies along the least curved axis, and a "steep start" along the most curved.
    """
    known = ["axes", "turned", "flat start", "steep start", "log cosh", "banded"]
    family, n, rng = draw(kinds(kind, known)), draw(integers(d)), draw(generators())
    alpha = draw(decimals((0.5, 5)))
    L = short(alpha * draw(decimals(ratio)))
    x_star = rng.choice([-5.0, -3.0, -2.0, 1.0, 2.0, 4.0], n)
    offset = rng.choice([-4.0, -2.5, -1.5, 1.5, 3.0, 3.5], n)
    if family.endswith("start"):
        offset *= np.eye(n)[0 if family == "flat start" else -1]
    return {
        "grad": _strong_gradient(family, rng, x_star, alpha, L),
        "x0": x_star + offset,
        "alpha": alpha,
        "L": L,
        "T": draw(integers(T)),
        "x_star": x_star,
        "family": family,
    }
