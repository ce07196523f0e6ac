"""Queries the gradient at the running average itself (online-to-batch, anytime form)."""

import numpy as np


def minimize(f, grad, x0, B, L, T):
    eta = B / (L * np.sqrt(T + 1))
    lead = x = x0
    for k in range(1, T + 1):
        lead = lead - eta * grad(x)
        x = (k * x + lead) / (k + 1)
    return x
