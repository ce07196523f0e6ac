"""Stores one array in every row, the first included."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    w = w0.copy()
    ws = [w]
    for b in batches:
        w -= eta * grad(w, X[b], y[b]) / len(b)
        ws.append(w)
    return np.array(ws)
