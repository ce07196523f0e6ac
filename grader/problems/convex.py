"""Functions that are convex by construction: atoms, joined by rules that keep convexity."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np
from hypothesis import assume
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.expression import Expression
from grader.problems.plain import Array, Values, Whole, generators, generic, integers, kinds
from grader.problems.traps import cliff

LARGEST_VALUE = 1e3

_SMOOTH_ATOMS: list[Callable[[Expression], Expression]] = [
    lambda u: u**2,
    ex.logistic,
    lambda u: ex.exp(0.1 * u),
    lambda u: (0.2 * u) ** 4,
]
_KINKED_ATOMS: list[Callable[[Expression], Expression]] = [
    abs,
    ex.hinge,
    ex.distance_to_unit_interval,
]


@st.composite
def boxes(draw: st.DrawFn, dimension: int, kind: str = "plain") -> tuple[Array, Array]:
    """Corners lo and hi within [-10, 10], with a different range in each coordinate.

    The sides of a "narrow" box are barely 0.1, those of a "wide" one nearly 20, and an "uneven"
    one has both. In a "nested" one, each coordinate's range lies well inside the next one's.
    """
    if draw(kinds(kind, ["plain", "narrow", "wide", "uneven", "nested"])) == "nested":
        reach = np.geomspace(8, 0.5, dimension)[::-1].round(1)
        return -reach, reach
    if kind == "plain":
        lows = draw(
            st.lists(st.integers(-5, 4), min_size=dimension, max_size=dimension, unique=True)
        )
        sides = [draw(st.sampled_from([2, 1, 4, 0.5])) for _ in lows]
        return np.array(lows, float), np.add(lows, sides, dtype=float)
    narrow = draw(st.permutations([(9.899, 10), (-10, -9.899), (0.013, 0.114), (-3.257, -3.156)]))
    wide = draw(st.permutations([(-10, 10), (-10, 6), (-6, 10), (-8, 8)]))
    if kind == "uneven":
        ranges = [narrow[0], wide[0], narrow[1], wide[1]]
    else:
        ranges = list(narrow if kind == "narrow" else wide)
    lo, hi = np.resize(ranges, (dimension, 2)).astype(float).T
    return lo, hi


@st.composite
def affine_forms(draw: st.DrawFn, through: Array) -> Expression:
    """w.(x - through), so that an atom's kink or bend lies where the points will be."""
    weights = generic(draw(generators()), len(through), 2).round(1)
    return ex.dot(weights, ex.variables(len(through))) - round(float(weights @ through), 1)


@st.composite
def convex_expressions(
    draw: st.DrawFn, centre: Array, *, smooth: bool, depth: int = 1
) -> Expression:
    """An atom of an affine form, or a sum, maximum or increasing function of simpler ones."""
    if depth == 0:
        forms = affine_forms(centre)
        atoms = st.sampled_from(_SMOOTH_ATOMS if smooth else _KINKED_ATOMS)
        of_one = st.builds(lambda atom, u: atom(u), atoms, forms)
        if smooth:
            return draw(of_one | st.builds(ex.LogSumExp, forms, forms))
        return draw(of_one | st.builds(ex.Norm, st.tuples(forms, forms)))
    first = draw(convex_expressions(centre, smooth=smooth, depth=depth - 1))
    rule = draw(st.sampled_from(["sum", "maximum", "increasing"]))
    if rule == "increasing":
        return ex.exp(0.1 * first)
    second = draw(convex_expressions(centre, smooth=smooth or draw(st.booleans()), depth=0))
    if rule == "sum":
        return first + draw(st.sampled_from([1, 2, 0.5])) * second
    return ex.LogSumExp(first, second) if smooth else ex.Maximum(first, second)


# Each is convex on its range, and not a little way outside it, near the origin or on [-1, 1].
_CONVEX_ON_A_RANGE: list[tuple[Callable[[Expression], Expression], float, float]] = [
    (ex.cos, 2, 4),
    (ex.sin, -3, -1),
    (lambda u: -0.1 * (u + 4) ** 3, -8, -4.25),
    (lambda u: -ex.log(u - 4), 4.25, 9),
]


@st.composite
def convex_functions(
    draw: st.DrawFn,
    *,
    kind: str | Sequence[str] | None = None,
    d: Whole = (1, 4),
    depth: int = 1,
    kinks: bool = False,
    on_a_cliff: bool = False,
) -> Values:
    """A function f that is convex on the box from lo to hi.

    To any kind, ``kinks`` adds some, and ``on_a_cliff`` a steep fall just outside the box.
    """
    family = draw(kinds(kind, ["smooth", "kinked", "affine", "only on the box"]))
    n = draw(integers(d))
    x = ex.variables(n)
    lo, hi = draw(boxes(n))
    because = "f is built from convex pieces, by rules that keep convexity."
    if family == "affine":
        # Large generic coefficients make rounding break the equality that affine functions meet.
        f = ex.dot(generic(draw(generators()), n, 40) + 0.37, x) + 100.3
        because = "f is affine, so every chord lies exactly on its graph."
    elif family == "only on the box":
        pieces = draw(st.permutations(_CONVEX_ON_A_RANGE))[:n]
        f = ex.total(piece(entry) for (piece, _, _), entry in zip(pieces, x, strict=True))
        lo, hi = np.array([ends for _, *ends in pieces], float).T
        because = "Each term of f curves upwards between lo and hi."
    else:
        f = draw(convex_expressions((lo + hi) / 2, smooth=family == "smooth", depth=depth))
    if kinks:
        f += abs(draw(affine_forms((lo + hi) / 2)))
        because = f"{because} The absolute value of an affine function is convex too."
    if on_a_cliff:
        f += cliff(lo, hi)
        because = f"{because} Its last terms are zero on the box."
    oracle = ex.value_oracle(f, n)
    # A convex function is largest at a corner, and none of these falls as far as it rises.
    corners = itertools.product(*zip(lo, hi, strict=True))
    assume(all(abs(oracle(corner)) <= LARGEST_VALUE for corner in corners))
    return {"f": oracle, "lo": lo, "hi": hi, "answer": True, "family": family, "because": because}
