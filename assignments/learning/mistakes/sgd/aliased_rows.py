"""Stores one array again and again."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    w, ws = w0.copy(), [w0]
    for b in batches:
        w -= eta * grad(w, X[b], y[b]) / len(b)
        ws.append(w)
    return np.array(ws)
