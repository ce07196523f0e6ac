"""Bisects when d = 1 and averages subgradient steps otherwise."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    if len(x0) == 1:
        left, right = x0 - B, x0 + B
        for _ in range(T):
            middle = (left + right) / 2
            slope = grad(middle)[0]
            if slope == 0:
                return middle
            left, right = (left, middle) if slope > 0 else (middle, right)
        return (left + right) / 2
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - B / (L * np.sqrt(T)) * grad(xs[-1]))
    return np.mean(xs, axis=0)
