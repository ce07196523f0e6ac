"""The newly executed interpreter from which workers are forked. It never sees a submission."""

import _thread
import gc
import importlib
import os
import pkgutil
import signal
import site
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import PathFinder
from types import SimpleNamespace
from typing import NoReturn, Protocol

import msgspec
import numpy

from grader.sandbox import scratch
from grader.sandbox.channel import FORK, REPLY, REQUEST, CannotConfine, Settings
from grader.sandbox.seeding import seed_randomness
from grader.sandbox.worker.libraries import import_packages, start_packages, starts_threads
from grader.sandbox.worker.resources import Resources, TooLittle
from grader.sandbox.worker.rules import Rules
from grader.sandbox.worker.server import serve
from grader.sandbox.worker.threads import prepare_threads
from grader.source.program import LOADING_SEED


class ConfinerProtocol(Protocol):
    def prepare(self, scratch: str) -> Callable[[], None]:
        """Return what a newly forked worker calls to confine itself to ``scratch``."""


def run_one_worker(settings_file: str, *library_folders: str) -> NoReturn:
    """Be a worker, on a system that cannot fork."""
    settings = _read_settings(settings_file)
    rules = _prepare_interpreter(settings, library_folders)
    if sys.platform == "win32":
        _thread.start_new_thread(_exit_with_the_judge, ())
    incoming, outgoing = os.dup(0), os.dup(1)
    _settle(os.getcwd())
    rules.enforce(os.getcwd())
    start_packages(settings.packages)
    serve(incoming, outgoing, settings.packages)


def fork_workers(settings_file: str, *library_folders: str) -> NoReturn:
    settings = _read_settings(settings_file)
    try:
        nursery = _Nursery(settings, library_folders)
    except TooLittle as error:
        sys.exit(str(error))
    nursery.run()


def _exit_with_the_judge() -> None:
    """Otherwise an endless loop would outlive a judge that was killed."""
    if sys.platform == "win32":
        import _winapi

        judge = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, os.getppid())
        _winapi.WaitForSingleObject(judge, _winapi.INFINITE)
        os._exit(1)


def _read_settings(path: str) -> Settings:
    with open(path, "rb") as file:
        return msgspec.json.decode(file.read(), type=Settings)


def _prepare_interpreter(settings: Settings, library_folders: tuple[str, ...]) -> Rules:
    """Do what every worker needs done before it sees student code."""
    import_packages(settings.packages)
    _hide_other_packages(settings, library_folders)
    scratch.set_staff_folder(settings.staff)
    site.setquit()
    site.sethelper()
    prepare_threads(only_threads=settings.rules or bool(settings.confiner))
    sys.dont_write_bytecode = True
    # A confined worker could not list the standard library's folder again.
    importlib.invalidate_caches = lambda: None
    return Rules(settings.readable, settings.staff, strict=settings.rules)


def _hide_other_packages(settings: Settings, library_folders: tuple[str, ...]) -> None:
    """A library that tries an optional import expects it to be absent, not unreadable."""
    specs = {name: PathFinder.find_spec(name) for name in settings.importable}
    del sys.path[-len(library_folders) :]
    sys.meta_path.append(SimpleNamespace(find_spec=lambda name, *_: specs.get(name)))


class _Nursery:
    def __init__(self, settings: Settings, library_folders: tuple[str, ...]) -> None:
        self._settings = settings
        self._children: set[int] = set()
        self._confiner: ConfinerProtocol | None = None
        self._obstacle = ""
        # This comes before the packages, which may start threads that namespaces do not allow.
        if settings.confiner:
            try:
                self._confiner = pkgutil.resolve_name(settings.confiner)(settings)
            except CannotConfine as error:
                self._obstacle = str(error)
        self._rules = _prepare_interpreter(settings, library_folders)
        _warm_up()
        self._resources = Resources()
        # Otherwise a worker's first collection would touch, and so copy, every shared page.
        gc.freeze()

    def run(self) -> NoReturn:
        judge = socket.socket(fileno=0)
        with suppress(ConnectionError):
            while (message := socket.recv_fds(judge, REQUEST.size, 2))[0]:
                action, subject = REQUEST.unpack(message[0])
                reply = self._fork(subject, *message[1]) if action == FORK else self._reap(subject)
                judge.sendall(REPLY.pack(reply))
        # The judge was killed, and cannot tidy up.
        for pid in list(self._children):
            os.kill(pid, signal.SIGKILL)
            self._reap(pid)
        scratch.remove(self._settings.root)
        os._exit(0)

    def _fork(self, number: int, incoming: int, outgoing: int) -> int:
        folder = os.path.join(self._settings.root, str(number))
        confine = None
        try:
            confine = self._confiner.prepare(folder) if self._confiner else None
        except CannotConfine as error:
            self._obstacle = str(error)
        pid = os.fork()
        if pid == 0:
            try:
                self._become_worker(folder, confine, incoming, outgoing)
            except BaseException as error:
                print(repr(error), file=sys.stderr, flush=True)
            finally:
                os._exit(1)
        os.close(incoming)
        os.close(outgoing)
        self._children.add(pid)
        return pid

    def _reap(self, pid: int) -> int:
        status = os.waitpid(pid, 0)[1]
        # What an unconfined worker started is in its process group.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
        self._children.remove(pid)
        return os.waitstatus_to_exitcode(status)

    def _become_worker(
        self, folder: str, confine: Callable[[], None] | None, incoming: int, outgoing: int
    ) -> NoReturn:
        os.setpgid(0, 0)
        _settle(folder)
        self._resources.apply()
        obstacle = self._obstacle
        if confine:
            try:
                confine()
            except OSError as error:
                obstacle = f"the kernel refused ({error})"
        # Only the two pipes stay open.
        low, high = sorted((incoming, outgoing))
        for first, last in (3, low), (low + 1, high), (high + 1, 1024):
            os.closerange(first, last)
        self._rules.enforce(folder)
        # Only threads that start from here on are confined.
        if starts_threads(self._settings.packages) and not obstacle:
            self._resources.widen_fully()
            start_packages(self._settings.packages)
        serve(incoming, outgoing, self._settings.packages, obstacle)


def _settle(folder: str) -> None:
    """Move into the scratch folder, and let go of the standard streams."""
    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = folder
    if sys.platform == "win32":
        os.environ["USERPROFILE"] = folder
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    os.close(nothing)


def _warm_up() -> None:
    """Do once what would otherwise be slow the first time in every worker."""
    seed_randomness(LOADING_SEED)
    # Apple's linear algebra does not survive a fork once it has been used.
    if sys.platform == "linux":
        matrix = numpy.random.default_rng().normal(size=(8, 8))
        numpy.linalg.solve(matrix, numpy.linalg.eigvalsh(matrix @ matrix.T))
