"""Stores the array that it goes on to change as row 0."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    w = w0.copy()
    ws = [w]
    for b in batches:
        w -= eta * grad(w, X[b], y[b]) / len(b)
        ws.append(w.copy())
    return np.array(ws)
