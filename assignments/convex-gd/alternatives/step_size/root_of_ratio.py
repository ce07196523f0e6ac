"""Takes one root of B^2/(L^2 T), so the last bits differ, and renames the parameters."""

import math


def step_size(radius, lipschitz, horizon):
    return math.sqrt(radius**2 / (lipschitz**2 * horizon))
