"""An answer is right if it is feasible, and its objective is as low as the reference's."""

import numpy as np

from grader.api import Wrong

# Ten times the loosest of the solvers' default tolerances.
ACCURACY = 1e-3


def is_cheapest_order(result, expected, price, stock, demand):
    _require_shape(result, expected)
    slack = ACCURACY * demand
    if abs(result.sum() - demand) > slack:
        raise Wrong("the amounts do not add up to the demand", yours=result, total=result.sum())
    if (result < -slack).any() or (result > stock + slack).any():
        raise Wrong("an amount is not between 0 and its stock", yours=result)
    _require_least(price @ result, price @ expected)


def is_lasso_minimiser(result, expected, A, b, lam):
    def objective(x):
        return np.sum((A @ x - b) ** 2) / 2 + lam * np.abs(x).sum()

    _require_shape(result, expected)
    _require_least(objective(result), objective(expected))


def _require_shape(result, expected):
    if result.shape != expected.shape:
        raise Wrong(f"your answer should have shape {expected.shape}", yours=result)


def _require_least(yours, least):
    if not yours <= least + ACCURACY * max(abs(least), 1):
        raise Wrong("a lower objective is possible", your_objective=yours, least=least)
