"""Steps B/(L sqrt(t)), best iterate."""


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(xs[-1] - B / L / t**0.5 * grad(xs[-1]))
    return min(xs, key=f)
