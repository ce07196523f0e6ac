"""How the tests use minibatch_gradient and Adam."""

import numpy as np


def many_draws(minibatch_gradient, n, x, size, seed):
    """Return the different estimates, the largest batch, their counts, and rows never drawn."""
    rng = np.random.default_rng(seed)
    asked, unasked = set(), set(range(n))
    # The rows form one block for each entry, and a row's gradient is x plus 1 in that entry.
    offsets = np.eye(len(x))[np.arange(n) * len(x) // n]

    def row_gradient(i, point):
        asked.add(range(n)[i])
        return offsets[i] + point

    estimates, most_rows = [], 0
    for _ in range(2000):
        asked.clear()
        estimates.append(np.array(minibatch_gradient(row_gradient, n, x, size, rng), float))
        most_rows = max(most_rows, len(asked))
        unasked -= asked
    # Rounding keeps the order of a batch's rows from making two estimates differ.
    different, counts = np.unique(np.round(estimates, 10), axis=0, return_counts=True)
    return different, most_rows, counts.tolist(), sorted(unasked)


def steps(Adam, xs, gs, eta, beta1, beta2, eps):
    """Return what one optimiser gives for each point and gradient in turn."""
    adam = Adam(eta, beta1, beta2, eps)
    return np.array([np.array(adam.step(x, g)) for x, g in zip(xs, gs, strict=True)])


def default_steps(Adam, x0, gs, eta):
    """Return the points that follow x0. They are read at the end, as in a plot of the run."""
    adam, points = Adam(eta), [x0]
    for g in gs:
        points.append(adam.step(points[-1], g))
    return np.array(points[1:])


def two_at_once(Adam, x0, gs, eta):
    """Return a pair of points for each turn of two optimisers."""
    first, second = Adam(eta), Adam(2 * eta, beta1=0.5, beta2=0.9, eps=1e-3)
    pairs = [(x0, x0)]
    for g in gs:
        x, other = pairs[-1]
        pairs.append((first.step(x, g), second.step(other, 1 - g)))
    return np.array(pairs[1:])
