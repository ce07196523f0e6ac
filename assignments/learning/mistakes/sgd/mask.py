"""Selects rows with a mask, which loses repeats."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0]
    for b in batches:
        rows = np.isin(np.arange(len(X)), b)
        ws.append(ws[-1] - eta * grad(ws[-1], X[rows], y[rows]) / len(b))
    return np.array(ws)
