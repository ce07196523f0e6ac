"""Whether a point is in the set. Students' kits carry this file."""

import numpy as np

from grader.api import Wrong


def in_the_set(x, project):
    # A quotient, so that a point whose norm overflows gives nan and is outside.
    return np.linalg.norm(x - project(x)) / max(1, np.linalg.norm(x)) <= 1e-9


def feasible(result, project):
    if not in_the_set(result, project):
        raise Wrong(
            "your point is outside the set",
            yours=result,
            nearest_in_the_set=project(result),
            distance=np.linalg.norm(result - project(result)),
        )
