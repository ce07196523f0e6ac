"""Guards each term against rounding below zero."""


def regret(f, xs, f_star):
    return sum(max(f(x) - f_star, 0.0) for x in xs)
