"""Slices T + 1 items from an endless generator."""

import itertools

import numpy as np


def _iterates(grad, x, eta):
    while True:
        yield x
        x = x - eta * grad(x)


def gd(grad, x0, eta, T):
    return np.stack(list(itertools.islice(_iterates(grad, x0, eta), T + 1)))
