"""Projects on the ball round x0."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T - 1):
        v = xs[-1] - B / L / T**0.5 * grad(xs[-1]) - x0
        xs.append(x0 + v * B / max(B, np.linalg.norm(v)))
    return np.mean(xs, 0)
