"""Takes the smaller factor."""


def contraction(alpha, L, eta):
    return min(abs(1 - eta * alpha), abs(1 - eta * L))
