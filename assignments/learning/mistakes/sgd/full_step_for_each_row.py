"""Takes a whole step for each row of a batch."""

import numpy as np


def sgd(grad, w0, X, y, batches, eta):
    w, ws = w0, [w0]
    for b in batches:
        for i in b:
            w = w - eta * grad(w, X[[i]], y[[i]])
        ws.append(w)
    return np.array(ws)
