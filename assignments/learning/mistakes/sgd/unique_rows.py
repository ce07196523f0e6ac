"""Removes the repeats from each batch."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0]
    for b in map(np.unique, batches):
        ws.append(ws[-1] - eta * grad(ws[-1], X[b], y[b]) / len(b))
    return np.array(ws)
