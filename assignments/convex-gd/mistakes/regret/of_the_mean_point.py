"""Returns the regret of the average point."""


def regret(f, xs, f_star):
    return f(xs.mean(axis=0)) - f_star
