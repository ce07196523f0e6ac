"""Subtracts f_star once for each column."""


def regret(f, xs, f_star):
    return sum(f(x) for x in xs) - xs.shape[1] * f_star
