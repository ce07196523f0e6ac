"""Passes lists to grad, with the rows sorted, and returns nested lists."""


def sgd(grad, w0, X, y, batches, eta):
    ws = [w0.tolist()]
    for b in map(sorted, batches):
        g = grad(ws[-1], X[b].tolist(), y[b].tolist())
        ws.append([v - eta / len(b) * slope for v, slope in zip(ws[-1], g)])
    return ws
