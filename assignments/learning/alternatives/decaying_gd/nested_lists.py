"""Passes lists to grad and project, and returns nested lists."""


def decaying_gd(grad, project, x0, D, L, T):
    rows = [list(x0)]
    for t in range(1, T + 1):
        size = D / L / 2**0.5 * t**-0.5
        rows.append(list(project([v - size * g for v, g in zip(rows[-1], grad(rows[-1]))])))
    return rows
