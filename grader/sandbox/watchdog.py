"""A thread of the judge's that ends a worker which has used up its time, memory or scratch."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

import psutil

from grader.sandbox import limits, scratch
from grader.sandbox.channel import Channel
from grader.sandbox.clocks import Clock, start_clock
from grader.sandbox.outcome import Stopped

_TICK = 0.05
# What a worker that is out of time gets to say where it was.
_TICKS_FOR_LAST_WORDS = 10

OUT_OF_MEMORY = Stopped("limit", limits.MEMORY_MESSAGE)
SCRATCH_FULL = Stopped(
    "limit",
    f"wrote too much to disk (the limit is {limits.SCRATCH_BYTES // limits.MEGABYTE} MB "
    f"in {limits.SCRATCH_ENTRIES} files)",
)
TOO_MANY_THREADS = Stopped("limit", f"started more than {limits.THREADS} threads")
_STILL_RUNNING = Stopped("timeout", "ran out of time: is there a loop that never ends?")
_STILL_ASLEEP = Stopped("timeout", "ran out of time while it was sleeping or waiting")


class Child(NamedTuple):
    """A worker process. Its id is not reused until ``wait`` has returned its exit status."""

    pid: int
    channel: Channel
    scratch: str
    kill: Callable[[], None]
    wait: Callable[[], int]
    # The bytes that it held before it saw the student's code, as for the assignment's packages.
    own_memory: int = 0

    def measured(self) -> "Child":
        try:
            return self._replace(own_memory=psutil.Process(self.pid).memory_info().rss)
        except psutil.NoSuchProcess:
            return self


@dataclass(slots=True)
class Watch:
    """One wait for a worker. ``spent`` is its CPU time plus the time that it slept."""

    child: Child
    # None until the student's code has arrived, since the time before is not theirs.
    allowance: Callable[[], float] | None
    # Whether a worker that runs out of time is first asked where it is.
    asks_where: bool = False
    # The oracle question last answered, or None while the judge is answering one.
    answered: bytes | None = b""
    spent: float = 0.0
    stopped: Stopped | None = None
    # Why the machine, and not the student, is to blame.
    fault: str = ""
    ticks: int = 0
    last_tick: float = inf
    clock: Clock | None = None
    judge_thread: int = field(default_factory=threading.get_native_id)


class Watchdog:
    def __init__(self) -> None:
        self._watch: Watch | None = None
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watchdog", daemon=True)
        self._thread.start()

    @contextmanager
    def watching(self, watch: Watch) -> Iterator[None]:
        """Afterwards, ``watch`` says whether the worker was stopped or the machine at fault."""
        self._watch = watch
        try:
            yield
        finally:
            with self._lock:
                self._watch = None
        # Student code may catch the error of a full disk, so the disk itself is asked.
        watch.fault = watch.fault or scratch.lack_of_room(watch.child.scratch)

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _run(self) -> None:
        before = time.monotonic()
        while not self._closed.wait(_TICK):
            now = time.monotonic()
            # A longer gap means that this thread was held up too, as on a suspended laptop.
            elapsed, before = min(now - before, 2 * _TICK), now
            watch = self._watch
            if watch is None:
                continue
            watch.ticks += 1
            if not (watch.stopped or watch.fault):
                self._check(watch, elapsed)
            with self._lock:
                if watch.ticks == watch.last_tick and self._watch is watch:
                    watch.child.kill()

    def _check(self, watch: Watch, elapsed: float) -> None:
        stopped, fault = None, ""
        try:
            allowance = watch.allowance() if watch.allowance else 0.0
            if watch.allowance:
                stopped = _measure(watch, allowance, elapsed)
            patience = limits.BACKSTOP_SECONDS + limits.BACKSTOP_FACTOR * allowance
            if not stopped and watch.ticks * _TICK > patience:
                fault = "The machine was too busy to run the student's code."
        except Exception as error:
            # If this thread died instead, an endless loop would hang the run.
            fault = f"The student's process could not be measured: {error!r}"
        with self._lock:
            if (stopped or fault) and self._watch is watch:
                watch.stopped, watch.fault = stopped, fault
                watch.last_tick = watch.ticks
                if watch.asks_where and stopped and stopped.kind == "timeout":
                    _ask_where(watch)


def _ask_where(watch: Watch) -> None:
    if hasattr(signal, "SIGUSR1"):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(watch.child.pid, signal.SIGUSR1)
            watch.last_tick += _TICKS_FOR_LAST_WORDS


def _measure(watch: Watch, allowance: float, elapsed: float) -> Stopped | None:
    try:
        process = psutil.Process(watch.child.pid)
        with process.oneshot():
            memory, threads = process.memory_info().rss, process.num_threads()
        if watch.clock:
            watch.clock.advance(elapsed)
            if watch.clock.spent > allowance:
                watch.clock.correct()
        # Most calls are over before a second tick, and never pay for being timed.
        elif watch.ticks > 1:
            watch.clock = start_clock(process, lambda: watch.answered, watch.judge_thread)
    except psutil.NoSuchProcess:
        return None
    # Linux refuses the allocation first, unless threads have widened its limit.
    # The margin is for libraries' code, which counts once it has been used.
    if memory - watch.child.own_memory > 1.25 * limits.MEMORY_BYTES:
        return OUT_OF_MEMORY
    if threads > limits.THREADS:
        return TOO_MANY_THREADS
    if scratch.is_overfull(watch.child.scratch):
        return SCRATCH_FULL
    if clock := watch.clock:
        watch.spent = clock.spent
        if watch.spent > allowance:
            return _STILL_ASLEEP if clock.asleep > clock.running else _STILL_RUNNING
    return None
