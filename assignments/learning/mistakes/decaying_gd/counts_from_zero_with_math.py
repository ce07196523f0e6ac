"""Counts from t = 0 in plain floats, which raises."""

import math

import numpy as np


def decaying_gd(grad, project, x0, D, L, T):
    c = D / (math.sqrt(2) * L)
    xs = [x0]
    for t in range(T):
        xs.append(project(xs[-1] - c / math.sqrt(t) * grad(xs[-1])))
    return np.array(xs)
