"""Returns the least term."""


def regret(f, xs, f_star):
    return min(f(x) - f_star for x in xs)
