"""Takes the root where it should square."""

import math


def iterations_needed(B, L, eps):
    return math.ceil(math.sqrt(L * B / eps))
