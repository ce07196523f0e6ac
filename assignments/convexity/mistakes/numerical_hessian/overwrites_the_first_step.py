"""Sets two entries of a copy, which are the same entry if i is j."""


def numerical_hessian(f, x):
    def at(i, j, first, second):
        z = x.copy()
        z[i] = x[i] + first
        z[j] = x[j] + second
        return f(z)

    def entry(i, j, h=1e-4):
        return (at(i, j, h, h) - at(i, j, h, -h) - at(i, j, -h, h) + at(i, j, -h, -h)) / (4 * h**2)

    return [[entry(i, j) for j in range(len(x))] for i in range(len(x))]
