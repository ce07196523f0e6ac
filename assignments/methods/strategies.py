"""The functions on which the methods are run, and the promises that keep ties out of the runs.

Each is written near the origin and at size 1. ``movable`` adds the options that take it elsewhere.
"""

import numpy as np
from hypothesis import strategies as st

from grader.api import oracle
from grader.problems.moves import movable
from grader.problems.plain import decimals, generators, generic, integers, kinds
from grader.problems.traps import patterned


def _oracles(d, *functions):
    return {each.__name__: oracle(each, dimension=d) for each in functions}


def _bowl(rng, H, centre):
    """A quadratic with a rounded kink at its minimiser, which Newton's step can overshoot."""
    kink = int(rng.integers(2, 7))

    def f(x):
        u = x - centre
        return u @ H @ u / 2 + kink * np.logaddexp(u, -u).sum()

    def grad(x):
        return H @ (x - centre) + kink * np.tanh(x - centre)

    def hess(x):
        return H + kink * np.diag(1 - np.tanh(x - centre) ** 2)

    return _oracles(len(H), f, grad, hess), np.linalg.norm(H, 2) + kink


def _tilted_bowl(H, start, slope):
    """A quadratic whose gradient at ``start`` is exactly ``slope``."""

    def f(x):
        return (slope + H @ (x - start) / 2) @ (x - start)

    def grad(x):
        return slope + H @ (x - start)

    def hess(x):
        return H

    return _oracles(len(H), f, grad, hess), np.linalg.norm(H, 2)


@st.composite
def _smooth_problems(draw, d, start, reach=5):
    """f, grad, hess, a start x0 with entries up to ``reach``, and a smoothness constant L.

    At a "patterned" start, a careless test takes the gradient for zero.
    """
    start = draw(kinds(start, ["plain", "origin", "minimiser", "patterned"]))
    d, rng = draw(integers(d)), draw(generators())
    slant = rng.choice([-2, -1, 1, 2], d)
    H = np.outer(slant, slant) + np.diag(rng.integers(1, 4, d)).astype(float)
    x0 = np.zeros(d) if start == "origin" else generic(rng, d, reach)
    if start == "patterned":
        oracles, curvature = _tilted_bowl(H, x0, draw(patterned(d)))
    else:
        centre = x0 if start == "minimiser" else generic(rng, d).round(1)
        oracles, curvature = _bowl(rng, H, centre)
    return oracles | {"x0": x0, "L": float(np.ceil(curvature + 0.5))}


@movable(L="curvature")
@st.composite
def descents(draw, *, d, T, start="plain", slack=1):
    """L is ``slack`` times too large. A loose constant keeps a long run moving to its end."""
    problem = draw(_smooth_problems(d, start))
    L = slack * problem["L"]
    return {"grad": problem["grad"], "x0": problem["x0"], "L": L, "T": draw(integers(T))}


@movable(L="curvature", weight="slope")
@st.composite
def lassos(draw, *, d, T, weight=(0.5, 9), start="plain", slack=1):
    run = draw(descents(d=d, T=T, start=start, slack=slack))
    return run | {"weight": draw(decimals(weight))}


@movable()
@st.composite
def newton_runs(draw, *, d, T, start="plain"):
    problem = draw(_smooth_problems(d, start))
    return {name: problem[name] for name in ("grad", "hess", "x0")} | {"T": draw(integers(T))}


@movable()
@st.composite
def ball_runs(draw, *, d, T, start="plain"):
    """The start lies inside the ball."""
    problem = draw(_smooth_problems(d, start, reach=0.9))
    radius = np.floor(np.abs(problem["x0"]).sum()) + draw(st.sampled_from([2, 3, 1.5, 5]))
    run = {"grad": problem["grad"], "x0": problem["x0"], "radius": float(radius)}
    return run | {"T": draw(integers(T))}


def one_entry_leads(reference, grad, x0, radius, T):
    """At every step, one entry of the gradient is clearly the largest in size, and is not zero."""
    sizes = np.sort([[0, *np.abs(grad(x))] for x in reference(grad, x0, radius, T)])
    return (sizes[:, -1] - sizes[:, -2] > 1e-3 * sizes.max()).all()


@movable()
@st.composite
def line_searches(draw, *, d, start="plain"):
    problem = draw(_smooth_problems(d, start))
    return {"f": problem["f"], "grad": problem["grad"], "x": problem["x0"]}


def ends_soon_and_clearly(f, grad, x, eta, shrink):
    """Within 20 tries, none of which comes near to a tie."""
    g = grad(x)
    for step in eta * shrink ** np.arange(20):
        asked = step * (g @ g) / 2
        spare = f(x) - f(x - step * g) - asked
        if step < 1e-6 or abs(spare) <= 1e-3 * asked + 1e-6:
            return False
        if spare > 0:
            return True
    return False


def parabola(x):
    """Its step of 1/4 meets the condition with equality, and nothing is rounded on the way."""
    return 2 * (x[0] - 1) ** 2


def parabola_slope(x):
    return np.array([4 * (x[0] - 1)])


@movable(L="curvature")
@st.composite
def slopes(draw, *, T, near=0, far=0, d=(1, 3)):
    """A parabola that goes on as a straight line, on the start's side and on the far one.

    It bends at B / T^near and at B / T^far. A method whose steps add up to S / L on a constant
    gradient is slowest with the near bend at B / (2S + 1) (Drori and Teboulle, 2014): plain descent
    has S = T, and Nesterov's about T^2 / 8. With too much momentum, a method coasts up a gentle far
    side.
    """
    steps, d = draw(integers(T)), draw(integers(d))
    L, B, rng = float(draw(st.integers(3, 9))), float(draw(st.integers(1, 9))), draw(generators())
    centre, side = generic(rng, d, 9).round(1), rng.choice([1, -1])
    bends = side * B / steps ** draw(decimals(near)), -side * B / steps ** draw(decimals(far))
    low, high = sorted(float(f"{bend:.3g}") for bend in bends)

    def f(x):
        bent = np.clip(x - centre, low, high)
        return L * bent @ (x - centre - bent / 2)

    def grad(x):
        return L * np.clip(x - centre, low, high)

    x0 = (centre + side * B * np.eye(d)[-1]).round(1)
    return _oracles(d, f, grad) | {"x0": x0, "L": L, "T": steps, "B": B, "f_star": 0.0}
