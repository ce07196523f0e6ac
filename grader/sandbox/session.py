"""One submission's time in the sandbox: what its top level came to, and a worker a function."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from grader.sandbox import limits
from grader.sandbox.channel import Closing
from grader.sandbox.connection import Worker
from grader.sandbox.loading import Load, Loading, LoadProblem, Place, State
from grader.sandbox.outcome import Outcome, Stopped
from grader.sandbox.values import well_formed
from grader.source.program import Program, Source


class Unloaded(Closing):
    """Stands in for the worker of a program whose top level could not be got through."""

    def __init__(self, stopped: Stopped) -> None:
        self._stopped = stopped

    def call(self, arguments: Sequence[object], **how: object) -> Outcome:
        return replace(self._stopped, reason=f"was not run: your file {self._stopped.reason}")

    def close(self) -> None:
        """There is no process to end."""


class Session(Closing):
    """Remembers the statements that stopped a worker, so that each is paid for once."""

    def __init__(
        self,
        new_worker: Callable[[], Worker],
        program: Program,
        module_name: str,
        functions: Sequence[str],
    ) -> None:
        self._new_worker = new_worker
        self._request = Load(_sendable(program), module_name, tuple(functions))
        self._skipped: dict[Place, str] = {}
        self._compiled = b""
        self._is_sparing = False
        self._wasted_seconds = 0.0
        self._wasted_loads = 0
        self._workers: list[Worker] = []
        # A worker that has run what all names need, and has called no function.
        self._first: Worker | None = None
        self._lent: dict[bool, Worker] = {}
        self._given_up: Stopped | None = None
        loaded = self._load(self._request)
        if isinstance(loaded, Stopped):
            self._given_up = loaded
            label = program.main[0].label if program.main else module_name
            reason = f"begins a file that {loaded.reason}"
            problem = LoadProblem(label, 1, "", reason, tuple(functions))
            states: dict[str, State] = dict.fromkeys(functions, "missing")
            self.loading = Loading(states, (problem,), loaded.printed, may_differ=True)
        else:
            self._first, self.loading = loaded

    def worker(self, function: str, forbidden: Sequence[str] = ()) -> Worker | Unloaded:
        if self._given_up:
            return Unloaded(self._given_up)
        is_variable = function in self._request.program.variables
        if self._first and self._may_serve(self._first, function, forbidden):
            worker = self._first
        else:
            only = "" if is_variable else function
            loaded = self._load(replace(self._request, only=only, forbidden=tuple(forbidden)))
            if isinstance(loaded, Stopped):
                return Unloaded(loaded)
            worker, _ = loaded
        # To hand a value over changes nothing, so all variables share one run of the file.
        worker.is_kept = is_variable
        if is_variable or worker is self._first:
            self._first = worker if is_variable else None
        worker.function = function
        return worker

    def lend(self, function: str, *, hidden: bool) -> Worker | Unloaded:
        """Return one worker to all who ask for public cases, and another for hidden ones.

        The file then runs twice at most. Calls may affect later ones, so show nothing that it says.
        """
        worker: Worker | Unloaded | None = self._lent.get(hidden)
        if not isinstance(worker, Worker) or worker.is_closed:
            worker = self.worker(function)
        if isinstance(worker, Worker):
            worker.function, worker.is_kept, self._lent[hidden] = function, True, worker
        return worker

    def _may_serve(self, first: Worker, function: str, forbidden: Sequence[str]) -> bool:
        """What is forbidden has to be known before the imports that bind it are run."""
        if first.is_closed or forbidden:
            return False
        return first.is_stateless or self._request.suits(function, self.loading)

    def close(self) -> None:
        while self._workers:
            self._workers.pop().close()

    def _load(self, request: Load) -> tuple[Worker, Loading] | Stopped:
        while True:
            allowed = limits.WASTED_SECONDS if self._is_sparing else limits.LOADING_SECONDS
            skipped = tuple(self._skipped.items())
            worker = self._new_worker()
            self._workers.append(worker)
            loading = worker.load(
                replace(
                    request, skipped=skipped, sparing=self._is_sparing, compiled=self._compiled
                ),
                seconds=allowed - self._wasted_seconds,
            )
            self._compiled = self._compiled or worker.compiled
            if isinstance(loading, Loading):
                return worker, loading
            self._wasted_seconds += worker.loading_seconds
            self._wasted_loads += 1
            is_blamed = worker.place is not None and worker.place not in self._skipped
            if worker.place and is_blamed:
                self._skipped[worker.place] = loading.reason
            is_whole_and_slow = request.program.whole and loading.kind == "timeout"
            if not self._prepare_another_try(is_blamed, is_whole_and_slow):
                return loading

    def _prepare_another_try(self, is_blamed: bool, is_whole_and_slow: bool) -> bool:
        """Return whether there is to be one. ``is_blamed`` if it would skip one statement more."""
        if is_whole_and_slow:
            # Python would not get past it, so no more than what is declared later is owed.
            if self._is_sparing or not is_blamed:
                return False
            self._is_sparing = True
        elif self._is_sparing:
            if not is_blamed or self._wasted_seconds > limits.WASTED_SECONDS:
                return False
        elif not is_blamed or self._wasted_seconds > limits.LOADING_SECONDS:
            # Sparing changes the plan, which has to be made again.
            self._is_sparing, self._compiled = True, b""
        return self._wasted_loads <= limits.WASTED_LOADS


def _sendable(program: Program) -> Program:
    def clean(source: Source) -> Source:
        return Source(well_formed(source.label), well_formed(source.text))

    modules = {well_formed(name): clean(source) for name, source in program.modules.items()}
    return replace(program, main=tuple(map(clean, program.main)), modules=modules)
