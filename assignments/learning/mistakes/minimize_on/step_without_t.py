"""Takes steps of D / L and returns the best iterate."""


def minimize_on(f, grad, project, x0, D, L, T):
    eta = D / L
    xs = [x0]
    for _ in range(T):
        xs.append(project(xs[-1] - eta * grad(xs[-1])))
    return min(xs, key=f)
