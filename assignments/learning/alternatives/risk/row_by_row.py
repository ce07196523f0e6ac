"""Loops in plain Python, and returns an int for the count."""

import math


def risk(w, X, y, loss):
    total = 0
    for row, label in zip(X.tolist(), y.tolist()):
        s = sum(a * b for a, b in zip(row, w.tolist()))
        if loss == "zero_one":
            total += (s >= 0) != (label > 0)
        elif loss == "squared":
            total += (s - label) ** 2
        else:
            total += max(-label * s, 0) + math.log1p(math.exp(-abs(s)))
    return total
