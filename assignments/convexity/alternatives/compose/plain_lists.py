"""Plain Python, with 0 or 1 for the verdict."""


def compose(slopes, offsets, g, grad_g, A, x):
    inner = [sum(a * b for a, b in zip(row, x)) for row in A]
    value, slope = max((s * g(inner) + b, s) for s, b in zip(slopes, offsets))
    gradient = [slope * sum(a * b for a, b in zip(column, grad_g(inner))) for column in zip(*A)]
    return [value, gradient, int(all(s >= 0 for s in slopes))]
