"""The sentence that a failure shows beside a case. It is worked out when the case is locked."""

import numpy as np

from reference.descent import descend_until


def reason_to_stop(grad, x0, eta, tol, max_steps):
    x, t = descend_until(grad, x0, eta, tol, max_steps)
    size = np.linalg.norm(grad(x))
    reason = "is the first within tol" if size <= tol else "is above tol, but no steps are left"
    return f"At t = {t} the gradient's norm, {size:.4g}, {reason}."
