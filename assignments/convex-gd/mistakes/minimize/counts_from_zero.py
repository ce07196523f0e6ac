"""Uses the steps B / (L sqrt(t)) from t = 0."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for t in range(T):
        xs.append(xs[-1] - B / (L * np.sqrt(t)) * grad(xs[-1]))
    return np.mean(xs, axis=0)
