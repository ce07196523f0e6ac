"""Functions on which plain descent is as slow as it can be."""

import numpy as np
from hypothesis import strategies as st

from grader.api import oracle


@st.composite
def long_slopes(draw, T):
    """A Huber function whose gentle straight part is too long to cross with steps of 1/L."""
    steps = draw(st.integers(*T))
    L, B = float(draw(st.integers(1, 9))), float(draw(st.integers(1, 9)))
    centre = np.array(draw(st.lists(st.integers(-20, 20), min_size=1, max_size=3)), dtype=float)
    bend = B / (2 * steps + 1)

    def f(x):
        r = np.linalg.norm(x - centre)
        return L * min(r, bend) * (r - min(r, bend) / 2)

    def grad(x):
        return L * (x - centre) * bend / max(np.linalg.norm(x - centre), bend)

    d = len(centre)
    return {
        "f": oracle(f, dimension=d),
        "grad": oracle(grad, dimension=d),
        "x0": centre + B * np.eye(d)[-1],
        "L": L,
        "T": steps,
        "B": B,
        "f_star": 0.0,
    }
