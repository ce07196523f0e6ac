"""Projects the start minus all the gradients so far, which has the same bound."""

import numpy as np


def minimize_on(f, grad, project, x0, D, L, T):
    total, xs = np.zeros(len(x0)), [x0]
    for _ in range(T - 1):
        total += grad(xs[-1])
        xs.append(project(x0 - D / (L * np.sqrt(T)) * total))
    return np.mean(xs, axis=0)
