"""What the judge needs of the place where code runs: a sandbox or, if trusted, this process."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Protocol

from grader.assignment.call import AuthorsCall
from grader.sandbox.loading import Loading
from grader.sandbox.outcome import Outcome
from grader.source.program import Program


class WorkerProtocol(Protocol):
    """Calls one function of a loaded program."""

    def call(
        self,
        arguments: Sequence[object],
        *,
        seed: int,
        seconds: float,
        keywords: Sequence[str] = (),
        through: AuthorsCall | None = None,
    ) -> Outcome:
        """``keywords`` names the last of the arguments."""


class SessionProtocol(Protocol):
    """One load of a program."""

    @property
    def loading(self) -> Loading: ...

    def worker(
        self, function: str, forbidden: Sequence[str]
    ) -> AbstractContextManager[WorkerProtocol]: ...


class Host(Protocol):
    def open(
        self, program: Program, module_name: str, functions: Sequence[str]
    ) -> AbstractContextManager[SessionProtocol]: ...
