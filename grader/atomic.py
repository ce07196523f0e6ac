"""Replace files so that a reader, or a run that is killed, finds the old one or the new one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Give a stream whose contents take the place of ``path`` if the block ends normally."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # With a fixed name, the next write clears what a killed one left behind.
    partial = path.with_name(f".{path.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        with partial.open("xb") as stream:
            yield stream
        partial.replace(path)
    except BaseException as error:
        partial.unlink(missing_ok=True)
        # A failed write, as on a full disk, names no file by itself.
        if isinstance(error, OSError) and error.errno and error.filename in (None, str(partial)):
            error.filename = str(path)
        raise


def write_atomically(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)
