"""Lacks the brackets, so squares only eps."""

import math


def iterations_needed(B, L, eps):
    return math.ceil(L * B / eps**2)
