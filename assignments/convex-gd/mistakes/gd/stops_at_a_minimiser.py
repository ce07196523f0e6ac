"""Returns fewer rows once the gradient is tiny."""

import numpy as np


def gd(grad, x0, eta, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1]
        if np.linalg.norm(grad(x)) < 1e-8:
            break
        xs.append(x - eta * grad(x))
    return np.array(xs)
