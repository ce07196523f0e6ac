"""Overwrites the total, so only the last row counts."""


def regret(f, xs, f_star):
    return f(xs[-1]) - f_star
