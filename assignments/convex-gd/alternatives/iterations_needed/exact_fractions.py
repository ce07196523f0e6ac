"""Takes the ceiling in exact rational arithmetic."""

import math
from fractions import Fraction


def iterations_needed(B, L, eps):
    return math.ceil((Fraction(L) * Fraction(B) / Fraction(eps)) ** 2)
