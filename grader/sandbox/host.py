"""The way in: a sandbox starts workers, and opens a session on them for each submission."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from msgspec.structs import replace

from grader.errors import GraderFault
from grader.sandbox import scratch
from grader.sandbox.channel import CannotConfine, Closing, Settings
from grader.sandbox.launcher import Forker, Spawner
from grader.sandbox.packages import import_names, readable_paths, with_dependencies
from grader.sandbox.staff_files import StaffFiles
from grader.sandbox.watchdog import Watchdog
from grader.source.program import Program

# These import NumPy. Leaving them until they are used lets the warm process start meanwhile.
if TYPE_CHECKING:
    from grader.sandbox.connection import Worker
    from grader.sandbox.session import Session


class ConfinementProtocol(Protocol):
    """What makes a sandbox confine its workers. It is handed in, so that kits need not carry it."""

    # The ways to confine that this system may have, best first, as ``Settings`` names them.
    confiners: Sequence[str]
    # The packages that they import.
    libraries: Sequence[str]

    def probe(self, new_worker: "Callable[[], Worker]", root: Path) -> None:
        """Raise CannotConfine unless a worker can do its work and cannot pry."""

    def refusal(self, reasons: Sequence[str], packages: Sequence[str]) -> Exception:
        """Return the error to raise when every way has failed, each for its reason."""


class Sandbox(Closing):
    """Runs submissions, one call at a time, each function in a fresh process.

    With a ``confinement``, the first ``open`` finds a way that works, or else raises UserError.
    With ``rules``, Python refuses what confinement would, in words that name the rule.
    Every worker can read the staff's ``files`` by the relative paths that are their keys.
    """

    def __init__(
        self,
        confinement: ConfinementProtocol | None = None,
        *,
        packages: Sequence[str] = (),
        files: Mapping[str, Path] | None = None,
        rules: bool = True,
    ) -> None:
        names = import_names(packages)
        if confinement and not confinement.confiners:
            raise confinement.refusal([], names)
        importable = with_dependencies(names)
        self._confinement = confinement
        self._is_probed = False
        self._workers: dict[str, Worker] = {}
        with ExitStack() as undo:
            try:
                self._root = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
                undo.callback(scratch.remove, self._root)
                self._staff = StaffFiles(files or {}, self._root)
                self._settings = Settings(
                    root=self._root,
                    confiner=confinement.confiners[0] if confinement else "",
                    rules=rules,
                    packages=names,
                    importable=tuple(importable),
                    readable=(*readable_paths(importable), *filter(None, [self._staff.folder])),
                    staff=self._staff.folder,
                )
                self._launcher = self._new_launcher()
            except OSError as error:
                raise GraderFault(f"The folder for temporary files is unusable: {error}") from error
            undo.pop_all()
        self._watchdog = Watchdog()

    def open(self, program: Program, module_name: str, functions: Sequence[str]) -> "Session":
        from grader.sandbox.session import Session

        self.probe()
        return Session(self._new_worker, program, module_name, functions)

    def probe(self) -> None:
        """Take the first way to confine that passes the probe. Raise UserError if none does."""
        if self._confinement is None or self._is_probed:
            return
        reasons = []
        for confiner in self._confinement.confiners:
            if confiner != self._settings.confiner:
                self._launcher.close()
                self._settings = replace(self._settings, confiner=confiner)
                self._launcher = self._new_launcher()
            try:
                self._confinement.probe(self._new_worker, Path(self._root))
            except CannotConfine as obstacle:
                reasons.append(str(obstacle))
            else:
                self._is_probed = True
                return
        raise self._confinement.refusal(reasons, self._settings.packages)

    def close(self) -> None:
        for worker in list(self._workers.values()):
            worker.close()
        self._watchdog.close()
        self._launcher.close()
        with suppress(FileNotFoundError):
            scratch.remove(self._root)

    def _new_launcher(self) -> Spawner:
        libraries = self._confinement.libraries if self._confinement else ()
        launcher = Forker if hasattr(os, "fork") else Spawner
        return launcher(self._settings, libraries)

    def _new_worker(self) -> "Worker":
        from grader.sandbox.connection import Worker

        # Folders are emptied and used again, so that the rules for each are built only once.
        folders = (os.path.join(self._root, str(number)) for number in count())
        folder = next(folder for folder in folders if folder not in self._workers)
        try:
            os.makedirs(folder, mode=0o700, exist_ok=True)
            scratch.empty(folder)
            self._staff.link_into(folder)
            child = self._launcher.launch(folder)
        except OSError as error:
            raise GraderFault(f"A worker could not be started: {error}") from error

        def release() -> None:
            del self._workers[folder]

        worker = Worker(child, self._watchdog, release)
        self._workers[folder] = worker
        ready = worker.greet()
        if ready is None:
            raise self._launcher.fault()
        if ready.obstacle:
            worker.close()
            if self._is_probed:
                raise GraderFault(f"A worker could not be confined: {ready.obstacle}")
            raise CannotConfine(ready.obstacle)
        return worker
