"""What ``lock``, ``verify`` and ``kit`` do alike for each function of an assignment."""

import builtins
import ctypes
import gc
import multiprocessing
import os
import pkgutil
import signal
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager
from functools import cached_property
from importlib.util import find_spec
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np
import psutil

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.document import Document, Location, read_document
from grader.assignment.folder import SPEC_FILE
from grader.assignment.spec import Expect, python_names
from grader.cases.case_maker import call_text, rejected
from grader.cases.trusted_calls import Caller, trying
from grader.errors import GraderFault, UserError
from grader.judge.attempt import Task, attempt
from grader.sandbox.host import Sandbox
from grader.sandbox.in_process import InProcessWorker
from grader.sandbox.outcome import Returned

Result = TypeVar("Result")

# Elsewhere a fork is unsafe, or impossible.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"
_OBJECTS_A_COLLECTION = 50_000


class FunctionJob(ABC, Generic[Result]):
    """Work on one function at a time. A process that was not forked loads the folder anew."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.assignment = self.load(folder)

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return type(self), (self.folder,)

    @abstractmethod
    def load(self, folder: Path) -> Assignment: ...

    @abstractmethod
    def run(self, name: str) -> Result: ...

    @cached_property
    def document(self) -> Document:
        return read_document(self.folder / SPEC_FILE)

    def task(self, name: str) -> Task:
        return Task(name, self.assignment.spec.functions[name], self.assignment.modules)

    def run_quietly(self, name: str) -> tuple[str, Result]:
        with self.assignment.modules.inside(), trying(), _c_output_dropped(), _few_collections():
            return name, self.run(name)

    @cached_property
    def sandbox(self) -> Sandbox:
        """One serves all the functions of a process, since it is slow to start."""
        assignment = self.assignment
        return Sandbox(packages=assignment.spec.packages, files=assignment.files)

    def close(self) -> None:
        if sandbox := vars(self).pop("sandbox", None):
            sandbox.close()


def for_each(job: FunctionJob[Result], names: Sequence[str]) -> Iterator[tuple[str, Result]]:
    """Yield each function's result as soon as it is ready, using every core."""
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else psutil.cpu_count()
    count = min(cores or 1, len(names))
    if count <= 1:
        with closing(job):
            yield from map(job.run_quietly, names)
        return
    sys.stdout.flush()
    context = multiprocessing.get_context(START_METHOD)
    pool = ProcessPoolExecutor(count, context, initializer=_take_job, initargs=(job,))
    try:
        for future in as_completed([pool.submit(_run_job, name) for name in names]):
            yield future.result()
    except BrokenProcessPool:
        raise UserError("the assignment's Python ended its process, or ran out of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


# In a process of the pool, its job.
_jobs: list[FunctionJob[Any]] = []


def _take_job(job: FunctionJob[Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Such a process ends without running `atexit`.
    Finalize(None, job.close, exitpriority=0)
    _jobs.append(job)


def _run_job(name: str) -> tuple[str, Any]:
    return _jobs[-1].run_quietly(name)


@contextmanager
def _c_output_dropped() -> Iterator[None]:
    """LAPACK complains of a mutant's nan on the real output, past Python's own streams."""
    saved = os.dup(1)
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), 1)
    try:
        yield
    finally:
        # Else C would print what it has buffered when the process ends.
        ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
        os.dup2(saved, 1)
        os.close(saved)


@contextmanager
def _few_collections() -> Iterator[None]:
    """Python's default would spend a tenth of a search on walking its draws and syntax trees."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"


@contextmanager
def blaming(document: Document, at: Location) -> Iterator[None]:
    """Report a fault in the YAML or in its Python at the line that led to it."""
    name = at[1]
    if name in (document.data.get("variables") or ()):
        at = ("variables", *at[1:])
    try:
        yield
    except (ValueError, UserError) as error:
        raise document.error(at, f"{name}: {error}") from error
    except GraderFault as fault:
        cause = f": {fault.__cause__}" if fault.__cause__ else ""
        raise document.error(at, f"{fault}{cause}") from fault
    except Exception as error:
        raise document.error(at, f"{name}: {type(error).__name__}: {error}") from error


def check_names(document: Document, task: Task) -> None:
    """A misspelt symptom would stop the grading, and a misspelt shortcut would be allowed."""
    at = ("functions", task.name)
    for position, hint in enumerate(task.spec.hints):
        with blaming(document, (*at, "hints", position)):
            for name in python_names([hint.when, hint.always]):
                task.modules.function(name)
    with blaming(document, (*at, "forbid")):
        for name in task.spec.forbid:
            _check_forbidden(name)


def _check_forbidden(name: str) -> None:
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError):
        root, dot, _ = name.partition(".")
        means_numpy = root == "np" or hasattr(np, root)
        if dot and root.isidentifier() and not means_numpy and not find_spec(root):
            return  # Students cannot import a package that is not installed.
        example = f"builtins.{name}" if hasattr(builtins, name) else "numpy.linalg.eigvalsh"
        raise ValueError(f"forbid: there is no {name}; name it in full, as in {example}") from None


def check_passable(
    document: Document, assignment: Assignment, name: str, reference: Callable[..., object]
) -> None:
    """Judge the reference as a student on every case that counts."""
    task = Task(name, assignment.spec.functions[name], assignment.modules)
    for position, test in enumerate(task.spec.tests):
        with blaming(document, ("functions", name, "tests", position)), trying():
            for hidden in () if test.waive else (False, True):
                cases = assignment.cases(name, test, hidden=hidden)
                _confirm(task, reference, task.spec.expect_of(test), cases)


def _confirm(
    task: Task, reference: Callable[..., object], expect: Expect, cases: Sequence[Case]
) -> None:
    for case in cases:
        with task.modules.inside():
            made = attempt(task, expect, case, InProcessWorker(reference))
        if made.wrong:
            raise ValueError(rejected(task, expect, made.wrong, case))
        if expect.reference and isinstance(made.outcome, Returned) and made.outcome.used_randomness:
            _refuse_random(task, reference, expect, case)


def _refuse_random(
    task: Task, reference: Callable[..., object], expect: Expect, case: Case
) -> None:
    for seed in range(1, 9):
        reseeded = Case(f"c{seed}", case.values, case.expected)
        if not Caller(task).passes(reference, expect, reseeded):
            raise ValueError(
                f"the result of {call_text(task, expect, case)} is random, so a right answer need "
                "not match the reference's. Give the test a `call` that returns many draws, and "
                "judge them with `expect: {check: ...}`, such as same_mean(result, expected); or "
                "make the random choices an argument"
            )
