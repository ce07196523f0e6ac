"""Finds the plane's intercept first, and returns an array with no axes."""

import numpy as np


def tangent(f, grad, w, u):
    slope = grad(w)
    return np.array(slope @ u + (f(w) - slope @ w))
