"""Takes every step from w0."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0]
    for b in batches:
        ws.append(w0 - eta * grad(w0, X[b], y[b]) / len(b))
    return np.array(ws)
