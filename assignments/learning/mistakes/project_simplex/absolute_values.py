"""Rescales the absolute values."""


def project_simplex(x):
    return abs(x) / abs(x).sum()
