"""The way in: a sandbox opens a session for each submission."""

import os
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from grader.errors import GraderFault
from grader.sandbox import scratch
from grader.sandbox.closing import Closing
from grader.sandbox.launching import Forker, Spawner
from grader.sandbox.packages import import_names, locations, with_dependencies
from grader.sandbox.program import Program
from grader.sandbox.settings import Settings
from grader.sandbox.watchdog import Watchdog

# These import NumPy. Leaving them until they are used lets the warm process start meanwhile.
if TYPE_CHECKING:
    from grader.sandbox.session import Session
    from grader.sandbox.worker import Worker


class Sandbox(Closing):
    """Runs submissions, one call at a time, each function in a fresh process.

    If ``confined``, the first ``open`` checks that confinement works and that no worker can read
    the ``private`` paths, and otherwise raises UserError. ``spare_user`` names the account that
    workers take when the judge is root and the kernel has no Landlock.
    """

    def __init__(
        self,
        *,
        confined: bool,
        packages: Sequence[str] = (),
        spare_user: str | None = None,
        private: Sequence[Path] = (),
    ) -> None:
        names = import_names(packages)
        readable = tuple(map(str, locations(with_dependencies(names))))
        self._root = os.path.realpath(tempfile.mkdtemp(prefix="grader-"))
        self._confined = confined
        self._private = private
        self._is_probed = not confined
        self._workers: dict[str, Worker] = {}
        settings = Settings(self._root, confined, spare_user, names, readable)
        self._launcher = (Forker if hasattr(os, "fork") else Spawner)(settings)
        self._watchdog = Watchdog()

    def open(self, program: Program, module_name: str, functions: Sequence[str]) -> "Session":
        from grader.sandbox.session import Session

        self.probe()
        return Session(self._new_worker, program, module_name, functions)

    def probe(self) -> None:
        """Raise UserError if workers should be confined and are not."""
        if self._is_probed:
            return
        from grader.sandbox.probe import cannot_confine, probe

        if sys.platform != "linux":
            raise cannot_confine("that takes Linux")
        probe(self._new_worker, Path(self._root), self._private)
        self._is_probed = True

    def close(self) -> None:
        for worker in list(self._workers.values()):
            worker.close()
        self._watchdog.close()
        self._launcher.close()
        with suppress(FileNotFoundError):
            scratch.empty(self._root)
            os.rmdir(self._root)

    def _new_worker(self) -> "Worker":
        from grader.sandbox.probe import cannot_confine
        from grader.sandbox.worker import Worker

        # Folders are emptied and used again, so that the rules for each are built only once.
        folders = (os.path.join(self._root, str(number)) for number in count())
        folder = next(folder for folder in folders if folder not in self._workers)
        try:
            os.makedirs(folder, mode=0o700, exist_ok=True)
            scratch.empty(folder)
            child = self._launcher.launch(folder)
        except OSError as error:
            raise GraderFault(f"A worker could not be started: {error}") from error

        def release() -> None:
            del self._workers[folder]

        worker = Worker(child, self._watchdog, release, confined=self._confined)
        self._workers[folder] = worker
        ready = worker.greet()
        if ready is None:
            raise self._launcher.fault()
        if ready.obstacle:
            worker.close()
            raise cannot_confine(ready.obstacle)
        return worker
