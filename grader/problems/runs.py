"""Starting points and step sizes for descent whose every iterate will be compared."""

from collections.abc import Sequence

import numpy as np
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.convex import convex_expressions
from grader.problems.moves import movable
from grader.problems.plain import (
    Values,
    Whole,
    decimals,
    generators,
    generic,
    integers,
    kinds,
    short,
)

_KINDS = [
    "bowl",
    "quadratic",
    "smooth",
    "kinked",
    "wavy",
    "steep",
    "flat",
    "overshooting",
    "cancelling",
    "far",
    "at the minimiser",
    "from the origin",
    "near the origin",
    "creeping",
    "gathering speed",
    "level slope",
]


@movable()
@st.composite
def descent_runs(
    draw: st.DrawFn,
    *,
    kind: str | Sequence[str] | None = None,
    d: Whole = (1, 8),
    T: Whole = (0, 200),
) -> Values:
    """grad, x0, eta and T. Whether the run is stable has to be measured."""
    family = draw(kinds(kind, _KINDS))
    n, steps, rng = draw(integers(d)), draw(integers(T)), draw(generators())
    n = max(n, 2) if family == "cancelling" else n
    centre = rng.integers(-5, 6, n).astype(float)
    x0 = (centre + generic(rng, n)).round(2)
    u = [x - float(c) for x, c in zip(ex.variables(n), centre, strict=True)]
    weights = rng.integers(1, 4, n)
    f = ex.dot(weights, [entry**2 for entry in u])
    eta = draw(decimals((0.01, 0.15)))
    if family == "quadratic":
        f += ex.dot(rng.choice([-1, 1], n), u) ** 2
        eta = short(eta / n)
    elif family == "smooth":
        f = draw(convex_expressions(centre, smooth=True, depth=0)) + 0.1 * f
        eta = short(eta / n)
    elif family == "kinked":
        f = ex.dot(weights, [abs(entry) for entry in u])
        eta = round(0.5007 + eta, 4)
    elif family == "wavy":
        f = ex.dot(weights, [ex.cos(entry) for entry in u])
    elif family in ("steep", "flat"):
        scale = 1e15 if family == "steep" else 1e-20
        f, eta = scale * f, short(eta / scale)
    elif family == "overshooting":
        # The steepest coordinate swings ever wider, but at most 20 times wider in all.
        eta = short((1 + min(1.5, 20 ** (1 / max(steps, 1)))) / (2 * weights.max()), 3)
    elif family == "cancelling":
        f = (u[0] - u[1]) ** 2
    elif family == "far":
        x0 = (3e5 * (x0 - centre)).round()
    elif family == "from the origin":
        f, x0 = f + ex.total(u), np.zeros(n)
    elif family == "near the origin":
        f = ex.dot(weights, [x**2 for x in ex.variables(n)])
        x0 = (x0 - centre) * np.resize([3.07e-7, 1.13e-5], n)
    elif family == "creeping":
        # Neighbouring iterates look equal to np.allclose, and still add up to a visible move.
        x0, eta = (x0 + 20 * np.sign(x0 + 0.001)).round(2), short(eta / 1e5)
    elif family == "gathering speed":
        # From near a crest, the gradient grows some hundredfold before it shrinks.
        f = 3 * ex.total(ex.cos(entry) for entry in u)
        x0, eta = (centre + 0.003 * np.sign(x0 - centre)).round(3), round(eta + 0.15, 3)
    elif family == "level slope":
        f = ex.dot(weights, u)
    elif family == "at the minimiser":
        x0 = centre
    return {"grad": ex.gradient_oracle(f, n), "x0": x0, "eta": eta, "T": steps, "family": family}
