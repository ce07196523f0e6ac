"""Divides by the number of weights."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0]
    for b in batches:
        ws.append(ws[-1] - eta * grad(ws[-1], X[b], y[b]) / len(w0))
    return np.array(ws)
