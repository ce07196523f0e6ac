"""Strategies for numbers and arrays, and the pieces that families share.

Numbers have few digits, so that a student can check a failing case by hand.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

Array = NDArray[np.float64]
Values = dict[str, Any]
# A strategy for whole problems, as the YAML names it: called with its options.
Family = Callable[..., st.SearchStrategy[Values]]
# One number, or the two ends of a range.
Whole = int | Sequence[int]
Real = float | Sequence[float]

_STEPS = 120


def integers(span: Whole) -> st.SearchStrategy[int]:
    return st.just(span) if isinstance(span, int) else st.integers(*_ends(span))


def _ends(span: Any) -> Any:
    is_pair = isinstance(span, list | tuple) and len(span) == 2
    if not is_pair or not all(isinstance(end, int | float) and math.isfinite(end) for end in span):
        raise ValueError(f"write one number or a range as [low, high], not {span!r}")
    if span[0] > span[1]:
        raise ValueError(f"the range {list(span)} must go from low to high")
    return span


def decimals(span: Real) -> st.SearchStrategy[float]:
    """Short decimals, spread by magnitude if the range is positive and wide. They shrink to 1."""
    if isinstance(span, int | float):
        return st.just(float(span))
    low, high = map(float, _ends(span))
    if low == high:
        return st.just(low)
    by_magnitude = low > 0 and high >= 20 * low
    warp: Callable[[float], float] = math.log10 if by_magnitude else float
    origin, step = warp(min(max(1, low), high)), (warp(high) - warp(low)) / _STEPS

    def decimal(steps: int) -> float:
        position = origin + steps * step
        if by_magnitude:
            return min(max(short(10**position), low), high)
        return min(max(round(position, -math.floor(math.log10(step))) + 0.0, low), high)

    ends = (round((warp(end) - origin) / step) for end in (low, high))
    return st.integers(*ends).map(decimal)


def short(value: float, digits: int = 2) -> float:
    return float(f"{value:.{digits}g}")


def tidy(entries: Array | float) -> Array:
    """Without the last digits that adding short decimals leaves behind, at any scale."""
    return np.asarray(np.vectorize(short, otypes=[float])(entries, 13))


def kinds(kind: str | Sequence[str] | None, known: Sequence[str]) -> st.SearchStrategy[str]:
    """Choose among the kinds that the YAML names, or among all that are known."""
    chosen = list(known if kind is None else [kind] if isinstance(kind, str) else kind)
    for name in chosen:
        if name not in known:
            raise ValueError(f"there is no kind {name!r}; choose from {', '.join(known)}")
    return st.sampled_from(chosen)


def generators() -> st.SearchStrategy[np.random.Generator]:
    """For entries that must be generic: drawn one by one, they come out mostly zero or equal."""
    return st.integers(0, 2**32 - 1).map(np.random.default_rng)


def generic(rng: np.random.Generator, shape: int | tuple[int, ...], size: float = 3) -> Array:
    """Non-zero entries of two digits and either sign, at most ``size`` in size."""
    entries = rng.uniform(size / 10, size, shape) * rng.choice([-1, 1], shape)
    return np.asarray(np.vectorize(short, otypes=[float])(entries))


@st.composite
def arrays(draw: st.DrawFn, shape: Sequence[Whole], entries: Real = (-10, 10)) -> Array:
    sizes = [draw(integers(size)) for size in shape]
    count = math.prod(sizes)
    flat = draw(st.lists(decimals(entries), min_size=count, max_size=count))
    return np.array(flat, dtype=float).reshape(sizes)
