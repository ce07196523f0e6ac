"""Uses momentum that is best only in the long run, and only on quadratics."""


def minimize_strong(grad, x0, alpha, L, T):
    low, high = alpha**0.5, L**0.5
    eta, beta = 4 / (high + low) ** 2, ((high - low) / (high + low)) ** 2
    x = before = x0
    for _ in range(T):
        x, before = x - eta * grad(x) + beta * (x - before), x
    return x
