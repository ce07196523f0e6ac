"""Adds one after rounding up."""

import math


def iterations_needed(B, L, eps):
    return math.ceil((L * B / eps) ** 2) + 1
