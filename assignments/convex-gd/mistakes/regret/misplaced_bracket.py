"""Subtracts f_star from the point instead of from its value."""


def regret(f, xs, f_star):
    return sum(f(x - f_star) for x in xs)
