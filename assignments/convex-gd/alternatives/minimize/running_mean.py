"""Keeps a running mean, prints progress, and has other parameter names and an option."""

import numpy as np


def minimize(objective, subgradient, start, radius, lipschitz, steps, log_every=50):
    x, mean = start.copy(), start.copy()
    for k in range(1, steps + 1):
        x = x - radius * subgradient(x) / (lipschitz * np.sqrt(steps))
        mean += (x - mean) / (k + 1)
        if k % log_every == 0:
            print(k, objective(mean))
    return mean
