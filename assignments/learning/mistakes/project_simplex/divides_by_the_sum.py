"""Divides by the sum."""


def project_simplex(x):
    return x / x.sum()
