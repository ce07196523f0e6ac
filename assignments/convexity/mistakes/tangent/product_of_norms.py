"""Multiplies two lengths."""

import numpy as np


def tangent(f, grad, w, u):
    return f(w) + np.linalg.norm(grad(w)) * np.linalg.norm(u - w)
