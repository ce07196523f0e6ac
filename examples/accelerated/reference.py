"""Nesterov's method."""


def accelerate(grad, x0, L, T):
    x = ahead = x0
    weight = 1.0
    for _ in range(T):
        x, previous = ahead - grad(ahead) / L, x
        weight, old = (1 + (1 + 4 * weight**2) ** 0.5) / 2, weight
        ahead = x + (old - 1) / weight * (x - previous)
    return x
