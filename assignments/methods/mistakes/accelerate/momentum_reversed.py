"""Points the momentum backwards."""


def accelerate(grad, x0, L, T):
    x = ahead = x0
    w = 1.0
    for _ in range(T):
        x, previous = ahead - grad(ahead) / L, x
        w, old = (1 + (1 + 4 * w**2) ** 0.5) / 2, w
        ahead = x + (old - 1) / w * (previous - x)
    return x
