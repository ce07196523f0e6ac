"""Run the reference, alternatives and mutants in this process: quietly, and never for ever."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from math import inf
from types import FrameType
from typing import Any

import numpy as np

from grader.assignment.case import Case
from grader.assignment.nested import identical, leaves, mapped
from grader.assignment.spec import Expect
from grader.judge.attempt import Attempt, CheckRaised, Task, attempt, judge_outcome
from grader.judge.return_types import Wrong
from grader.sandbox.in_process import InProcessWorker
from grader.sandbox.outcome import Returned
from grader.sandbox.seeding import randomness_restored, seed_randomness
from grader.sandbox.values import real_if_exact

_ALARM_SECONDS = 0.25


class Exhausted(BaseException):
    """Not an Exception, which the code that is being stopped might catch."""


class StepLimit:
    """Ends a call after so many steps or, if it is stuck within one, after so much CPU time.

    A step is a call or a pass of a loop, in code that was prepared for mutation.
    """

    def __init__(self) -> None:
        self.steps, self.calls, self.timeouts, self.is_running = 0, 0, 0, False
        self._most_steps = self._seconds_left = inf

    def limited(self, steps: float, seconds: float) -> "StepLimit":
        """Return a context that sets the limits.

        It is not a ``contextmanager``, which would cost as much as a small call does.
        """
        self.steps, self.calls = 0, self.calls + 1
        self._most_steps, self._seconds_left = steps, seconds
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self._most_steps = self._seconds_left = inf

    def step(self) -> bool:
        self.steps += 1
        if self.steps > self._most_steps:
            raise Exhausted
        return True

    def _ring(self, *_: object) -> None:
        self._seconds_left -= _ALARM_SECONDS
        if self._seconds_left < 0:
            self._seconds_left = inf
            self.timeouts += 1
            raise Exhausted

    @contextmanager
    def running(self) -> Iterator[None]:
        if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
            yield
            return
        before = signal.signal(signal.SIGVTALRM, self._ring)
        signal.setitimer(signal.ITIMER_VIRTUAL, _ALARM_SECONDS, _ALARM_SECONDS)
        self.is_running = True
        try:
            yield
        finally:
            self.is_running = False
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, before)


watch = StepLimit()


@contextmanager
def trying() -> Iterator[None]:
    """Drop the prints and warnings of the author's code, and let ``watch`` stop it."""
    if watch.is_running:
        yield
        return
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
        warnings.catch_warnings(),
        np.errstate(all="ignore"),
        randomness_restored(),
        watch.running(),
    ):
        warnings.simplefilter("ignore")
        yield


@contextmanager
def watching_calls(note: Callable[[FrameType], object]) -> Iterator[None]:
    """Show ``note`` the frame of each Python function as it is entered."""

    def trace(frame: FrameType, event: str, argument: object) -> None:
        note(frame)

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(before)


def is_float(value: object) -> bool:
    return isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f")


def plain(value: object) -> Any:
    """Return a result without NumPy's scalars, as a worker would send it."""

    def as_python(leaf: object) -> object:
        leaf = real_if_exact(leaf)
        return leaf.item() if isinstance(leaf, np.generic | np.ndarray) and not leaf.ndim else leaf

    return mapped(value, as_python)


def is_finite(value: object) -> bool:
    return all(np.isfinite(leaf).all() for leaf in leaves(value) if is_float(leaf))


class Caller:
    """Calls trusted answers to one function, each seeded as a student's is."""

    def __init__(self, task: Task) -> None:
        self.task = task
        # By id, the subjects that were seen to draw nothing. Seeding costs more than a small call.
        self.without_chance: dict[int, object] = {}
        self._seconds = 10 + 5 * task.spec.seconds

    def _limit(self, steps: float) -> StepLimit:
        # Far more time than so many steps take.
        return watch.limited(steps, min(1 + steps / 10_000, self._seconds))

    def result(self, subject: object, expect: Expect, case: Case, steps: float = inf) -> Any:
        """Return what the subject gives on the case. Raise what it raises, or Exhausted."""
        if id(subject) not in self.without_chance:
            seed_randomness(case.seed)
        with self._limit(steps):
            return plain(self.task.run_trusted(subject, expect, case))

    def passes(self, subject: object, expect: Expect, case: Case, steps: float = inf) -> bool:
        """Judge only the result, which is many times faster than an attempt."""
        try:
            result = self.result(subject, expect, case, steps)
        except (Exception, Exhausted, SystemExit):
            return False
        if identical(result, case.expected):
            return True
        verdict = self.verdict(result, expect, case)
        if verdict is None:
            made = self.attempt(subject, expect, case, steps)
            return made is not None and made.wrong is None
        return verdict

    def verdict(self, result: object, expect: Expect, case: Case) -> bool | None:
        """Whether a bare result is right; None if the check needs an attempt's traces."""
        try:
            judge_outcome(self.task, Attempt(case, expect, {}), Returned(result))
        except Wrong:
            return False
        except CheckRaised:
            return None
        return True

    def attempt(
        self, subject: Any, expect: Expect, case: Case, steps: float = inf
    ) -> Attempt | None:
        """Judge it as a student's. None means that it never ended, or that the check raised."""
        try:
            with self._limit(steps):
                return attempt(self.task, expect, case, InProcessWorker(subject, sources={}))
        except (Exhausted, CheckRaised):
            return None
