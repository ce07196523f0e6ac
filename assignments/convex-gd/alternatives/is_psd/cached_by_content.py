"""Keeps a cache between calls, correctly keyed on the matrix entries."""

import functools

import numpy as np


@functools.cache
def _decide(rows):
    return bool(np.linalg.eigvalsh(np.array(rows))[0] >= -1e-8)


def is_psd(H):
    return _decide(tuple(map(tuple, H.tolist())))
