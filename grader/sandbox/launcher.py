"""Start and end worker processes. None of them is ever a fork of the judge."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from grader.errors import GraderFault
from grader.sandbox import limits
from grader.sandbox.channel import FORK, REAP, REPLY, REQUEST, Channel, Settings
from grader.sandbox.packages import locations
from grader.sandbox.watchdog import Child

_BOOTSTRAP = """
import gc, sys
sys.path[:] = [*filter(None, sys.path), *sys.argv[3:]]
gc.disable()
from grader.sandbox.worker import warm
gc.freeze()
gc.enable()
getattr(warm, sys.argv[1])(*sys.argv[2:])
"""
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONBREAKPOINT": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    # JAX sizes its pools of threads by this, and would look for other devices.
    "NPROC": "1",
    "JAX_PLATFORMS": "cpu",
    # Each further arena would take 64 MB of the memory limit.
    "MALLOC_ARENA_MAX": "1",
    "MPLBACKEND": "Agg",
}
_INHERITED = (
    # Some installations of Python cannot start, or find their bytecode, without these.
    *("LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX", "SYSTEMROOT"),
    # These choose NumPy's machine code. With other code, a pasted example would round otherwise.
    *("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "MKL_CBWR"),
    *("NPY_DISABLE_CPU_FEATURES", "NPY_ENABLE_CPU_FEATURES"),
)


class Spawner:
    """Executes a new interpreter for each worker, where there is no fork."""

    def __init__(self, settings: Settings, libraries: Sequence[str]) -> None:
        self._settings = settings
        self._libraries = libraries
        self._log = Path(settings.root, "errors.log")
        # Unlike a command line, this has no limit on its length and other users cannot read it.
        self._settings_file = Path(settings.root, "settings.json")
        self._settings_file.touch(mode=0o600)
        self._settings_file.write_bytes(msgspec.json.encode(settings))

    def launch(self, scratch: str) -> Child:
        (their_input, outgoing), (incoming, their_output) = os.pipe(), os.pipe()
        process = self._execute("run_one_worker", scratch, stdin=their_input, stdout=their_output)
        os.close(their_input)
        os.close(their_output)
        channel = Channel(incoming, outgoing, limit=limits.MESSAGE_BYTES)
        return Child(process.pid, channel, scratch, process.kill, process.wait)

    def fault(self) -> GraderFault:
        """Explain a process that ended before it had seen any student's code."""
        words = self._log.read_text("utf-8", "replace").strip().splitlines()
        return GraderFault(f"A worker could not be run: {words[-1] if words else 'it was killed'}")

    def close(self) -> None:
        """Each process was ended with its worker."""

    def _execute(self, function: str, folder: str, **streams: Any) -> "subprocess.Popen[bytes]":
        libraries = locations(["numpy", "msgspec", *self._libraries, *self._settings.importable])
        libraries.append(Path(__file__).parent.parent)
        search_path = dict.fromkeys(str(library.parent) for library in libraries)
        # In a virtual environment on Windows, sys.executable only starts another process.
        python = getattr(sys, "_base_executable", "") if os.name == "nt" else sys.executable
        settings = os.path.relpath(self._settings_file, folder)
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        with self._log.open("ab") as log:
            return subprocess.Popen(
                [python, "-S", "-c", _BOOTSTRAP, function, settings, *search_path],
                cwd=folder,
                env=_ENVIRONMENT | inherited,
                stderr=log,
                # Ctrl-C must not reach a worker, whose death would count as the student's crash.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
                **streams,
            )


class Forker(Spawner):
    """Keeps a warm process, which has imported NumPy, and has it fork each worker."""

    def __init__(self, settings: Settings, libraries: Sequence[str]) -> None:
        super().__init__(settings, libraries)
        self._warm_up()

    def launch(self, scratch: str) -> Child:
        if self._process.poll() is not None:
            self._socket.close()
            self._warm_up()
        (their_input, outgoing), (incoming, their_output) = os.pipe(), os.pipe()
        channel = Channel(incoming, outgoing, limit=limits.MESSAGE_BYTES)
        try:
            pid = self._ask(FORK, int(os.path.basename(scratch)), [their_input, their_output])
        except BaseException:
            channel.close()
            raise
        finally:
            os.close(their_input)
            os.close(their_output)
        parent = self._process

        def kill() -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.kill(pid, signal.SIGKILL)

        def wait() -> int:
            if parent is not self._process:
                raise self.fault()
            return self._ask(REAP, pid, [])

        return Child(pid, channel, scratch, kill, wait)

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._socket.close()

    def _warm_up(self) -> None:
        self._socket, theirs = socket.socketpair()
        # A heavy package's first import from a cold disk may take minutes.
        self._socket.settimeout(limits.BACKSTOP_SECONDS * (10 if self._settings.packages else 1))
        with theirs:
            root = self._settings.root
            self._process = self._execute(
                "fork_workers", root, stdin=theirs, stdout=subprocess.DEVNULL
            )

    def _ask(self, action: int, subject: int, descriptors: list[int]) -> int:
        request, reply = REQUEST.pack(action, subject), b""
        try:
            with suppress(OSError):
                # macOS may refuse an empty list of descriptors.
                if descriptors:
                    socket.send_fds(self._socket, [request], descriptors)
                else:
                    self._socket.sendall(request)
                reply = self._socket.recv(REPLY.size)
        finally:
            # After an interruption too, since the reply would be taken for the next one.
            if not reply:
                self.close()
        if not reply:
            raise self.fault()
        return int(REPLY.unpack(reply)[0])
