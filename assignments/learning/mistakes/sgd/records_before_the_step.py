"""Stores each row before its step."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    w, ws = w0, [w0]
    for b in batches:
        ws.append(w)
        w = w - eta * grad(w, X[b], y[b]) / len(b)
    return np.array(ws)
