"""Counts upwards to 10,000, the most that the contract asks for."""

import math


def iterations_needed(B, L, eps):
    T = 1
    while L * B / math.sqrt(T) > eps and T < 10000:
        T += 1
    return T
