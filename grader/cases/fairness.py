"""The one test of every drawn case: it is on a human scale, and rounding cannot decide it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from grader.assignment.nested import leaves, mapped
from grader.assignment.spec import Closeness
from grader.cases.drawing.edges import LARGEST, NEAREST, SMALLEST
from grader.cases.drawing.entries import Entry
from grader.cases.drawing.ranges import Floats, Numbers, Outside, Ranges, Values
from grader.cases.trusted_calls import Exhausted, is_float, watching_calls
from grader.judge.checks import is_close, tolerances

# Each says what is wrong with some draws.
OUT_OF_SCALE = "hold a number below 1e-6 or above 1e6 in size"
TOO_NEAR = "hold numbers that differ by less than a thousandth"
UNSTABLE = "have an answer that rounding could change"
CANCELLING = "leave the tolerance too little room for cancellation"
ILL_CONDITIONED = "solve a system that is too ill-conditioned for the tolerance"

# Among more numbers than this, some lie near each other or near zero by chance alone.
_FEW = 40
# However small two numbers are, `np.allclose` must be able to tell them apart.
_LEAST_GAP = 5e-8
_ROUNDING, _ROOM = 1e-16, 100
# How far inputs are shaken, and how many times over the result's response must be allowed. The
# large shake finds ties. The small one makes the reference round differently all the way through.
_SHAKES = ((1e-12, 1), (4 * _ROUNDING, _ROOM))
_MOST_SHAKEN = 16
# A result that moves no more than this has only passed the shake on.
_PASSED_ON = Closeness(rtol=1e-10)
_SOLVER = re.compile(r"(\w+_)?solve|p?inv|lstsq|cholesky|qr")
_MOST_SOLVES = 50


def scale_fault(entry: Entry, values: Values) -> str:
    """Return how the float arguments leave the human scale, or ""."""
    arrays = [] if entry.any_scale else list(_arrays_to_scale(entry, values))
    for array in arrays:
        sizes = abs(array[np.isfinite(array) & (array != 0)])
        if sizes.size:
            least = sizes.min() if array.size <= _FEW else sizes.max()
            if least < SMALLEST or sizes.max() > LARGEST:
                return OUT_OF_SCALE
    return TOO_NEAR if any(map(_some_are_near, _comparable(arrays))) else ""


def _arrays_to_scale(entry: Entry, values: Values) -> Iterator[Floats]:
    for name, parts in entry.ranges_of(values, entry.parameters).numbers(values).items():
        has_own_range = name in entry.plain.by_name or entry.limits.get(name)
        for part in parts if name in entry.parameters else ():
            if not part.whole and not (has_own_range and _asks_for_another_scale(part)):
                yield part.array


def _asks_for_another_scale(numbers: Numbers) -> bool:
    """Whether the author's own range is huge, tiny or narrow, or ends very near 0 or 1."""
    ends = abs(numbers.low), abs(numbers.high)
    is_narrow = numbers.high - numbers.low < 100 * NEAREST * max(ends)
    ends_near = any(0 < end < SMALLEST or 0 < abs(end - 1) <= NEAREST for end in ends)
    return is_narrow or ends_near or not 1000 * SMALLEST <= max(ends) <= LARGEST


def _comparable(arrays: Sequence[Floats]) -> Iterator[Floats]:
    """Yield tables whose rows are things of one kind: numbers, or vectors of one length."""
    by_length: defaultdict[int, list[Floats]] = defaultdict(list)
    for array in arrays:
        rows = array.reshape(-1, array.shape[-1] if array.ndim else 1)
        by_length[rows.shape[1]].extend(rows[:_FEW])
    yield from (np.array(rows[: 2 * _FEW]) for rows in by_length.values())
    if 0 < sum(array.size for array in arrays) <= _FEW:
        yield np.concatenate([array.ravel() for array in arrays])[:, None]
    # A factor such as 0.999999 is near the 1 that the function has in mind.
    yield from (np.array([[array], [1.0]]) for array in arrays if not array.ndim)


def _some_are_near(rows: Floats) -> bool:
    sizes = abs(rows).max(axis=1)
    for at in range(1, len(rows)):
        gaps, size = abs(rows[:at] - rows[at]).max(axis=1), np.maximum(sizes[:at], sizes[at])
        least = np.maximum(0.99 * NEAREST * size, _LEAST_GAP)
        # A gap in the last digits is a tie, which the test of rounding judges.
        if ((gaps > 1e-14 * size) & (gaps < least)).any():
            return True
    return False


