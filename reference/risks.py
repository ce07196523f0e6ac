"""The empirical risk of a linear predictor. It is a sum over the rows, not a mean."""

import numpy as np

from .arrays import Matrix, Vector


def risk(w: Vector, X: Matrix, y: Vector, loss: str) -> float:
    """Return the total loss of the scores s = Xw against the labels y.

    "zero_one" counts wrong predictions, where s >= 0 predicts +1 and s < 0 predicts -1.
    "squared" sums (s - y)^2, and "logistic" sums log(1 + exp(-y s)) without overflow.

    >>> w, X, y = np.array([1000.0]), np.ones((2, 1)), np.array([1.0, -1.0])
    >>> [risk(w, X, y, loss) for loss in ("zero_one", "squared", "logistic")]
    [1.0, 2000002.0, 1000.0]
    """
    scores = X @ w
    if loss == "zero_one":
        return float(np.sum(np.where(scores >= 0, 1, -1) != y))
    if loss == "squared":
        return float(np.sum((scores - y) ** 2))
    if loss == "logistic":
        return float(np.sum(np.logaddexp(0, -y * scores)))
    raise ValueError(f"loss must be 'zero_one', 'squared' or 'logistic', got {loss!r}")


def risk_gradient(w: Vector, X: Matrix, y: Vector, loss: str) -> Vector:
    """Return X' times the loss's derivative in s: 2 (s - y), or -y / (1 + exp(y s)) if logistic.

    >>> risk_gradient(np.array([1000.0]), np.ones((2, 1)), np.array([1.0, -1.0]), "logistic").item()
    1.0
    """
    scores = X @ w
    if loss == "squared":
        derivatives: Vector = 2 * (scores - y)
    elif loss == "logistic":
        derivatives = -y * np.exp(-np.logaddexp(0, y * scores))
    else:
        raise ValueError(f"loss must be 'squared' or 'logistic', got {loss!r}")
    return X.T @ derivatives
