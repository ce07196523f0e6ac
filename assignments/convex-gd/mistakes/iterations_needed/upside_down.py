"""Has the fraction upside down."""

import math


def iterations_needed(B, L, eps):
    return math.ceil((eps / (L * B)) ** 2)
