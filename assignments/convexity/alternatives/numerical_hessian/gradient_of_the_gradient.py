"""Applies one forward difference twice, and symmetrises."""

import numpy as np


def numerical_hessian(f, x):
    def slopes(g, z, h=1e-5):
        return np.array([(g(z + h * e) - g(z)) / h for e in np.eye(len(z))])

    H = slopes(lambda z: slopes(f, z), x)
    return (H + H.T) / 2
