"""Never divides."""

import itertools


def steepest_slope(f, xs, p):
    pairs = [(x, y) for x, y in itertools.combinations(xs, 2) if (x != y).any()]
    return max(abs(f(x) - f(y)) for x, y in pairs)
