"""Open a file by its content, whatever its name, and yield what a student could read in it."""

import base64
import bz2
import gzip
import html
import io
import json
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from grader.gate.likeness import NUMBER, Numeral, numerals, readings

_COMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": gzip.decompress,
    b"BZh": bz2.decompress,
    b"\xfd7zXZ": lzma.decompress,
}
_DAMAGED = (OSError, EOFError, ValueError, RuntimeError, zlib.error, lzma.LZMAError)
_PICTURE_OR_SOUND = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF|II\*\0|MM\0\*|BM.{4}\0{4}|P[56]\s|ID3|OggS|fLaC|.{4}ftyp",
    re.S,
)
# Formats that are made for data, and not for files. Only their plain text is searched.
_DATA = re.compile(
    rb"\x89HDF|PAR1|ARROW1|MATLAB \d|SQLite format|CDF[\1\2]|\x93NUMPY"
    rb"|\0\0[\x08-\x0e]|\x80[\2-\5]|\xd0\xcf\x11\xe0|\0\0\0\x01Bud1"  # IDX, pickle, .xls, .DS_Store
)
_CONTROLS = bytes([*range(1, 9), *range(14, 27), *range(28, 32)])
_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.I)
_TAG = re.compile(r"<(style|script)\b.*?</\1>|<[^<>]*>", re.I | re.S)
_LOCK = re.compile(r'\{"format": \d+, "checksum"')


@dataclass
class OpenedFile:
    """What can be read in a file, a member of an archive or a notebook's cell."""

    place: str
    text: str = ""
    arrays: list[NDArray[np.float64]] = field(default_factory=list)
    # A data set, in which any number may stand without being anyone's answer.
    is_data: bool = False
    is_unreadable: bool = False

    def __post_init__(self) -> None:
        # A traceback in a notebook's output has a colour code around each word of the source.
        self.text = re.sub(r"\x1b\[[\d;]*m", "", self.text)

    @cached_property
    def readings(self) -> list[str]:
        return readings(self.text)

    @cached_property
    def numerals(self) -> list[Numeral]:
        return numerals(self.text)


def opened_files(place: str, content: bytes, seen: dict[bytes, str]) -> Iterator[OpenedFile]:
    """Yield all that a file holds, however it is packed.

    ``seen`` maps each content that was met to its place. None is opened twice.
    """
    if content in seen:
        return
    seen[content] = place
    try:
        members = _members(place, content)
        opened = [] if members is not None else list(_opened(place, content))
    except (*_DAMAGED, zipfile.BadZipFile, tarfile.TarError):
        members, opened = None, [OpenedFile(place, is_unreadable=True)]
    yield from opened
    for member_place, member in members or []:
        yield from opened_files(member_place, member, seen)


def _members(place: str, content: bytes) -> list[tuple[str, bytes]] | None:
    """Return what an archive or a compressed file holds, or None for any other."""
    for signature, decompress in _COMPRESSORS.items():
        if content.startswith(signature):
            return [(place, decompress(content))]
    if content[257:262] == b"ustar":
        with tarfile.open(fileobj=io.BytesIO(content)) as tar:
            streams = [(each.name, tar.extractfile(each)) for each in tar if each.isfile()]
            return [(f"{place}/{name}", stream.read()) for name, stream in streams if stream]
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [each for each in archive.infolist() if "__MACOSX/" not in each.filename]
            return [(f"{place}/{each.filename}", archive.read(each)) for each in entries]
    return None


def _opened(place: str, content: bytes) -> Iterator[OpenedFile]:
    if content.startswith(b"%PDF"):
        yield OpenedFile(place, _pdf_text(content))
        return
    if content.startswith(b"\x93NUMPY"):
        with suppress(ValueError, TypeError):  # It holds objects or text, and is read as bytes.
            array = np.load(io.BytesIO(content)).astype(float, casting="same_kind")
            yield OpenedFile(place, arrays=[array], is_data=True)
            return
    # Without its zero bytes, code in UTF-16 or UTF-32 reads as it does in any other encoding.
    dense = content.replace(b"\0", b"")
    text = dense.decode("utf-8-sig", "ignore")
    is_text = len(dense.translate(None, _CONTROLS)) >= 0.97 * len(dense)
    if _PICTURE_OR_SOUND.match(content) and (b"\0" in content or not is_text):
        return
    if _DATA.match(content):
        yield OpenedFile(place, text, is_data=True)
    elif is_text:
        yield from _texts(place, text.replace("\r\n", "\n"))
    else:
        yield OpenedFile(place, is_unreadable=True)


def _texts(place: str, text: str) -> Iterator[OpenedFile]:
    if _PAGE.match(text):
        text = html.unescape(_TAG.sub("", re.sub(r"</(?:w:)?p>|<br ?/?>", "\n", text)))
    is_lock = bool(_LOCK.match(text))
    try:
        parsed = [json.loads(line) for line in text.splitlines()] if is_lock else json.loads(text)
    except (ValueError, RecursionError):
        yield _noting_if_data(OpenedFile(place, text))
        return
    if isinstance(parsed, dict) and isinstance(parsed.get("cells"), list):
        cells = {f"{place}, cell {number}": cell for number, cell in enumerate(parsed["cells"], 1)}
        yield from (from_json(*each) for each in cells.items())
        yield from_json(place, parsed.get("metadata"))
    else:
        document = from_json(place, parsed)
        yield document if is_lock else _noting_if_data(document)


def _noting_if_data(document: OpenedFile) -> OpenedFile:
    """Set ``is_data`` for a table, which has no statements, and numbers on most lines."""
    sample = document.text[:20_000]
    lines = [line for line in sample.splitlines() if line.strip()]
    mostly_numbers = 2 * sum(bool(NUMBER.search(line)) for line in lines) >= len(lines)
    has_code = re.search(r"[\w\])] = |\breturn\b|^grader:", sample, re.M)
    document.is_data = mostly_numbers and not has_code and len(NUMBER.findall(sample)) >= 8
    if document.is_data and len(sample) == len(document.text):
        document.arrays.append(np.array(NUMBER.findall(sample), dtype=float))
    return document


def from_json(place: str, parsed: object) -> OpenedFile:
    """Undo JSON's escapes: each value gets a line, after its key. Lists of numbers are arrays."""
    lines: list[str] = []
    arrays: list[NDArray[np.float64]] = []

    def add(key: str, value: object) -> None:
        if isinstance(value, dict):
            for inner in value.items():
                add(*inner)
        elif isinstance(value, list):
            add_list(key, value)
        elif key == "base64":  # How a lock stores a long array.
            with suppress(ValueError):
                arrays.append(np.frombuffer(base64.b64decode(str(value))))
        elif not key.startswith("image/"):
            lines.append(f"{key}: {value}" if key and key != "source" else str(value))

    def add_list(key: str, items: list[object]) -> None:
        if all(isinstance(item, str) for item in items):
            lines.extend(str(item).removesuffix("\n") for item in items)
        elif all(isinstance(item, int | float) for item in items):
            if key == "tuple":  # How a lock stores several results, each of which may be a secret.
                lines.extend(map(str, items))
            with suppress(OverflowError):
                arrays.append(np.array(items, dtype=float))
        else:
            for item in items:
                add("", item)

    add("", parsed)
    return OpenedFile(place, "\n".join(lines), arrays)


def _pdf_text(content: bytes) -> str:
    import pypdfium2

    with pypdfium2.PdfDocument(content) as pdf:
        return "\n".join(page.get_textpage().get_text_bounded() for page in pdf)
