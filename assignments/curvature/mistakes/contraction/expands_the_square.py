"""Bounds the terms of the squared distance one by one."""


def contraction(alpha, L, eta):
    return (1 - 2 * eta * alpha + eta**2 * L**2) ** 0.5
