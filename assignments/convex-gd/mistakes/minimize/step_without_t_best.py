"""Uses the step B/L, and returns the best iterate."""


def minimize(f, grad, x0, B, L, T):
    xs = [x0]
    for _ in range(T):
        xs.append(xs[-1] - B / L * grad(xs[-1]))
    return min(xs, key=f)
