"""Makes the sum 1 and allows negative entries."""


def project_simplex(x):
    return x - (x.sum() - 1) / len(x)
