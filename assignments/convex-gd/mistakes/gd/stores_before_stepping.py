"""Stores each point before its step, so the start appears twice."""


def gd(grad, x0, eta, T):
    x, rows = x0, [x0]
    for _ in range(T):
        rows.append(x)
        x = x - eta * grad(x)
    return rows
