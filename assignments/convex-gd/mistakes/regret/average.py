"""Returns the average regret instead of the total."""

import numpy as np


def regret(f, xs, f_star):
    return np.mean([f(x) - f_star for x in xs])
