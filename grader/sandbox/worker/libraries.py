"""Get the assignment's packages past their first use, which is not the student's time or memory.

Heavy libraries import much of themselves only then: PyTorch's first optimiser takes seconds.
"""

import importlib
from collections.abc import Sequence
from contextlib import suppress

# Run once a job, before any worker is forked. None of these may start a thread.
_FIRST_USES = {
    "torch": """
import torch
weights = torch.ones(2, requires_grad=True)
optimiser = torch.optim.SGD([weights], lr=0.1)
(torch.eye(2) @ weights).sum().backward()
optimiser.step()
torch.func.grad(torch.sum)(weights)
""",
    "cvxpy": """
import cvxpy
x = cvxpy.Variable(2)
for objective in cvxpy.sum(x), cvxpy.sum_squares(x), cvxpy.norm(x):
    cvxpy.Problem(cvxpy.Minimize(objective), [x >= 1]).solve()
""",
    "scipy": "import scipy.linalg, scipy.optimize, scipy.sparse.linalg, scipy.special, scipy.stats",
    "pandas": "import pandas; repr(pandas.DataFrame({'x': [1.0]}).groupby('x').size())",
    "jax": "import jax.numpy, jax.scipy.linalg, jax.scipy.special",
    "statsmodels": "import statsmodels.api, statsmodels.formula.api",
    "sklearn": "import sklearn.linear_model, sklearn.metrics, sklearn.model_selection",
    "matplotlib": "import matplotlib.pyplot",
}
# Run in each worker, since they start threads, which a fork would leave behind.
_FIRST_USES_IN_A_WORKER = {
    "jax": "import jax; jax.grad(jax.numpy.sum)(jax.numpy.ones(2)).block_until_ready()",
}


def import_packages(packages: Sequence[str]) -> None:
    for package in packages:
        importlib.import_module(package)
    _run(_FIRST_USES, packages)


def starts_threads(packages: Sequence[str]) -> bool:
    return not _FIRST_USES_IN_A_WORKER.keys().isdisjoint(packages)


def start_packages(packages: Sequence[str]) -> None:
    _run(_FIRST_USES_IN_A_WORKER, packages)


def _run(uses: dict[str, str], packages: Sequence[str]) -> None:
    for package in filter(uses.__contains__, packages):
        # With a release that lacks one of these, the first use is only slower.
        with suppress(Exception):
            exec(uses[package], {})
