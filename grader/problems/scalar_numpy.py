"""Stands for ``np`` in scalar oracles, where a ufunc would cost more than the whole formula."""

from math import exp, log1p
from math import log as _log
from typing import Any

import numpy as np

array = np.array


def log(u: float) -> Any:
    return _log(u) if u > 0 else np.log(u)


def logaddexp(u: float, v: float) -> Any:
    if u > v:
        return u + log1p(exp(v - u))
    if v > u:
        return v + log1p(exp(u - v))
    return np.logaddexp(u, v)


def sign(u: float) -> Any:
    return 1.0 if u > 0 else -1.0 if u < 0 else np.sign(u)


def __getattr__(name: str) -> Any:
    return getattr(np, name)
