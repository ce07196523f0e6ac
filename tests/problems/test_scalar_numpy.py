"""A scalar oracle gives in the judge what its printed text gives with the real NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.problems import scalar_numpy


@pytest.mark.parametrize("name", ["log", "sign", "logaddexp", "hypot"])
@given(u=st.floats(), v=st.floats())
def test_each_function_agrees_with_numpy(name, u, v):
    theirs = getattr(np, name)
    arguments = (u, v)[: theirs.nin]
    with np.errstate(all="ignore"):
        ours = getattr(scalar_numpy, name)(*arguments)
        np.testing.assert_allclose(ours, theirs(*arguments), rtol=1e-15, equal_nan=True)
