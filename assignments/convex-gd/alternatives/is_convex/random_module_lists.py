"""Uses only the random module and hands f plain lists."""

import random


def is_convex(f, lo, hi):
    for _ in range(700):
        x = [random.uniform(a, b) for a, b in zip(lo, hi)]
        y = [random.uniform(a, b) for a, b in zip(lo, hi)]
        t = random.random()
        z = [t * p + (1 - t) * q for p, q in zip(x, y)]
        if f(z) > t * f(x) + (1 - t) * f(y) + 1e-7:
            return False
    return True
