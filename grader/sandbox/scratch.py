"""Measure and empty a folder that student code has written to."""

import os
import stat
from itertools import count
from os import scandir

from grader.sandbox import limits


def is_overfull(folder: str) -> bool:
    size = entries = 0
    waiting = [folder]
    while waiting:
        try:
            with scandir(waiting.pop()) as listing:
                for entry in listing:
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entries > limits.SCRATCH_ENTRIES or size > limits.SCRATCH_BYTES:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            # The worker is running, and has just removed it.
            continue
        except OSError:
            # What cannot be measured could be of any size.
            return True
    return False


def empty(folder: str) -> None:
    """Remove what a folder holds. Unlike rmtree, this copes with any depth and any modes."""
    prefix, numbers = os.urandom(8).hex(), count()
    while names := os.listdir(folder):
        for name in names:
            path = os.path.join(folder, name)
            if not _open_up(path):
                os.unlink(path)
                continue
            for child in os.listdir(path):
                nested = os.path.join(path, child)
                _open_up(nested)
                os.rename(nested, os.path.join(folder, f"{prefix}{next(numbers)}"))
            os.rmdir(path)


def _open_up(path: str) -> bool:
    """Say whether this is a folder, and if so make it ours to list and move."""
    is_folder = stat.S_ISDIR(os.lstat(path).st_mode)
    if is_folder:
        os.chmod(path, stat.S_IRWXU)
    return is_folder
