"""Returns a list of NumPy scalars."""


def project_box(x, lo, hi):
    return [min(max(v, a), b) for v, a, b in zip(x, lo, hi)]
