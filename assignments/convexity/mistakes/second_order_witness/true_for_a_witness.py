"""Says whether there is a witness."""

import numpy as np


def second_order_witness(hess, lo, hi):
    for x in np.random.uniform(lo, hi, (500, len(lo))):
        values = np.linalg.eigvalsh(hess(x))
        if values[0] < -1e-8:
            return True
    return False
