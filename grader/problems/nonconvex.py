"""Functions that are not convex on a box, each with two points whose chord shows it.

A shape is written on the cube [-1, 1]^d and then moved to the box, which changes neither its
values nor the share of random chords that expose it.
"""

from collections.abc import Callable, Sequence

import numpy as np
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.convex import boxes
from grader.problems.expression import Expression
from grader.problems.plain import Array, Values, Whole, decimals, integers, kinds

# The least dimension, the function of two of the cube's coordinates, and a chord's ends in them.
Shape = tuple[int, Callable[[Expression, Expression], Expression], list[list[float]]]

_CLEAR: dict[str, Shape] = {
    "concave": (1, lambda u, v: -(u**2), [[-1, 0], [1, 0]]),
    "double well": (1, lambda u, v: (2 * u**2 - 1) ** 2, [[-0.5, 0], [0.5, 0]]),
    "monotone": (1, lambda u, v: ex.log(4 * u + 5), [[-1, 0], [1, 0]]),
    "off centre": (1, lambda u, v: u**3 + 0.5 * u**2, [[-1, 0], [0, 0]]),
    "concave kink": (1, lambda u, v: u**2 - abs(u), [[-0.5, 0], [0.5, 0]]),
    "shallow": (1, lambda u, v: -0.005 * u**2, [[-1, 0], [1, 0]]),
    "raised": (1, lambda u, v: 500 - 3 * u**2, [[-1, 0], [1, 0]]),
    "saddle": (2, lambda u, v: u * v, [[-1, 1], [1, -1]]),
    "inner saddle": (2, lambda u, v: u**4 + v**4 + u * v - u**2, [[-0.5, 0.5], [0.5, -0.5]]),
}


@st.composite
def nonconvex_functions(
    draw: st.DrawFn, *, kind: str | Sequence[str] | None = None, d: Whole = (1, 4)
) -> Values:
    """A function that at least a tenth of random chords show not to be convex."""
    family = draw(kinds(kind, [*_CLEAR, "only on the box"]))
    n = draw(integers(d))
    if family != "only on the box":
        return draw(_on_a_box(family, _CLEAR[family], n))
    # Convex around the origin, and around the first coordinate's range if there are more.
    *others, last = ex.variables(n)
    lo, hi = np.array([-1.0] * (n - 1) + [2]), np.array([1.0] * (n - 1) + [4])
    f = 0.1 * ex.total(entry**2 for entry in others) - draw(st.integers(1, 9)) * ex.cos(last)
    ends = np.zeros((2, n))
    ends[:, -1] = 2, 4
    return _case(family, f, lo, hi, ends)


@st.composite
def faintly_nonconvex_functions(
    draw: st.DrawFn, *, kind: str | Sequence[str] = "dent", d: Whole = (1, 4)
) -> Values:
    """A function that few random chords expose. How few has to be measured."""
    chosen, n = draw(kinds(kind, ["dent", "low rim", "high rim"])), draw(integers(d))
    shape: Shape
    if chosen != "dent":
        side = 1 if chosen == "high rim" else -1
        shape = (1, lambda u, v: _rim(side * u), [[0.2 * side, 0.0], [1.0 * side, 0.0]])
    elif n == 1 or draw(st.integers(0, 2)) == 2:
        # A dent at one end of the range.
        side, bend = draw(st.sampled_from([1, -1])), draw(decimals((1.7, 2.6)))
        ends = [[0.5 * side, 0.0], [1.0 * side, 0.0]]
        shape = (1, lambda u, v: u**2 - bend * ex.Maximum(side * u - 0.4, u * 0) ** 2, ends)
    else:
        bend = draw(decimals((0.021, 0.028)))
        shape = (2, lambda u, v: u**2 - bend * v**2, [[0, -1], [0, 1]])
    return draw(_on_a_box("faint", shape, n))


def _rim(u: Expression) -> Expression:
    """A chord lies below this only if both its ends are in the upper half, and one is far up."""
    return 8 * ex.Maximum(0.1 - u, u * 0) - ex.Maximum(u - 0.6, u * 0)


@st.composite
def _on_a_box(draw: st.DrawFn, family: str, shape: Shape, dimension: int) -> Values:
    least, function, chord = shape
    n = max(least, dimension)
    lo, hi = draw(boxes(n))
    centre, half = (lo + hi) / 2, (hi - lo) / 2
    cube = [
        (x - float(c)) * float(1 / h) for x, c, h in zip(ex.variables(n), centre, half, strict=True)
    ]
    # The last coordinates come first, since wrong answers tend to look only at the first.
    axes = draw(st.permutations(range(n - 1, -1, -1)))[:least]
    ends = np.zeros((2, n))
    ends[:, axes] = np.array(chord)[:, :least]
    scale = 1 if family in ("shallow", "raised") else draw(st.sampled_from([1, 2, 10, 100]))
    f = scale * function(cube[axes[0]], cube[axes[-1]])
    return _case(family, f, lo, hi, centre + half * ends)


def _case(family: str, f: Expression, lo: Array, hi: Array, ends: Array) -> Values:
    oracle = ex.value_oracle(f, len(lo))
    x, y = ends
    middle = oracle((x + y) / 2) + 0.0
    return {
        "f": oracle,
        "lo": lo,
        "hi": hi,
        "answer": False,
        "family": family,
        "witness": ends,
        "because": f"Halfway from {x.tolist()} to {y.tolist()}, f is {middle:.4g}, "
        f"above the chord's {(oracle(x) + oracle(y)) / 2:.4g}.",
    }