@dataclass(frozen=True)
class Rounding:
    """The test that every exact method passes one draw, with a hundredfold room to spare."""

    entry: Entry
    values: Values
    expected: object
    run: Callable[[Values], object]
    accepts: Callable[[object], bool]
    # None if the result is judged by a rule, and not by its nearness to the expected one.
    closeness: Closeness | None

    def fault(self, *, shake: bool) -> str:
        """Return how rounding could cost a right answer this case, or ""."""
        if shake and not self._is_stable():
            return UNSTABLE
        if not any(map(is_float, leaves(self.expected))):
            return ""
        if not self._allows(lambda result: _ROUNDING * self._largest_like(result)):
            return CANCELLING
        worst = self._worst_condition()
        if worst and not self._allows(lambda result: _ROUNDING * worst * _largest(result)):
            return ILL_CONDITIONED
        return ""

    def _result(self, values: Values) -> object:
        try:
            return self.run(values)
        except (Exception, Exhausted) as error:
            return error

    def _worst_condition(self) -> float:
        """Return the largest condition number of a system that the reference solves, or 0.

        Its solver may be far more careful than that of another right answer.
        """
        conditions: list[float] = []

        def note(frame: FrameType) -> None:
            if _SOLVER.fullmatch(frame.f_code.co_name) and len(conditions) < _MOST_SOLVES:
                conditions.append(_condition(frame))

        with watching_calls(note):
            self._result(self.values)
        return max(conditions, default=0)

    def _is_stable(self) -> bool:
        ranges = self.entry.ranges_of(self.values, self.entry.parameters)
        for seed, (size, times) in enumerate(_SHAKES):
            for sign in (1, -1):
                shaken = _shaken(self.values, ranges, sign * size, seed)
                if shaken is None:
                    continue
                result = self._result(shaken)
                if isinstance(result, BaseException):
                    return False
                if times == 1 and is_close(result, self.expected, _PASSED_ON):
                    continue
                if not self._is_right(_magnified(result, self.expected, times)):
                    return False
        return True

    def _is_right(self, result: object) -> bool:
        # A rule, or a tolerance of zero, may rightly ask for an argument's exact digits. A result
        # that moved only as far as the argument did is then no sign of instability.
        has_tolerance = self.closeness and any(tolerances(self.closeness))
        has_only_passed_on = not has_tolerance and is_close(result, self.expected, _PASSED_ON)
        return has_only_passed_on or self.accepts(result)

    def _allows(self, error_of: Callable[[Floats], float]) -> bool:
        """Whether the result may be off by a hundred times this error in each of its parts."""

        def off(result: Any) -> Any:
            if not is_float(result):
                return result
            signs = np.resize([1, -1], np.shape(result))
            noisy = result + signs * _ROOM * error_of(result)
            return noisy if isinstance(result, np.ndarray) else float(noisy)

        return self._is_right(mapped(self.expected, off))

    def _largest_like(self, result: Floats) -> float:
        """Return the largest entry of the result, or of an argument that has its shape.

        The result may be a difference of such arguments. Single numbers are left out, since most
        are in other units than the result.
        """
        arguments = leaves([self.values.get(name) for name in self.entry.parameters])
        shapes = {np.shape(result), np.shape(result)[-1:]} - {()}
        alike = [each for each in arguments if is_float(each) and np.shape(each) in shapes]
        return max(map(_largest, [result, *alike]))


def _largest(array: Floats) -> float:
    return float(np.abs(array).max(initial=0, where=np.isfinite(array)))


def _shaken(values: Values, ranges: Ranges, size: float, seed: int) -> Values | None:
    """Move every float, zeros too, by about ``size`` times its argument's scale."""
    rng, shaken = np.random.default_rng(seed), values
    for name, parts in ranges.numbers(values).items():
        floats = [position for position, part in enumerate(parts) if not part.whole]
        for position in rng.permutation(floats)[:_MOST_SHAKEN]:
            part = ranges.by_name[name].numbers(shaken[name], values)[position]
            scale = _largest(part.array) or min(1, max(-part.low, part.high))
            shares = rng.uniform(0.5, 1, part.array.shape) * rng.choice([-1, 1], part.array.shape)
            shaken = shaken | {name: part.rebuilt(part.array + size * scale * shares)}
    try:
        return None if shaken is values else ranges.fitted(shaken)
    except Outside:
        return None


def _magnified(result: object, expected: object, times: float) -> object:
    """Return the result so many times as far from the expected one, unless it is another answer."""
    if times == 1 or not is_close(result, expected, Closeness(rtol=NEAREST, atol=SMALLEST)):
        return result
    if len(leaves(result)) != len(leaves(expected)):
        return result
    originals = iter(leaves(expected))

    def magnified(part: Any) -> Any:
        original = next(originals)
        is_alike = is_float(part) and is_float(original) and np.isfinite(original).all()
        return original + times * (part - original) if is_alike else part

    return mapped(result, magnified)


def _condition(solver: FrameType) -> float:
    """Return the condition number of the matrix that a library's solver was just given, or 0."""
    code, module = solver.f_code, str(solver.f_globals.get("__name__"))
    matrix = solver.f_locals[code.co_varnames[0]] if code.co_argcount else None
    if not module.startswith(("numpy", "scipy")) or not isinstance(matrix, np.ndarray):
        return 0
    if matrix.ndim != 2 or not np.isfinite(matrix).all() or not matrix.any():
        return 0
    spectrum = np.linalg.svd(matrix, compute_uv=False)
    if code.co_name in ("pinv", "lstsq"):
        # These are meant for singular matrices too.
        spectrum = spectrum[spectrum > 10 * _ROUNDING * max(matrix.shape) * spectrum[0]]
    condition = float(spectrum[0] / spectrum[-1])
    # Least squares may be solved by the normal equations, which square it.
    return condition if matrix.shape[0] == matrix.shape[1] else condition**2
