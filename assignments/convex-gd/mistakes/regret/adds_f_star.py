"""Adds f_star."""


def regret(f, xs, f_star):
    return sum(f(x) + f_star for x in xs)
