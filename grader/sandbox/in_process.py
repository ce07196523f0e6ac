"""Run trusted code inside this process, where a debugger can reach it. Nothing limits it."""

import inspect
import io
import linecache
import os
import sys
import warnings
from bdb import BdbQuit
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from traceback import walk_tb
from types import FrameType, TracebackType

from msgspec.structs import replace

from grader.assignment.call import AuthorsCall
from grader.sandbox.channel import Closing
from grader.sandbox.loading import Load, Loading
from grader.sandbox.outcome import Outcome
from grader.sandbox.packages import import_names
from grader.sandbox.protocol import Transcript, answer, pose
from grader.sandbox.seeding import randomness_restored
from grader.sandbox.traces import Refused
from grader.sandbox.values import Proxied
from grader.sandbox.worker.calls import Exchange, perform, stale
from grader.sandbox.worker.imports import Staff
from grader.sandbox.worker.loader import Loader
from grader.sandbox.worker.printing import Printer
from grader.source.plan import freeze
from grader.source.program import Program

_INTERRUPTIONS = (KeyboardInterrupt, BdbQuit)


class _Abandoned(BaseException):
    """Unwinds the student's function, past its `except Exception`, when an oracle fails."""


class InProcess(Closing):
    """Has the interface of ``Sandbox``. Without ``capture`` it is for debugging, and keeps in
    ``last_frames`` the student's frames in which the latest call raised or returned.

    Code runs in ``folder``, if one is given, and so finds the staff's ``files`` there.
    """

    def __init__(
        self,
        packages: Sequence[str] = (),
        *,
        capture: bool = True,
        folder: Path | None = None,
        files: Collection[str] = (),
    ) -> None:
        self.folder = folder
        self.staff = Staff(str(folder or ""), files)
        self.packages = import_names(packages)
        self.capture = capture
        self.last_exception: BaseException | None = None
        self.last_frames: TracebackType | None = None

    def open(
        self, program: Program, module_name: str, functions: Sequence[str]
    ) -> "InProcessSession":
        return InProcessSession(self, Load(program, module_name, tuple(functions)))

    def close(self) -> None:
        self.last_exception = self.last_frames = None


class InProcessSession(Closing):
    def __init__(self, owner: InProcess, request: Load) -> None:
        self._owner = owner
        self._loader, self.loading = self._load(request)
        self._request = replace(request, compiled=freeze(self._loader.plan))
        self._is_unused = True

    def worker(self, function: str, forbidden: Sequence[str] = ()) -> "InProcessWorker":
        is_variable = function in self._request.program.variables
        if forbidden or not (self._is_unused and self._request.suits(function, self.loading)):
            self.close()
            only = "" if is_variable else function
            request = replace(self._request, only=only, forbidden=tuple(forbidden))
            self._loader, _ = self._load(request)
        self._is_unused = is_variable
        loader = self._loader
        return InProcessWorker(loader.function(function), self._owner, loader.sources)

    def close(self) -> None:
        self._loader.importer.forget()

    def _load(self, request: Load) -> tuple[Loader, Loading]:
        owner = self._owner
        loader = Loader(request, owner.packages, owner.staff, lambda place: None, _INTERRUPTIONS)
        with _surroundings(owner) as transcript:
            loading = loader.load()
        return loader, transcript.loading(loading, request.functions)


class InProcessWorker(Closing):
    """Calls any function as a worker would: on copies, seeded, and with proxies for oracles."""

    def __init__(
        self,
        function: Callable[..., object],
        owner: InProcess | None = None,
        sources: Mapping[str, str] | None = None,
    ) -> None:
        self._function = function
        self._owner = owner or InProcess()
        self._sources = _source_of(function) if sources is None else sources

    def call(
        self,
        arguments: Sequence[object],
        *,
        seed: int,
        seconds: float = 0,
        keywords: Sequence[str] = (),
        through: AuthorsCall | None = None,
    ) -> Outcome:
        call, oracles = pose(0, "", arguments, seed, keywords, through)
        function = self._function
        if through:
            function = partial(through.function, **{through.subject: function})
        faults: list[BaseException] = []
        is_over = False

        def connect(oracle: Proxied) -> Exchange:
            served = oracles[oracle.index]

            def exchange(question: bytes) -> bytes:
                if is_over:
                    raise stale(oracle)
                try:
                    return answer(served, question)
                except Refused as refusal:
                    raise ValueError(str(refusal)) from None
                except BaseException as fault:
                    faults.append(fault)
                    raise _Abandoned from None

            return exchange

        owner = self._owner
        with _surroundings(owner) as transcript, self._watching_returns():
            ending, error = perform(call, function, connect, self._sources)
        is_over = True
        owner.last_exception = error
        if error and not owner.capture:
            owner.last_frames = _own_frames(error, self._sources) or owner.last_frames
        if faults:
            raise faults[0]
        if isinstance(error, _INTERRUPTIONS):
            raise error
        return transcript.outcome(call, ending)

    @contextmanager
    def _watching_returns(self) -> Iterator[None]:
        """Keep the student's frame that returns last, whose variables a debugger can then show."""

        def note(frame: FrameType, event: str, value: object) -> None:
            if event == "return" and frame.f_code.co_filename in self._sources:
                self._owner.last_frames = TracebackType(None, frame, frame.f_lasti, frame.f_lineno)

        self._owner.last_frames = None
        before = sys.getprofile()
        if not self._owner.capture:
            sys.setprofile(note)
        try:
            yield
        finally:
            if not self._owner.capture:
                sys.setprofile(before)

    def close(self) -> None:
        """There is no process to end."""


def _own_frames(error: BaseException, sources: Collection[str]) -> TracebackType | None:
    """An error's traceback without the frames of the grader and of libraries."""
    kept = None
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        if frame.f_code.co_filename in sources:
            kept = TracebackType(kept, frame, frame.f_lasti, line)
    return kept


def _source_of(function: Callable[..., object]) -> dict[str, str]:
    code = getattr(inspect.unwrap(function), "__code__", None)
    return {code.co_filename: "".join(linecache.getlines(code.co_filename))} if code else {}


@contextmanager
def _surroundings(owner: InProcess) -> Iterator[Transcript]:
    """Give the code a worker's streams and warnings, and this process its own back afterwards."""
    transcript = Transcript()
    printer = Printer(transcript.add)
    saved = sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook
    before = os.getcwd()
    with randomness_restored(), warnings.catch_warnings():
        # A filter of pytest's that turns warnings into errors must not change a verdict.
        warnings.simplefilter("default")
        if owner.capture:
            sys.stdin, sys.breakpointhook = io.StringIO(), lambda *arguments, **options: None
            printer.begin()
        try:
            os.chdir(owner.folder or before)
            yield transcript
        finally:
            os.chdir(before)
            printer.end()
            sys.stdin, sys.stdout, sys.stderr, sys.breakpointhook = saved
