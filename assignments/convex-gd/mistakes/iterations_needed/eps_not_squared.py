"""Squares only the numerator."""

import math


def iterations_needed(B, L, eps):
    return math.ceil((L * B) ** 2 / eps)
