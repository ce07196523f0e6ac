"""Leaves out the last row."""


def regret(f, xs, f_star):
    return float(sum(f(x) - f_star for x in xs[:-1]))
