"""Files and folders, on disk or in an archive, behind one interface.

Nothing is ever unpacked to disk and no link is followed, so no name can lead outside.
"""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from grader.intake import limits
from grader.intake.limits import Refusal

Kind = Literal["file", "folder", "link"]


@dataclass(frozen=True)
class OnDisk:
    """A real file or folder. Devices and pipes count as links: they are never opened."""

    name: str
    kind: Kind
    path: str

    def children(self) -> list["Node"]:
        with reading(self.name), os.scandir(self.path) as found:
            return sorted(map(_on_disk, found), key=lambda node: node.name)

    def read(self, limit: int) -> bytes:
        with reading(self.name), open(self.path, "rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            limits.check_size(self.name, size, limit)
            return stream.read(size)


@dataclass
class InArchive:
    """A member of an archive, or the archive itself as a folder."""

    name: str
    kind: Kind
    size: int = 0
    load: Callable[[], bytes] = bytes
    members: list["InArchive"] = field(default_factory=list)
    folders: dict[str, "InArchive"] = field(default_factory=dict)

    def children(self) -> list["Node"]:
        return sorted(self.members, key=lambda node: node.name)

    def read(self, limit: int) -> bytes:
        limits.check_size(self.name, self.size, limit)
        with reading(self.name):
            return self.load()

    def add(self, path: str, kind: Kind, size: int, load: Callable[[], bytes]) -> None:
        """Put a member below this folder, whose size counts them. Namesakes are both kept."""
        parts = [_tidy(part) for part in re.split(r"[/\\]", path) if part not in ("", ".", "..")]
        folder = self
        # Whoever walks the folders refuses them long before this depth.
        for part in (parts if kind == "folder" else parts[:-1])[: 2 * limits.FOLDER_DEPTH]:
            if part not in folder.folders:
                folder.folders[part] = InArchive(part, "folder")
                folder.members.append(folder.folders[part])
                self.size += 1
            folder = folder.folders[part]
        if parts and kind != "folder":
            folder.members.append(InArchive(parts[-1], kind, size, load))
            self.size += 1


Node = OnDisk | InArchive


def node_at(path: Path) -> OnDisk:
    """The path that the user gave, which unlike anything below it may be a link."""
    kind: Kind = "folder" if path.is_dir() else "file" if path.is_file() else "link"
    return OnDisk(_tidy(Path(os.path.abspath(path)).name), kind, str(path.resolve()))


def child_named(folder: Node, name: str) -> Node | None:
    if folder.kind != "folder":
        return None
    # Spares listing a folder that holds a whole class for each `import numpy`.
    if isinstance(folder, OnDisk) and not os.path.lexists(os.path.join(folder.path, name)):
        return None
    return next((child for child in folder.children() if child.name == name), None)


@contextmanager
def reading(name: str, *damage: type[Exception]) -> Iterator[None]:
    """Turn a failure to read into a refusal. ``damage`` adds a format's own errors."""
    errors: tuple[type[Exception], ...] = (OSError, ValueError, *damage)
    try:
        yield
    except errors as error:
        cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(":.")
        raise Refusal("unreadable", f"{name} cannot be read: {cause or 'it ends early'}.") from None


def _on_disk(found: os.DirEntry[str]) -> OnDisk:
    kind: Kind = "link"
    if not found.is_symlink():
        kind = "folder" if found.is_dir() else "file" if found.is_file() else "link"
    return OnDisk(_tidy(found.name), kind, found.path)


def _tidy(name: str) -> str:
    """Make a name valid text, with accents composed: macOS stores them apart."""
    text = name.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")
    return unicodedata.normalize("NFC", text)
