"""The limits that the kernel sets on a worker's memory and files, where it can."""

import mmap
import sys
import threading
from typing import NamedTuple

from grader.sandbox import limits

# A thread reserves its stack and, while it multiplies matrices, 32 MB of which it uses little.
# How many do so at once depends on the scheduler, so each brings its own address space.
_ADDRESS_SPACE_A_THREAD = limits.THREAD_STACK_BYTES + 34 * limits.MEGABYTE


class OwnLimit(NamedTuple):
    """A limit that the grader sets. The worker's rules refuse any other."""

    soft: int
    hard: int


class TooLittle(Exception):
    """The machine allows a worker less than our limits do, so it would decide grades."""


class Resources:
    """Made in the warm process once it has its full size, and applied in each worker."""

    def __init__(self) -> None:
        assert sys.platform != "win32"
        import resource

        self._resource = resource
        self._limits: dict[int, OwnLimit] = {}
        self._require(resource.RLIMIT_FSIZE, limits.SCRATCH_BYTES, "a file's size (ulimit -f)")
        self._require(resource.RLIMIT_NOFILE, limits.OPEN_FILES, "open files (ulimit -n)")
        # One byte, unlike none, also keeps a crash from the system's crash reporter.
        core = self._within_ceiling(resource.RLIMIT_CORE, 1)
        self._limits[resource.RLIMIT_CORE] = OwnLimit(core, core)
        if sys.platform == "linux":
            # A soft limit is the shell's choice for the user's own programs.
            for kind in resource.RLIMIT_AS, resource.RLIMIT_DATA, resource.RLIMIT_CPU:
                ceiling = resource.getrlimit(kind)[1]
                resource.setrlimit(kind, (ceiling, ceiling))
            _require_memory(limits.MEMORY_BYTES)
            with open("/proc/self/statm", "rb") as sizes:
                mapped = int(sizes.read().split()[0]) * mmap.PAGESIZE
            soft = mapped + limits.MEMORY_BYTES
            most = soft + limits.THREADS * _ADDRESS_SPACE_A_THREAD
            hard = self._within_ceiling(resource.RLIMIT_AS, most)
            self._limits[resource.RLIMIT_AS] = OwnLimit(soft, hard)
            self._widen_for_each_thread()

    def apply(self) -> None:
        for kind, limit in self._limits.items():
            self._resource.setrlimit(kind, limit)

    def widen_fully(self) -> None:
        """Make room for threads that Python does not start. The watchdog limits what is in use."""
        if limit := self._limits.get(self._resource.RLIMIT_AS):
            self._resource.setrlimit(self._resource.RLIMIT_AS, OwnLimit(limit.hard, limit.hard))

    def _widen_for_each_thread(self) -> None:
        """The watchdog still limits the memory that is in use."""
        start = threading.Thread.start
        kind = self._resource.RLIMIT_AS
        soft, hard = self._limits[kind]

        def widen_and_start(thread: threading.Thread) -> None:
            wider = min(soft + threading.active_count() * _ADDRESS_SPACE_A_THREAD, hard)
            # What ended threads reserved is kept for later ones, so the limit never narrows.
            if wider > self._resource.getrlimit(kind)[0]:
                self._resource.setrlimit(kind, OwnLimit(wider, hard))
            start(thread)

        threading.Thread.start = widen_and_start  # type: ignore[method-assign, assignment]

    def _require(self, kind: int, amount: int, name: str) -> None:
        if self._within_ceiling(kind, amount) < amount:
            raise TooLittle(f"the limit on {name} is too low for grading. Raise it.")
        self._limits[kind] = OwnLimit(amount, amount)

    def _within_ceiling(self, kind: int, amount: int) -> int:
        ceiling = self._resource.getrlimit(kind)[1]
        return amount if ceiling == self._resource.RLIM_INFINITY else min(amount, ceiling)


def _require_memory(amount: int) -> None:
    """Reserve memory without using it, which fails under any limit that refuses allocations."""
    try:
        mmap.mmap(-1, amount, mmap.MAP_PRIVATE).close()
    except OSError:
        raise TooLittle(
            f"this machine refuses it the {amount // limits.MEGABYTE} MB of memory that a "
            "submission may use. Raise the limit (ulimit -v or -d)."
        ) from None
