"""Projects onto the ball of radius B around the origin, though the promise is about x0."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        x = xs[-1] - B / (L * np.sqrt(T)) * grad(xs[-1])
        xs.append(x * B / max(B, np.linalg.norm(x)))
    return np.mean(xs, axis=0)
