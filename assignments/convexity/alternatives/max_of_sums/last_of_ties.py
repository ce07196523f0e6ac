"""Keeps the last of the tied groups, in plain lists."""

import math


def max_of_sums(groups, x):
    best = max(reversed(groups), key=lambda group: math.fsum(f(x) for f, _ in group))
    gradients = [grad(list(x)) for _, grad in best]
    return [math.fsum(f(x) for f, _ in best), [math.fsum(column) for column in zip(*gradients)]]
