"""Returns a whole bound as soon as one entry is beyond it."""


def project_box(x, lo, hi):
    if (x < lo).any():
        return lo
    return hi if (x > hi).any() else x
