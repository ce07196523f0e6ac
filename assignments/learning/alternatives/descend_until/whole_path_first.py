"""Takes all the steps, and then looks for the first small gradient."""


def descend_until(grad, x0, eta, tol, max_steps):
    xs = [x0]
    for _ in range(max_steps):
        xs.append(xs[-1] - eta * grad(xs[-1]))
    t = next((t for t, x in enumerate(xs) if sum(grad(x) ** 2) <= tol**2), max_steps)
    return xs[t], t
