"""Spread tasks over processes, any of which may die without ending the run.

Jobs are forked where that is possible. On Windows they are new interpreters, so what they are
given must pickle.
"""

import _thread
import gc
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from random import random
from typing import TypeVar

import psutil

Result = TypeVar("Result")
# A context manager that each job enters once. It yields a function that does task number n.
JobSetup = Callable[[], AbstractContextManager[Callable[[int], Result]]]

MOST_JOBS_BY_DEFAULT = 8
# Windows can wait for only 63 pipes at once.
MOST_JOBS_ON_WINDOWS = 60
SECONDS_TO_CLEAN_UP = 2

_CONTEXT = (
    multiprocessing.get_context("fork")
    if hasattr(os, "fork")
    else multiprocessing.get_context("spawn")
)


@dataclass(frozen=True)
class Died:
    """Stands for the result of a task whose process ended."""

    exit_code: int | None


def run_tasks(
    set_up_job: JobSetup[Result], count: int, jobs: int | None
) -> Generator[tuple[int, Result | Died], None, None]:
    """Yield each task's number and result as it finishes. Closing this ends the jobs."""
    cores = _cores()
    jobs = min(count, jobs or min(len(cores), MOST_JOBS_BY_DEFAULT))
    if sys.platform == "win32":
        jobs = min(jobs, MOST_JOBS_ON_WINDOWS)
    waiting = deque(range(count))
    started: list[_Job] = []
    busy: dict[object, _Job] = {}

    def start(core: int) -> None:
        started.append(_Job(set_up_job, core))
        assign(started[-1])

    def assign(job: _Job) -> None:
        job.give(waiting.popleft() if waiting else None)
        if job.task is not None:
            busy[job.connection] = job

    # A collection in a job would otherwise copy every page that it shares with this process.
    gc.freeze()
    try:
        for number in range(jobs):
            start(cores[number % len(cores)])
        while busy:
            for connection in wait([job.connection for job in busy.values()]):
                job = busy.pop(connection)
                task = job.task
                assert task is not None
                try:
                    result = job.connection.recv()
                except (EOFError, OSError):
                    result = Died(job.end())
                    if waiting:
                        start(job.core)
                else:
                    assign(job)
                yield task, result
    finally:
        for job in busy.values():
            job.interrupt()
        for job in started:
            job.end()


class _Job:
    def __init__(self, set_up_job: JobSetup[object], core: int) -> None:
        self.core = core
        self.task: int | None = None
        self.connection, theirs = multiprocessing.Pipe()
        their_alarm, self._alarm = multiprocessing.Pipe(duplex=False)
        self.process = _CONTEXT.Process(target=_serve, args=(set_up_job, theirs, their_alarm, core))
        self.process.start()
        theirs.close()
        their_alarm.close()

    def give(self, task: int | None) -> None:
        """Hand over a task, or None to let the job finish."""
        self.task = task
        with suppress(OSError):  # Its death is noticed when its result is read.
            self.connection.send(task)

    def interrupt(self) -> None:
        """Have the job drop its task and clean up. Windows has no signal for that."""
        with suppress(OSError):
            self._alarm.send(None)

    def end(self) -> int | None:
        self.process.join(SECONDS_TO_CLEAN_UP)
        self.process.kill()
        self.process.join()
        self.connection.close()
        self._alarm.close()
        return self.process.exitcode


def _serve(
    set_up_job: JobSetup[object], connection: Connection, alarm: Connection, core: int
) -> None:
    # Ctrl-C is for the parent, which then interrupts its jobs.
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
        os.setsid()
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # A judge and its worker take turns, which is far quicker on one core than on two.
    if sys.platform == "linux":
        os.sched_setaffinity(0, {core})
    threading.Thread(target=_exit_when_told, args=(alarm,), daemon=True).start()
    with suppress(EOFError, ConnectionError), set_up_job() as do:
        while (task := connection.recv()) is not None:
            connection.send(do(task))


def _exit_when_told(alarm: Connection) -> None:
    """End this job when its parent interrupts it or ends, even by SIGKILL."""
    parent, main_thread = multiprocessing.parent_process(), threading.main_thread().ident
    assert parent and main_thread
    wait([alarm, parent.sentinel])
    if sys.platform == "win32":
        _thread.interrupt_main(signal.SIGTERM)
        # That takes effect only when the main thread's read from a worker returns.
        for worker in psutil.Process().children():
            with suppress(psutil.Error):
                worker.kill()
    else:
        signal.pthread_kill(main_thread, signal.SIGTERM)
    time.sleep(SECONDS_TO_CLEAN_UP)
    os._exit(1)


def _cores() -> list[int]:
    """Return the cores that we may use, with the idlest since start-up first."""
    if sys.platform == "darwin":
        return list(range(os.cpu_count() or 1))
    load = dict(enumerate(psutil.cpu_percent(percpu=True)))
    # Ties fall at random, so that runs which start together do not crowd onto the same few.
    return sorted(psutil.Process().cpu_affinity(), key=lambda core: (load.get(core, 0), random()))
