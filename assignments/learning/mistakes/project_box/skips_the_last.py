"""Stops one coordinate early."""


def project_box(x, lo, hi):
    z = x.copy()
    for i in range(len(x) - 1):
        z[i] = min(max(x[i], lo[i]), hi[i])
    return z
