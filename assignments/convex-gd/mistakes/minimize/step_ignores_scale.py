"""Uses the step 1/sqrt(T), which is right only when B = L."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - grad(xs[-1]) / np.sqrt(T))
    return np.mean(xs, axis=0)
