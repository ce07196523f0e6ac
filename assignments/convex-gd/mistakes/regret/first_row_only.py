"""Returns inside the loop, after the first row."""


def regret(f, xs, f_star):
    return f(xs[0]) - f_star
