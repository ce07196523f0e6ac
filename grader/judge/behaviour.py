"""An answer's behaviour is its results on the cases. Two that behave alike made one mistake."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from grader.assignment.case import digest
from grader.assignment.spec import TYPE_ONLY, Closeness
from grader.judge.attempt import Attempt, CheckRaised, Task, judge_outcome
from grader.judge.checks import is_close, tolerances
from grader.judge.relations import RELATIONS, Numbers, Relation, WrongPart, part_keys, with_parts
from grader.judge.return_types import Wrong
from grader.sandbox.outcome import Raised, Returned

# Two ways to compute one wrong result differ by less than this.
_ROUNDING = 1e-9
# A diverging run may end near the largest float, which leaves no room for arithmetic.
_HUGE = 1e300
SOME_PARTS = "some parts are wrong"


class Sketch(NamedTuple):
    """Enough of a result to tell it from others, in a few bytes.

    ``form`` digests all but its numbers, ``blend`` is a weighted sum of those, and ``size`` is
    the largest.
    """

    form: str
    blend: float
    size: float


class Related(NamedTuple):
    """How every wrong result is related to the expected one."""

    name: str
    say: str
    is_slip: bool


def sketch(made: Attempt) -> Sketch:
    if not isinstance(made.outcome, Returned):
        kind = made.outcome.type_name if isinstance(made.outcome, Raised) else "stopped"
        return Sketch(digest(kind)[:6], 0.0, 0.0)
    arrays: list[Numbers] = []
    form = [_form(made.outcome.value, arrays), made.outcome.modified]
    numbers = np.concatenate([np.zeros(0), *arrays])
    is_finite = np.isfinite(numbers)
    form.append(np.flatnonzero(~is_finite).tolist())
    if isinstance(made.case.expected, int):
        # Counts that differ by one are different, however large.
        form.append(numbers.tolist())
    numbers = numbers[is_finite].clip(-_HUGE, _HUGE)
    # Weights with no pattern, so that no ordinary difference cancels.
    weights = np.cos(np.arange(1, len(numbers) + 1) ** 1.5) / max(len(numbers), 1)
    blend, size = weights @ numbers, np.abs(numbers).max(initial=0)
    return Sketch(digest(form)[:6], float(f"{blend:.11g}"), float(f"{size:.11g}"))


def _form(value: Any, arrays: list[Numbers]) -> Any:
    """Describe a value but for its numbers, which go to ``arrays``. A list is as an array."""
    if isinstance(value, dict):
        return [[str(key), _form(value[key], arrays)] for key in sorted(value, key=str)]
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.asarray(None)
    if array.dtype.kind in "fiubc":
        is_complex = array.dtype.kind == "c"
        parts = (array.real, array.imag) if is_complex else (array,)
        arrays += [part.astype(float).ravel() for part in parts]
        return array.shape
    if isinstance(value, list | tuple):
        return [_form(item, arrays) for item in value]
    return hex(value) if isinstance(value, int) else repr(value)


class Behaviour:
    """What one function did on a set of cases: the public ones, or all."""

    def __init__(self, task: Task, attempts: Sequence[Attempt]) -> None:
        self._task = task
        self.attempts = [made for made in attempts if TYPE_ONLY not in made.case.values]
        self.failed = [made for made in self.attempts if made.wrong]

    @cached_property
    def is_telling(self) -> bool:
        """Whether it is wrong in a way that says something about the method.

        Being stopped, mostly raising, and returning a constant or an argument say nothing.
        """
        if not self.failed or any(made.ended_worker for made in self.failed):
            return False
        returned = [made for made in self.attempts if isinstance(made.outcome, Returned)]
        if len(returned) <= len(self.attempts) / 2:
            return False
        return not self._is_constant(returned) and not self._returns_an_argument(returned)

    @property
    def digest(self) -> str:
        """The same for answers that behave alike, and "" if the behaviour tells nothing."""
        if not self.is_telling:
            return ""
        wrong = []
        for made in self.failed:
            form, blend, _ = self._sketches[id(made)]
            # Six digits of a large number, and nine decimals of a small one.
            wrong.append([made.case.id, form, round(1e6 * math.asinh(1e3 * blend))])
        return digest([sorted(made.case.id for made in self.attempts), sorted(wrong)])

    @cached_property
    def mistakes(self) -> set[str]:
        """The known mistakes that pass where this does, and elsewhere give its results."""
        known = {name for made in self.failed for name in made.case.mistakes}
        if not known or not self.is_telling:
            return set()
        return {name for name in known if all(self.agrees(made, name) for made in self.attempts)}

    def agrees(self, made: Attempt, mistake: str) -> bool:
        if mistake not in made.case.mistakes:
            return not made.wrong
        yours, theirs = self._sketches[id(made)], Sketch(*made.case.mistakes[mistake])
        rtol, atol = tolerances(made.expect.reference or Closeness())
        allowed = max(atol, max(rtol, _ROUNDING) * theirs.size)
        gaps = abs(yours.blend - theirs.blend), abs(yours.size - theirs.size)
        return yours.form == theirs.form and max(gaps) <= allowed

    @cached_property
    def related(self) -> Related | None:
        """The first relation that holds on every case that was failed."""
        if not self.is_telling or any(isinstance(m.outcome, Raised) for m in self.failed):
            return None
        if all(self._accepts(made, _value(made)) for made in self.failed):
            return Related("modifies an argument", "", is_slip=True)
        for relation in RELATIONS:
            if relation.say and (say := self._told_by(relation)):
                return Related(relation.name, f"{self._subject} {say}", relation.is_slip)
        if self._wrong_keys:
            say = f"{self._subject} is wrong, and the rest of it is right."
            return Related(SOME_PARTS, say, is_slip=False)
        return None

    def _told_by(self, relation: Relation) -> str:
        parts = []
        for made in self.failed:
            # Where many results are right, the reference's is no measure of a wrong value.
            if made.expect.reference is None and not relation.is_slip:
                return ""
            result, expected = _value(made), made.case.expected
            arguments = self._arguments(made)
            if keys := _wrong_keys(made):
                undone = {key: relation.undone(result[key], expected[key]) for key in keys}
                mended = with_parts(result, undone)
                parts += [WrongPart(result[key], expected[key], arguments) for key in keys]
            else:
                mended = relation.undone(result, expected)
                parts.append(WrongPart(result, expected, arguments))
            if mended is result or not self._accepts(made, mended):
                return ""
        return relation.describe(parts)

    @cached_property
    def _wrong_keys(self) -> list[Any]:
        """The parts of a tuple or dictionary that are ever wrong, if others never are."""
        by_case = [_wrong_keys(made) if made.expect.reference else [] for made in self.failed]
        keys = list(dict.fromkeys(key for each in by_case for key in each))
        are_some = all(by_case) and all(len(keys) < len(_value(made)) for made in self.failed)
        return keys if are_some else []

    @property
    def _subject(self) -> str:
        names = " or ".join(f"[{key!r}]" for key in self._wrong_keys)
        return f"Part {names} of your answer" if names else "Your answer"

    def _accepts(self, made: Attempt, value: Any) -> bool:
        try:
            with np.errstate(all="ignore"):
                again = Attempt(made.case, made.expect, made.traces)
                judge_outcome(self._task, again, Returned(value))
        except (Wrong, CheckRaised):
            return False
        return True

    @cached_property
    def _sketches(self) -> dict[int, Sketch]:
        return {id(made): sketch(made) for made in self.attempts}

    def _arguments(self, made: Attempt) -> dict[str, Any]:
        parameters = self._task.parameters(made.expect)
        values = made.case.plain_values
        return {name: values[name] for name in parameters if name in values}

    def _is_constant(self, returned: Sequence[Attempt]) -> bool:
        """Zeros of whatever shape are a constant too. A variable has just one value."""
        if len(returned) < 2:
            return False
        if len({self._sketches[id(made)] for made in returned}) == 1:
            return True
        arrays: list[Numbers] = []
        for made in returned:
            _form(_value(made), arrays)
        return len(np.unique(np.concatenate([np.zeros(0), *arrays]))) == 1

    def _returns_an_argument(self, returned: Sequence[Attempt]) -> bool:
        def copied(made: Attempt) -> Iterator[str]:
            for name, value in self._arguments(made).items():
                if is_close(_value(made), value, Closeness(rtol=0.0)):
                    yield name

        names = set(self._arguments(returned[0]))
        return all(names := names & set(copied(made)) for made in returned)


def _value(made: Attempt) -> Any:
    assert isinstance(made.outcome, Returned)
    return made.outcome.value


def _wrong_keys(made: Attempt) -> list[Any]:
    result, expected = _value(made), made.case.expected
    closeness = made.expect.reference or Closeness()
    keys = part_keys(result, expected)
    return [key for key in keys if not is_close(result[key], expected[key], closeness)]
