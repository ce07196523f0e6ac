"""Open zip and tar archives as folders, without unpacking them to disk."""

import io
import os
import stat
import sys
import zipfile
import zlib
from contextlib import suppress
from functools import partial
from typing import Any

from grader.errors import UserError
from grader.intake import limits
from grader.intake.nodes import InArchive, Kind, OnDisk, reading

_UTF8_FLAG, _ENCRYPTED_FLAG, _MADE_ON_UNIX = 0x800, 0x1, 3
_DAMAGE = (EOFError, NotImplementedError, zipfile.BadZipFile, zlib.error)


def open_download(file: OnDisk) -> InArchive:
    """Open the class's zip, which has no limits and may be too large to hold in memory."""
    with reading(file.name, *_DAMAGE):
        return _zip_folder(file.name, zipfile.ZipFile(_Reopened(file.path)), sys.maxsize)


def unpack(name: str, data: bytes) -> InArchive:
    """Open a student's zip or tar archive as a folder."""
    with reading(name, *_DAMAGE):
        if not name.lower().endswith(".zip"):
            return _tar_folder(name, data)
        # Counting the directory's signatures refuses a huge one without the cost of parsing it.
        limits.check_count(f"entries in {name}", data.count(b"PK\1\2"), limits.ARCHIVE_ENTRIES)
        return _zip_folder(name, zipfile.ZipFile(io.BytesIO(data)), limits.ARCHIVE_ENTRIES)


class _Reopened(io.RawIOBase):
    """A file that is open only during a read, so that forked jobs share no position in it."""

    def __init__(self, path: str) -> None:
        self._path, self._position = path, 0
        with open(path, "rb") as stream:
            self._version = _version(stream)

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
        if info.create_system == _MADE_ON_UNIX and not info.flag_bits & _UTF8_FLAG:
            # macOS writes UTF-8 without setting the flag that says so.
            path = path.encode("cp437").decode("utf-8", "surrogateescape")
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
