"""Returns fewer rows once the gradient is tiny."""

import numpy as np


def newton(grad, hess, x0, T):
    x, xs = x0, [x0]
    for _ in range(T):
        if np.linalg.norm(grad(x)) < 1e-8:
            break
        x = x - np.linalg.solve(hess(x), grad(x))
        xs.append(x)
    return np.array(xs)
