"""Takes a root that is not needed."""


def contraction(alpha, L, eta):
    return max(abs(1 - eta * alpha), abs(1 - eta * L)) ** 0.5
