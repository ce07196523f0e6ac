"""Uses each parabola's slope halfway, and returns a list."""


def quadratic_bounds(f, grad, x, y, alpha, L):
    return [f(list(x)) + sum((grad(list(x)) + c * (y - x) / 2) * (y - x)) for c in (alpha, L)]
