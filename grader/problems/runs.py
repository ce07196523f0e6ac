"""Starting points and step sizes for descent whose every iterate will be compared."""

from collections.abc import Sequence

from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.convex import convex_expressions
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
]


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
        scale = 1e6 if family == "steep" else 1e-12
        f, eta = scale * f, short(eta / scale)
    elif family == "overshooting":
        # The steepest coordinate swings ever wider, but at most 20 times wider in all.
        eta = short((1 + min(1.5, 20 ** (1 / max(steps, 1)))) / (2 * weights.max()), 3)
    elif family == "cancelling":
        f = (u[0] - u[1]) ** 2
    elif family == "far":
        x0 = (1e5 * (x0 - centre)).round()
    elif family == "at the minimiser":
        x0 = centre
    return {"grad": ex.gradient_oracle(f, n), "x0": x0, "eta": eta, "T": steps, "family": family}
