"""Works without NumPy and returns a list."""

import math


def project_ball(x, center, r):
    share = r / max(r, math.dist(x, center))
    return [c + share * (v - c) for v, c in zip(x, center)]
