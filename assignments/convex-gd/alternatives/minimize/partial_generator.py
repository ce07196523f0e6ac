"""A functools.partial of a driver that reads iterates from a generator."""

import functools
import itertools

import numpy as np


def _walk(grad, x, eta):
    while True:
        yield x
        x = x - eta * grad(x)


def _drive(combine, f, grad, x0, B, L, T):
    return combine(list(itertools.islice(_walk(grad, x0, B / (L * np.sqrt(T))), T + 1)))


minimize = functools.partial(_drive, functools.partial(np.mean, axis=0))
