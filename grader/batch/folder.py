"""The output folder: one run in it at a time, and no file replaced that no run wrote."""

import fcntl
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from grader.errors import UserError
from grader.reports.files import write_atomically

# What runs remember. The rest of the folder is for people.
MEMORY = ".grader"


@contextmanager
def occupied(out: Path, say: Callable[[str], None]) -> Iterator[None]:
    """Hold the folder, after waiting for any other run to leave it."""
    if out.exists() and not out.is_dir():
        raise UserError(f"--out must be a folder, and {out} is a file.")
    (out / MEMORY).mkdir(parents=True, exist_ok=True)
    with (out / MEMORY / "lock").open("ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            say(f"Waiting for another run that is writing to {out}")
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def claim(out: Path, names: Sequence[str]) -> None:
    """Record that these files are the grader's, unless somebody else's is in the way."""
    ledger = out / MEMORY / "written"
    ours = set(ledger.read_text("utf-8").splitlines()) if ledger.exists() else set()
    new = [name for name in names if name not in ours]
    for name in new:
        if (out / name).exists():
            raise UserError(
                f"{out / name} is in the way, and the grader did not write it. "
                "Move it, or choose another --out."
            )
    if new:
        write_atomically(ledger, "\n".join(sorted(ours.union(new))).encode())


def replace_sheet(out: Path, name: str, content: bytes) -> list[str]:
    """Write a spreadsheet. If somebody edited the last one, move that aside and say so."""
    path, as_written = out / name, out / MEMORY / name
    notices = []
    ours = [content, as_written.read_bytes()] if as_written.exists() else [content]
    if path.exists() and path.read_bytes() not in ours:
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        kept = path.rename(next(free for free in names if not free.exists()))
        notices.append(f"Your edited {name} is now {kept.name}. Its edits change no score.")
    write_atomically(path, content)
    write_atomically(as_written, content)
    return notices
