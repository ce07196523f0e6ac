"""Sums after adding the value."""

import numpy as np


def tangent(f, grad, w, u):
    return np.sum(f(w) + grad(w) * (u - w))
