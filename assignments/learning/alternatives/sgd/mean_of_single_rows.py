"""Asks about each row alone, all at the same weights."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0]
    for b in batches:
        ws.append(ws[-1] - eta * np.mean([grad(ws[-1], X[i], y[i]) for i in b], axis=0))
    return np.array(ws)
