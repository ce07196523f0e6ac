"""Adds up squared terms."""


def regret(f, xs, f_star):
    return sum((f(x) - f_star) ** 2 for x in xs)
