"""Uses lists, and both orders of each pair in place of an absolute value."""

import itertools
import math


def steepest_slope(f, xs, p):
    best = 0
    for x, y in itertools.permutations(xs.tolist(), 2):
        gaps = [abs(a - b) for a, b in zip(x, y)]
        distance = max(gaps) if p == math.inf else sum(g**p for g in gaps) ** (1 / p)
        if distance:
            best = max(best, (f(x) - f(y)) / distance)
    return best
