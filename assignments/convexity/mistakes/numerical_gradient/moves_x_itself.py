"""Steps in x itself, and never steps back."""

import numpy as np


def numerical_gradient(f, x):
    gradient = np.zeros(len(x))
    for i in range(len(x)):
        before = f(x)
        x[i] += 1e-6
        gradient[i] = (f(x) - before) / 1e-6
    return gradient
