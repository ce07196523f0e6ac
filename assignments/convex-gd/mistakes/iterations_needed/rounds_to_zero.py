"""Rounds to the nearest whole number, even to 0."""


def iterations_needed(B, L, eps):
    return round((L * B / eps) ** 2)
