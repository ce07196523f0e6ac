"""Returns each row's regret."""

import numpy as np


def regret(f, xs, f_star):
    return np.array([f(x) - f_star for x in xs])
