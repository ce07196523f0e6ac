"""Truncates with int(), even to 0."""


def iterations_needed(B, L, eps):
    return int((L * B / eps) ** 2)
