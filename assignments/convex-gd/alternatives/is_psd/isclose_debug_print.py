"""Leaves debug prints on both streams and takes its tolerance from np.isclose."""

import sys

import numpy as np


def is_psd(H):
    w = np.linalg.eigvalsh(H)
    print("eigenvalues:", w)
    print("shape", H.shape, file=sys.stderr)
    return all(v > 0 or np.isclose(v, 0) for v in w)
