"""Returns the T that gives equality."""


def iterations_needed(B, L, eps):
    return (L * B / eps) ** 2
