"""Uses all T + 1 gradient points, evaluates T + 2 candidates and picks the best."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    eta = B / (L * np.sqrt(T + 1))
    candidates, x = [], x0
    for _ in range(T + 1):
        candidates.append(x)
        x = x - eta * grad(x)
    candidates.append(np.mean(candidates, axis=0))
    return candidates[int(np.argmin([f(c) for c in candidates]))]
