"""One transform, f(x) -> scale f((x - shift) / unit) + level, for a problem and its certificate.

It keeps convexity, and takes minimisers, boxes, witnesses and the iterates of a method along. So
a strategy is written once, near the origin and at size 1, and the YAML says where to put it.
"""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import wraps
from types import FunctionType
from typing import Any

import numpy as np
from hypothesis import strategies as st

from grader.problems.oracle import Oracle, oracle
from grader.problems.plain import Family, Values, decimals, tidy

# The powers of scale and of unit that multiply each kind of quantity. A point is then shifted,
# and a value is raised by the level.
_POWERS = {
    "point": (0, 1),
    "length": (0, 1),
    "value": (1, 0),
    "gap": (1, 0),
    "slope": (1, -1),
    "curvature": (1, -2),
    "step": (-1, 2),
    "fixed": (0, 0),
}
# An oracle's kind is that of its result. L is left out, since it may be a slope or a curvature.
_USUAL_KINDS = {
    **dict.fromkeys(["x", "x0", "xs", "x_star", "lo", "hi", "witness", "project"], "point"),
    **dict.fromkeys(["B", "D", "radius"], "length"),
    **dict.fromkeys(["f", "f_star"], "value"),
    **dict.fromkeys(["hess", "alpha"], "curvature"),
    "grad": "slope",
    "eta": "step",
}


@dataclass(frozen=True)
class Move:
    """It rounds, so an exact tie may not survive it."""

    scale: float = 1
    unit: float = 1
    shift: float = 0
    level: float = 0

    def __post_init__(self) -> None:
        if not (self.scale > 0 and self.unit > 0):
            raise ValueError(f"scale and unit must be positive, not {self.scale} and {self.unit}")

    def problem(self, values: Values, **kinds: str) -> Values:
        """Return the moved problem. ``kinds`` says what a name is, as in ``L="curvature"``.

        Whole numbers, verdicts and text stay. ``because`` may quote numbers that no longer hold,
        so it is left out unless it is said to be "fixed".
        """
        if self == Move():
            return values
        kinds, moved = _USUAL_KINDS | kinds, {}
        for name, value in values.items():
            if name in kinds:
                moved[name] = self.quantity(value, kinds[name])
            elif not isinstance(value, int | str | np.integer | np.bool_ | None):
                raise ValueError(f"to move {name}, say which it is: {', '.join(_POWERS)}")
            elif name != "because":
                moved[name] = value
        return moved

    def quantity(self, value: Any, kind: str) -> Any:
        """Return a number, an array or an oracle of one point, as it is in the moved problem."""
        if kind not in _POWERS:
            raise ValueError(f"there is no kind {kind!r}; choose from {', '.join(_POWERS)}")
        if kind == "fixed":
            return value
        of_scale, of_unit = _POWERS[kind]
        factor = float(self.scale) ** of_scale * float(self.unit) ** of_unit
        offset = {"point": self.shift, "value": self.level}.get(kind, 0)
        if isinstance(value, FunctionType):
            value = oracle(value)
        if isinstance(value, Oracle):
            return self._oracle(value, float(tidy(factor)), offset)
        moved = tidy(factor * np.asarray(value) + offset)
        return moved if moved.ndim else float(moved)

    def _oracle(self, plain: Oracle, factor: float, offset: float) -> Oracle:
        """The old definition under another name, and a line that calls it as the formula does."""
        inner = f"plain_{plain.name}"
        while inner in plain.source:
            inner += "_"
        if plain.scalar:
            point = f"[{self._moved_back('entry')} for entry in x]"
        else:
            point = self._moved_back("x" if plain.dimension else "np.asarray(x)")
        if self.unit == 1 and not self.shift:
            point = "x"
        times = "" if factor == 1 else f"{factor} * "
        renamed = re.sub(rf"(?<![.\w]){plain.name}\b", inner, plain.source)
        outer = f"def {plain.name}(x):\n    return {times}{inner}({point}){_plus(offset)}"
        return replace(plain, source=f"{renamed}\n\n{outer}")

    def _moved_back(self, point: str) -> str:
        if self.unit == 1:
            return point + _plus(-self.shift)
        if self.shift:
            return f"({point}{_plus(-self.shift)}) / {self.unit}"
        return f"{point} / {self.unit}"


def _plus(number: float) -> str:
    return f" {'-' if number < 0 else '+'} {abs(number)}" if number else ""


def movable(**kinds: str) -> Callable[[Family], Family]:
    """Give a strategy the options scale, unit, shift and level, each a number or a range."""
    added = [
        inspect.Parameter(field.name, inspect.Parameter.KEYWORD_ONLY, default=field.default)
        for field in fields(Move)
    ]

    def decorate(family: Family) -> Family:
        @wraps(family)
        def moved_family(*arguments: Any, **options: Any) -> st.SearchStrategy[Values]:
            spans = [decimals(options.pop(each.name, each.default)) for each in added]
            pairs = st.tuples(st.builds(Move, *spans), family(*arguments, **options))
            return pairs.map(lambda pair: pair[0].problem(pair[1], **kinds))

        # The YAML's options are checked against the signature.
        own = inspect.signature(family)
        signature = own.replace(parameters=[*own.parameters.values(), *added])
        moved_family.__signature__ = signature  # type: ignore[attr-defined]
        return moved_family

    return decorate
