"""Starting points and step sizes for descent whose every iterate will be compared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems.moves import movable
from grader.problems.plain import (
    Array,
    Real,
    Values,
    Whole,
    decimals,
    generators,
    generic,
    integers,
    kinds,
    short,
)


@dataclass(frozen=True)
class _Run:
    """T steps on f, which begins as the weighted sum of squared offsets from the centre."""

    centre: Array
    weights: Array
    x0: Array
    eta: float
    T: int
    f: ex.Expression

    @property
    def offsets(self) -> list[ex.Expression]:
        return [x - c for x, c in zip(ex.variables(len(self.centre)), self.centre, strict=True)]

    def of_each(self, atom: Callable[[ex.Expression], ex.Expression]) -> "_Run":
        return replace(self, f=ex.dot(self.weights, [atom(entry) for entry in self.offsets]))

    def coupled(self, atom: Callable[[ex.Expression], ex.Expression]) -> "_Run":
        """With one more term, in all the coordinates at once."""
        d = len(self.centre)
        mixture = ex.dot(np.resize([1, -1], d), self.offsets)
        return replace(self, f=self.f + atom(mixture), eta=short(self.eta / d))

    def scaled(self, scale: float) -> "_Run":
        return replace(self, f=scale * self.f, eta=short(self.eta / scale))


def _overshooting(run: _Run) -> _Run:
    """The steepest coordinate swings ever wider, but at most 20 times wider in all."""
    growth = min(1.5, 20 ** (1 / max(run.T, 1)))
    return replace(run, eta=short((1 + growth) / (2 * run.weights.max()), 3))


def _near_the_origin(run: _Run) -> _Run:
    x0 = ((run.x0 - run.centre) / 1000).round(5)
    return replace(run, centre=0 * run.centre, x0=x0).of_each(lambda u: u**2)


def _gathering_speed(run: _Run) -> _Run:
    """From near a crest, the gradient grows many times over before it shrinks."""
    x0 = run.centre + 0.02 * np.sign(run.x0 - run.centre)
    return replace(run, x0=x0.round(2), eta=round(run.eta + 0.15, 3)).of_each(ex.cos)


_KINDS: dict[str, Callable[[_Run], _Run]] = {
    "bowl": lambda run: run,
    "quadratic": lambda run: run.coupled(lambda u: u**2),
    "smooth": lambda run: run.coupled(ex.logistic),
    # The odd step keeps an iterate from landing on a kink.
    "kinked": lambda run: replace(run, eta=round(0.5007 + run.eta, 4)).of_each(abs),
    "wavy": lambda run: run.of_each(ex.cos),
    "level slope": lambda run: run.of_each(lambda u: u),
    "cancelling": lambda run: replace(run, f=(run.offsets[0] - run.offsets[1]) ** 2),
    "overshooting": _overshooting,
    "gathering speed": _gathering_speed,
    "creeping": lambda run: replace(run, eta=short(run.eta / 50)),
    "steep": lambda run: run.scaled(1e3),
    "flat": lambda run: run.scaled(1e-6),
    "far": lambda run: replace(run, x0=(3e5 * (run.x0 - run.centre)).round()),
    "near the origin": _near_the_origin,
    "from the origin": lambda run: replace(
        run, f=run.f + ex.total(run.offsets), x0=0 * run.weights
    ),
    "at the minimiser": lambda run: replace(run, x0=run.centre),
}


@movable()
@st.composite
def descent_runs(
    draw: st.DrawFn,
    *,
    kind: str | Sequence[str] | None = None,
    d: Whole = (1, 8),
    T: Whole = (0, 200),
    eta: Real = (0.01, 0.15),
) -> Values:
    """grad, x0, eta and T. Whether the run is stable has to be measured.

    The option ``eta`` is the step on a plain bowl, which some kinds adapt to their function.
    """
    family = draw(kinds(kind, list(_KINDS)))
    n, steps, rng = draw(integers(d)), draw(integers(T)), draw(generators())
    n = max(n, 2) if family == "cancelling" else n
    centre, weights = rng.integers(-5, 6, n).astype(float), rng.integers(1, 4, n).astype(float)
    x0 = (centre + generic(rng, n)).round(2)
    bowl = _Run(centre, weights, x0, draw(decimals(eta)), steps, ex.constant(0))
    run = _KINDS[family](bowl.of_each(lambda u: u**2))
    grad = ex.gradient_oracle(run.f, n)
    return {"grad": grad, "x0": run.x0, "eta": run.eta, "T": steps, "family": family}
