"""An axis of a plot: where a value falls along it, and round numbers to label it with."""

import math
from collections.abc import Sequence

# A diverging run reaches the largest floats, whose differences would overflow.
_LARGEST = 1e300
_MARGIN = 0.05
_MOST_TICKS = 7


class Axis:
    """Spans the given values, with a margin. ``lo`` and ``hi`` are exponents if it is ``log``."""

    def __init__(self, values: Sequence[float], *, log: bool) -> None:
        self.log = log
        lo, hi = self._scaled([min(values, default=1.0), max(values, default=1.0)])
        size = max(abs(lo), abs(hi), 1.0 if log else 1 / _LARGEST)
        all_alike = hi - lo <= 1e-9 * size
        margin = (1.0 if log or lo == 0 else size / 2) if all_alike else _MARGIN * (hi - lo)
        self.lo, self.hi = lo - margin, hi + margin
        # Nobody wants a tick at half a step.
        self._least_step = 1 if not all_alike and all(value % 1 == 0 for value in values) else 0

    def place(self, values: Sequence[float], start: float, end: float) -> list[float]:
        """Return where the values fall when the axis is drawn from ``start`` to ``end``."""
        lo, span, length = self.lo, self.hi - self.lo, end - start
        return [start + (value - lo) / span * length for value in self._scaled(values)]

    def ticks(self) -> tuple[list[float], list[str]]:
        """Return a few round values inside the axis, and labels that tell them apart."""
        values = (
            self._log_ticks() if self.log else _round_numbers(self.lo, self.hi, self._least_step)
        )
        labels = [f"{value:.5g}" for value in values]
        if len(set(labels)) < len(labels):
            labels = [f"{value:.12g}" for value in values]
        return values, [label.replace("e+", "e").replace("e0", "e") for label in labels]

    def _log_ticks(self) -> list[float]:
        lo, hi = max(self.lo, -301), min(self.hi, 301)
        if hi - lo < 1:
            return _round_numbers(10**lo, 10**hi)
        if hi - lo > 2.5:
            return [10**power for power in _round_numbers(lo, hi, least_step=1)]
        powers = range(math.floor(lo), math.ceil(hi))
        values = [digit * 10.0**power for power in powers for digit in (1, 2, 5)]
        return [value for value in values if lo <= math.log10(value) <= hi]

    def _scaled(self, values: Sequence[float]) -> Sequence[float]:
        least = 1 / _LARGEST if self.log else -_LARGEST
        if values and (min(values) < least or max(values) > _LARGEST):
            values = [min(max(value, least), _LARGEST) for value in values]
        return list(map(math.log10, values)) if self.log else values


def _round_numbers(lo: float, hi: float, least_step: float = 0.0) -> list[float]:
    """Return the multiples in [lo, hi] of a step that is 1, 2 or 5 times a power of ten."""
    rough = max((hi - lo) / _MOST_TICKS, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(digit * power for digit in (1, 2, 5, 10, 20) if digit * power >= rough)
    return [count * step for count in range(math.ceil(lo / step), math.floor(hi / step) + 1)]
