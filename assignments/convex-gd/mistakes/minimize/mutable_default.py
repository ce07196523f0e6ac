"""Averages over a default list that still holds earlier calls' iterates."""

import numpy as np


def minimize(f, grad, x0, B, L, T, visited=[]):
    x = x0
    for _ in range(T):
        visited.append(x)
        x = x - B / (L * np.sqrt(T)) * grad(x)
    return np.mean(visited, axis=0)
