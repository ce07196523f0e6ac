"""Files and folders, on disk or in an archive, behind one interface.

Nothing is ever unpacked to disk and no link is followed, so no name can lead outside.
"""

import io
import os
import re
import stat
import sys
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, Literal

from grader.errors import UserError
from grader.submission import limits
from grader.submission.limits import Refusal

Kind = Literal["file", "folder", "link"]

_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_DAMAGE = (EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)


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
    members: list["Node"] = field(default_factory=list)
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


def open_download(file: OnDisk) -> InArchive:
    """Open the class's zip, which has no limits and may be too large to hold in memory."""
    with reading(file.name, *_DAMAGE):
        return _zip_folder(file.name, _Download(_Reopened(file.path)), sys.maxsize)


def unpack(name: str, data: bytes) -> InArchive:
    """Open a student's zip or tar archive as a folder."""
    with reading(name, *_DAMAGE):
        if not name.lower().endswith(".zip"):
            return _tar_folder(name, data)
        # Counting the directory's signatures refuses a huge one without the cost of parsing it.
        limits.check_count(f"entries in {name}", data.count(b"PK\1\2"), limits.ARCHIVE_ENTRIES)
        return _zip_folder(name, zipfile.ZipFile(io.BytesIO(data)), limits.ARCHIVE_ENTRIES)


class _Download(zipfile.ZipFile):
    """A zip that can be pickled, which is how jobs get it where they cannot be forked."""

    def __reduce__(self) -> tuple[object, ...]:
        return _Download, (self.fp,)


class _Reopened(io.RawIOBase):
    """A file that is open only during a read, so that forked jobs share no position in it."""

    def __init__(self, path: str, version: tuple[int, int] | None = None) -> None:
        self._path, self._position = path, 0
        with open(path, "rb") as stream:
            self._version = version or _version(stream)

    def __reduce__(self) -> tuple[object, ...]:
        return _Reopened, (self._path, self._version)

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        size, _ = self._version
        position = offset + (0, self._position, size)[whence]
        if position < 0:
            # As from a real file. It is how zipfile learns that one is too short for a record.
            raise OSError("it is damaged")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        with suppress(FileNotFoundError), open(self._path, "rb") as stream:
            # In a newer download, another student's work may lie at this position.
            if _version(stream) == self._version:
                stream.seek(self._position)
                count = stream.readinto(buffer)
                self._position += count
                return count
        raise UserError(f"{self._path} changed while it was being graded. Run the command again.")


def _version(stream: io.BufferedReader) -> tuple[int, int]:
    status = os.fstat(stream.fileno())
    return status.st_size, status.st_mtime_ns


def _zip_folder(name: str, archive: zipfile.ZipFile, most: int) -> InArchive:
    root = InArchive(name, "folder")
    for info in archive.infolist():
        path = info.orig_filename
        if not info.flag_bits & _UTF8_FLAG:
            # macOS and others write UTF-8 without setting the flag that says so.
            with suppress(UnicodeDecodeError):
                path = path.encode("cp437").decode("utf-8")
        kind: Kind = "link" if stat.S_ISLNK(info.external_attr >> 16) else "file"
        if path.endswith(("/", "\\")):
            kind = "folder"
        root.add(path, kind, info.file_size, partial(_unzip, archive, info))
        limits.check_count(f"entries in {name}", root.size, most)
    return root


def _unzip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & _ENCRYPTED_FLAG:
        raise ValueError("it is protected by a password")
    # zipfile bounds what it inflates only for these, and a member's stated size may be a lie.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("it is not compressed with Deflate, the usual method")
    try:
        with archive.open(info) as stream:
            return stream.read(info.file_size + 1)
    except _DAMAGE as error:
        raise ValueError(error) from None


def _tar_folder(name: str, data: bytes) -> InArchive:
    import tarfile

    # Inflating first bounds the headers too, which tarfile would read at any length.
    if data.startswith(b"\x1f\x8b"):
        data = zlib.decompressobj(wbits=31).decompress(data, limits.ARCHIVE_BYTES + 1)
        limits.check_size(f"{name}, unpacked,", len(data), limits.ARCHIVE_BYTES)
    root, view = InArchive(name, "folder"), memoryview(data)
    try:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:", encoding="utf-8") as archive:
            for count, info in enumerate(archive, 1):
                limits.check_count(
                    f"entries in {name}", max(count, root.size), limits.ARCHIVE_ENTRIES
                )
                kind: Kind = "folder" if info.isdir() else "file" if info.isfile() else "link"
                content = view[info.offset_data : info.offset_data + info.size]
                root.add(info.name, kind, info.size, content.tobytes)
    except (tarfile.TarError, RecursionError) as error:
        raise ValueError(error) from None
    return root
