"""Takes the gradient ahead, but steps from x."""


def accelerate(grad, x0, L, T):
    x = ahead = x0
    w = 1.0
    for _ in range(T):
        x, previous = x - grad(ahead) / L, x
        w, old = (1 + (1 + 4 * w**2) ** 0.5) / 2, w
        ahead = x + (old - 1) / w * (x - previous)
    return x
