"""Checks of many random draws. Each refuses a right sampler less than once in a million runs."""

import math

import numpy as np
from numpy.typing import ArrayLike

from grader.judge.relations import Numbers
from grader.judge.return_types import Wrong, as_kind, show

# For one check of one case. A submission meets at most a few hundred such checks.
FALSE_ALARM = 1e-9
_FEWEST_DRAWS = 100
_ROUNDING = 1e-9


def unbiased(draws: object, mean: ArrayLike, spread: ArrayLike = 0.0) -> bool:
    """Raise Wrong if the rows of ``draws`` cannot have this ``mean``.

    ``spread`` is how far apart two right draws can lie in each entry: for a minibatch gradient,
    the range of the single rows' gradients. The range that was seen is used where it is larger.
    """
    rows, mean = _rows(draws, np.shape(mean)), np.ravel(mean)
    radius = _radius(rows, np.maximum(np.ravel(spread), np.ptp(rows, axis=0)))
    return _agree(rows, mean, radius)


def same_mean(draws: object, others: ArrayLike) -> bool:
    """Raise Wrong if two samples, such as ``result`` and ``expected``, differ in their means."""
    shape = np.shape(others)[1:]
    rows, others = _rows(draws, shape), _rows(others, shape)
    spread = np.ptp(np.vstack([rows, others]), axis=0)
    return _agree(rows, others.mean(axis=0), _radius(rows, spread) + _radius(others, spread))


def uniform(draws: object, n: int) -> bool:
    """Raise Wrong unless the draws, each an index or a row of them, favour none of range(n)."""
    indices = _rows(draws, np.shape(as_kind(draws, "Array"))[1:])
    if not np.isin(indices, np.arange(n)).all():
        raise Wrong(f"your draws are not all whole numbers from 0 to {n - 1}", yours=show(draws))
    shares = np.bincount(indices.astype(int).ravel(), minlength=n) / indices.size
    # Chernoff's bound, which by Hoeffding (1963) holds for rows drawn without replacement too.
    surprise = indices.size * _divergence(shares, 1 / n)
    worst = int(surprise.argmax())
    if surprise[worst] > math.log(2 * n / FALSE_ALARM):
        raise Wrong(
            f"index {worst} is not drawn as often as the others",
            yours=f"{shares[worst]:.3g} of {indices.size:,} draws",
            expected=f"about {1 / n:.3g}",
        )
    return True


def _rows(draws: object, shape: tuple[int, ...]) -> Numbers:
    array: Numbers = as_kind(draws, "Array").astype(float)
    if array.ndim == 0 or array.shape[1:] != shape:
        headline = f"each of your draws has shape {array.shape[1:]}, not {shape}"
        raise Wrong(headline).of_kind("shape")
    if len(array) < _FEWEST_DRAWS:
        raise ValueError(f"a call must return at least {_FEWEST_DRAWS} draws to be judged")
    if not np.isfinite(array).all():
        raise Wrong("your draws hold nan or infinity")
    return array.reshape(len(array), -1)


def _radius(rows: Numbers, spread: Numbers) -> Numbers:
    """How far the mean of independent draws may lie from the true one, entry by entry.

    This is the empirical Bernstein bound: Maurer and Pontil (2009), Theorem 4, taken on both
    sides and over all entries. It assumes nothing of the draws but their range.
    """
    count, entries = rows.shape
    level = math.log(8 * entries / FALSE_ALARM)
    from_variance = np.sqrt(2 * rows.var(axis=0, ddof=1) * level / count)
    radius: Numbers = from_variance + 7 * spread * level / (3 * (count - 1))
    return radius


def _agree(rows: Numbers, mean: Numbers, radius: Numbers) -> bool:
    yours = rows.mean(axis=0)
    radius = radius + _ROUNDING * max(np.abs(rows).max(), np.abs(mean).max())
    worst = int((np.abs(yours - mean) - radius).argmax())
    if abs(yours[worst] - mean[worst]) > radius[worst]:
        raise Wrong(
            f"your draws are biased: over {len(rows):,} of them, entry {worst} has the wrong mean",
            your_mean=yours[worst],
            expected=mean[worst],
            allowed=f"a difference of {radius[worst]:.2g}, for chance",
        )
    return True


def _divergence(shares: Numbers, chance: float) -> Numbers:
    """The Kullback-Leibler divergence of coins with these biases from one with this chance."""

    def term(seen: Numbers, expected: float) -> Numbers:
        return seen * np.log(np.where(seen > 0, seen, 1) / (expected or 1))

    return term(shares, chance) + term(1 - shares, 1 - chance)
