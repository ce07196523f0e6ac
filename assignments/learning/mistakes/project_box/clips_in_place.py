"""Overwrites x."""


def project_box(x, lo, hi):
    x[x < lo] = lo[x < lo]
    x[x > hi] = hi[x > hi]
    return x
