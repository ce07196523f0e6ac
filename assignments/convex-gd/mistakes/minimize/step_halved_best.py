"""Half the step, best iterate."""


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - 0.5 * B / L / T**0.5 * grad(xs[-1]))
    return min(xs, key=f)
