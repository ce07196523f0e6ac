"""Treats f_star as the minimiser and calls f on it."""


def regret(f, xs, f_star):
    return sum(f(x) - f(f_star) for x in xs)
