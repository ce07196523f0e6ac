"""Takes the mean gradient of the whole data set."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0]
    for _ in batches:
        ws.append(ws[-1] - eta * grad(ws[-1], X, y) / len(X))
    return np.array(ws)
