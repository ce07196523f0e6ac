"""Forward differences with the shortest step allowed, in plain lists."""


def numerical_gradient(f, x):
    gradient = []
    for i in range(len(x)):
        moved = list(x)
        moved[i] += 1e-9
        gradient.append((f(moved) - f(list(x))) / 1e-9)
    return gradient
