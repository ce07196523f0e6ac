"""Try a function's hints on wrong answers. While grading, a symptom that raises is just false."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from types import ModuleType

from grader.assignment.assignment import Assignment
from grader.assignment.document import nearest
from grader.assignment.spec import Hint
from grader.cases.search import Trial
from grader.judge.attempt import Attempt, Task
from grader.judge.checks import evaluate
from grader.judge.hints import unknown_names

Attempter = Callable[[Trial], Attempt | None]


class Symptoms:
    def __init__(self, assignment: Assignment, task: Task) -> None:
        self._task = task
        locked = assignment.lock.tests[task.name].values()
        self._facts = {name for t in locked for case in t.public + t.hidden for name in case.values}
        self._facts |= set(task.signature.defaults)
        # The hints that some wrong answer got, or would have got but for an earlier one.
        self.given: set[str] = set()
        self._errors: dict[str, Exception] = {}
        self._slips: dict[str, Exception] = {}

    @property
    def unshown(self) -> list[Hint]:
        """A borrowed function's hints were shown where they were written."""
        hints = [] if self._task.spec.origin else self._task.spec.hints
        return [hint for hint in hints if hint.has_symptom and hint.name not in self.given]

    def try_on_right(self, attempts: Iterable[Attempt | None]) -> None:
        """A right answer cannot show a symptom, but it can show one to be misspelt."""
        for made in filter(None, attempts):
            for hint in self._task.spec.hints:
                self._holds(hint, hint.when, made)
                self._holds(hint, hint.always, made)

    def try_on(
        self, attempt: Attempter, suspects: Sequence[Trial], public: Sequence[Trial]
    ) -> None:
        """Look for the unshown symptoms in a wrong answer, which may fail on the ``suspects``."""
        made_on = cache(attempt)
        for hint in self.unshown:
            problems = hint.problem if isinstance(hint.problem, list) else [hint.problem]
            attempts = filter(None, map(made_on, suspects))
            failed = (made for made in attempts if made.wrong and made.wrong.problem in problems)
            others = filter(None, map(made_on, public if hint.always else []))
            is_shown = any(self._holds(hint, hint.when, made) for made in failed)
            if is_shown and all(self._holds(hint, hint.always, made) for made in others):
                self.given.add(hint.name)

    def _holds(self, hint: Hint, symptom: str, made: Attempt) -> bool:
        try:
            return not symptom or bool(evaluate(symptom, made.scope, self._task.modules))
        except Exception as error:
            # A symptom is written for one kind of result, and may well raise on another.
            if made.wrong:
                self._errors.setdefault(hint.name, error)
            if self._is_a_slip(error):
                self._slips.setdefault(hint.name, error)
            return False

    def _is_a_slip(self, error: Exception) -> bool:
        """Whether the error is the symptom's own, whatever the result was."""
        if isinstance(error, AttributeError):
            return isinstance(error.obj, ModuleType)
        return isinstance(error, NameError) and error.name not in self._facts

    def faults(self) -> Iterator[str]:
        for hint in self._task.spec.hints:
            unknown = list(unknown_names(hint, self._facts, self._task.modules))
            for name, known in unknown:
                yield f"the hint {hint.name!r} cannot see {name}{nearest(name, known)}"
            if unknown:
                continue
            if error := self._slips.get(hint.name):
                yield f"the symptom of the hint {hint.name!r} raises {error!r}"
            elif hint in self.unshown:
                error = self._errors.get(hint.name)
                raising = f" (on one it raises {error!r})" if error else ""
                yield (
                    f"no mistake or mutant shows the symptom of the hint {hint.name!r}{raising}; "
                    f"mend it, or add such an answer to mistakes/{self._task.name}"
                )
