"""Rounds to one decimal place against floating-point error, and so loses a small excess."""

import math


def iterations_needed(B, L, eps):
    return max(1, math.ceil(round((L * B / eps) ** 2, 1)))
