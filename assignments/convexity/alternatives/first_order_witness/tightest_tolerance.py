"""The fewest pairs and tightest tolerance allowed, in plain lists."""

import random


def first_order_witness(f, grad, lo, hi):
    for _ in range(500):
        x, y = ([random.uniform(a, b) for a, b in zip(lo, hi)] for _ in range(2))
        if f(y) - f(x) < sum(s * (b - a) for s, a, b in zip(grad(x), x, y)) - 1e-10:
            return [x, y]
