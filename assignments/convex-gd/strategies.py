"""Functions for the listed cases, and the few strategies that are not built in."""

import math

import numpy as np
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems import hard
from grader.problems.plain import generators, generic

x1, x2 = ex.variables(2)

kinked_bowl = ex.value_oracle(x1**2 + x2**2 + abs(x1 - x2), 2)
dome = ex.value_oracle(-(x1**2), 1)
towards_five = ex.gradient_oracle((x1 - 5) ** 2, 1)
raised_parabola = ex.value_oracle(x1**2 + 3, 1)

_VEE = 2 * abs(x1 - 20) + 1
vee, vee_slope = ex.value_oracle(_VEE, 1), ex.gradient_oracle(_VEE, 1)

_ZIGZAG = 0.28 * abs(x1 - 3) + 0.96 * abs(x2 - 2) + 1
zigzag, zigzag_slope = ex.value_oracle(_ZIGZAG, 2), ex.gradient_oracle(_ZIGZAG, 2)


@st.composite
def planes(draw, *, d, is_level=False):
    """Values in the tens, whose rounding breaks an exact comparison but no tolerance of 1e-12."""
    rng = draw(generators())
    slopes = np.zeros(d) if is_level else generic(rng, d, 4)
    return {
        "f": ex.value_oracle(ex.dot(slopes, ex.variables(d)) + generic(rng, 1, 9)[0], d),
        "lo": np.full(d, -4.0),
        "hi": np.full(d, 5.0),
        "answer": True,
        "family": "level" if is_level else "affine",
        "because": "f is affine, so every chord lies exactly on its graph.",
    }


def rounding_cannot_change_the_count(B, L, eps):
    equality = (L * B / eps) ** 2
    is_clear = abs(equality - max(1, round(equality))) >= max(0.01, 2e-5 * equality)
    are_powers_of_two = all(math.frexp(number)[0] == 0.5 for number in (B, L, eps))
    return 0.001 <= equality <= 10_000 and (is_clear or are_powers_of_two)


# PEPit's worst function for the best iterate of 9 steps B/(L sqrt(t)), which misses the bound by
# 17%. Row t is the gradient at x_t, without its trailing zeros.
_SHRINKING_SLOPES = [
    [1.0],
    [-0.4444, 0.8958],
    [-0.1721, -0.2735, 0.9463],
    [-0.115, -0.1551, -0.1769, 0.9651],
    [-0.0886, -0.1358, -0.1125, -0.1234, 0.9725],
    [-0.072, -0.1221, -0.1076, -0.0884, -0.086, 0.9763],
    [-0.0598, -0.1099, -0.1018, -0.0852, -0.0708, -0.0571, 0.979],
    [-0.0497, -0.1006, -0.0968, -0.0818, -0.0677, -0.0515, -0.0421, 0.981],
    [-0.0412, -0.0936, -0.0929, -0.0789, -0.065, -0.049, -0.0371, -0.039, 0.9824],
    [-0.0275, -0.0904, -0.0914, -0.0769, -0.0625, -0.0468, -0.0353, -0.0344, -0.0368, 0.9833],
]
_SHRINKING_START = [0.3902, 0.1331, 0.214, 0.265, 0.2958, 0.3186, 0.3383, 0.3552, 0.3702, 0.3839]

# The same for 16 steps of half the best size, which miss it by 0.6%. Entry t is the inner product
# of the gradient at x_t with every later one.
_HALVED_OVERLAPS = [0.05, 0.048, 0.046, 0.043, 0.04, 0.036, 0.031, 0.023, 0.012, *[0.0] * 8]


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _worst_case(slopes, start, T):
    shape = hard.floored(_unit(slopes), _unit(start))
    problems = hard.disguises(shape, d=1, B=(0.1, 100), L=(0.1, 100))
    return problems.map(lambda problem: {**problem, "T": T, "family": "worst case"})


def against_shrinking_steps():
    size = len(_SHRINKING_START)
    slopes = np.array([np.pad(row, (0, size - len(row))) for row in _SHRINKING_SLOPES])
    return _worst_case(slopes, np.array(_SHRINKING_START), size - 1)


def against_halved_steps():
    t = np.arange(len(_HALVED_OVERLAPS))
    products = np.array(_HALVED_OVERLAPS)[np.minimum.outer(t, t)]
    np.fill_diagonal(products, 1)
    slopes = np.linalg.cholesky(products)
    return _worst_case(slopes, np.linalg.solve(slopes, np.ones(len(t))), len(t) - 1)
