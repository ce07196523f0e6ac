"""Tell one student's files by their names, and list and read them within the limits."""

import math
import re
from base64 import b64encode
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from grader.errors import UserError
from grader.source.program import Program, Source
from grader.submission import limits
from grader.submission.limits import Refusal
from grader.submission.notebook import cells_to_program, read_notebook
from grader.submission.student import DownloadEntry, Upload
from grader.submission.tree import Node, node_at, unpack
from grader.submission.writing import Block, Writing, script_blocks

_ARCHIVE = re.compile(r"\.(zip|tgz|tar|tar(-\d+)?\.gz)$", re.I)
_FOREIGN_ARCHIVE = re.compile(r"\.(rar|7z|tar\.(bz2|xz|zst))$", re.I)
# Browsers and editors add a second extension when they save.
_NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.I)
_PYTHON = re.compile(r"(\.py){1,3}(\.txt)?$", re.I)
# Canvas adds "-1" or a UUID to a name that it has seen before, and browsers add " (1)".
_COPY_MARKS = re.compile(r"(-\d+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\)){1,4}$")
_CLUTTER = {
    "__macosx",
    "__pycache__",
    "desktop.ini",
    "dist-packages",
    "node_modules",
    "site-packages",
    "thumbs.db",
}

# In order of preference. The last reads any bytes.
_OTHER_ENCODINGS = ["utf_16", "cp1252", "latin_1"]
_JSON_OBJECT = re.compile(r'\s*\{\s*(?:"|<{7}|$)')
_DEFINITION = re.compile(r"^(?:def|class) \w+[(:]", re.M)
# Other text files are mostly data.
_NOTES = re.compile(r".*(answer|proof|question|report|written|solution|notes).*\.txt", re.I)
_IMAGE_TYPES = {
    **{f".{kind}": f"image/{kind}" for kind in ("png", "jpeg", "gif", "webp")},
    ".jpg": "image/jpeg",
}
_MOST_NAMED = 30

_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {"bin", "etc", "include", "lib", "lib64", "library", "scripts", "share"}


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_foreign_archive(name: str) -> bool:
    return bool(_FOREIGN_ARCHIVE.search(name))


def is_notebook(name: str) -> bool:
    return bool(_NOTEBOOK.search(name))


def is_code(name: str) -> bool:
    return is_notebook(name) or bool(_PYTHON.search(name))


def is_plain_text(name: str) -> bool:
    return name.lower().endswith(".txt") or "." not in name


def is_clutter(name: str) -> bool:
    """Whether a system or an editor made it, and not the student."""
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def without_extension(name: str) -> str:
    for extension in (_ARCHIVE, _FOREIGN_ARCHIVE, _NOTEBOOK, _PYTHON):
        if found := extension.search(name):
            return name[: found.start()] or name
    return name.rpartition(".")[0] or name


def module_name(name: str) -> str:
    """The name that a file was imported by before anything renamed it.

    >>> module_name("helpers-1 (2).py")
    'helpers'
    """
    return _COPY_MARKS.sub("", without_extension(name))


@dataclass(frozen=True, eq=False)
class File:
    """A file and its place among the student's files. An archive counts as a folder."""

    path: PurePosixPath
    node: Node


def own_children(folder: Node) -> list[Node]:
    """What a folder holds, less clutter and the parts of a virtual environment."""
    children = folder.children()
    if any(child.name in _ENVIRONMENT_MARKS for child in children):
        # Some make the environment in the folder that they work in, so the rest stays.
        unwanted = _ENVIRONMENT_MARKS | _ENVIRONMENT_FOLDERS
        children = [child for child in children if child.name.lower() not in unwanted]
    return [child for child in children if not is_clutter(child.name)]


class Reader:
    """Keeps count of what one student has cost, and of the archives that would not open."""

    def __init__(self, file: str) -> None:
        self.unopened: list[Refusal] = []
        self._file = file
        self._blocks: dict[File, list[Block]] = {}
        self._listed = self._bytes = self._characters = 0

    def list_files(self, uploads: Iterable[Upload]) -> list[File]:
        found: list[File] = []
        for upload in uploads:
            name = "" if upload.node.kind == "folder" else upload.name
            self._walk(File(PurePosixPath(name), upload.node), 0, found)
        return found

    def read(self, file: File) -> Program:
        """Read a notebook or a script. Its content says which, since students rename both."""
        name = str(file.path)
        text = self._text(file, limits.NOTEBOOK_BYTES)
        if _JSON_OBJECT.match(text):
            cells, self._blocks[file] = read_notebook(text, name)
            self._count_code(sum(map(len, cells)))
            return cells_to_program(cells, name, self._file)
        if is_notebook(name) and not _DEFINITION.search(text):
            raise Refusal("unreadable", f"{name} is not a notebook. Save it again from Jupyter.")
        limits.check_size(name, len(text), limits.SOURCE_BYTES)
        self._count_code(len(text))
        self._blocks[file] = script_blocks(text, name)
        return Program((Source(name, text),))

    def writing(self, files: Iterable[File]) -> Writing:
        """Gather the code that was read, notes, photos and PDFs. What is left out is named."""
        blocks, documents, others = list[Block](), dict[str, bytes](), list[str]()
        image_bytes = 0
        for file in files:
            name, suffix = str(file.path), file.path.suffix.lower()
            try:
                if file in self._blocks:
                    blocks += self._blocks[file]
                elif file.node.kind != "file":
                    others.append(name)
                elif suffix == ".pdf":
                    data = self._read(file, limits.DOCUMENT_BYTES)
                    size = len(data) + sum(map(len, documents.values()))
                    limits.check_size("All the PDFs together", size, limits.DOCUMENT_BYTES)
                    documents[name] = data
                elif suffix in _IMAGE_TYPES and image_bytes < limits.WRITING_BYTES:
                    image = b64encode(self._read(file, limits.WRITING_BYTES)).decode()
                    image_bytes += len(image)
                    blocks.append(Block("image", image, name, _IMAGE_TYPES[suffix]))
                elif suffix == ".md" or _NOTES.fullmatch(file.path.name):
                    blocks.append(Block("markdown", self._text(file, limits.SOURCE_BYTES), name))
                else:
                    others.append(name)
            except Refusal as refusal:
                blocks.append(Block("output", f"{name} is not shown. {refusal.reason}", name))
        if others:
            more = len(others) - _MOST_NAMED
            named = [*others[:_MOST_NAMED], f"and {more} more"] if more > 0 else others
            blocks.append(Block("output", f"Also handed in, and not shown: {', '.join(named)}"))
        return Writing(_within_limit(blocks), documents)

    def _text(self, file: File, limit: int) -> str:
        if file.node.kind == "link":
            raise Refusal("unreadable", f"{file.path} is a link, and links are not followed.")
        text = _decoded(self._read(file, limit))
        if "\0" in text:
            raise Refusal("unreadable", f"{file.path} is not a text file. Save it as UTF-8 text.")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _walk(self, file: File, archives: int, found: list[File]) -> None:
        self._listed += 1
        limits.check_count("files and folders", self._listed, limits.FILES)
        limits.check_count("levels of folders", len(file.path.parts), limits.FOLDER_DEPTH)
        name = file.path.name
        try:
            if file.node.kind == "folder":
                children = own_children(file.node)
            elif file.node.kind == "file" and is_archive(name):
                archives += 1
                limits.check_count("levels of archives", archives, limits.ARCHIVE_DEPTH)
                children = own_children(unpack(name, self._read(file, limits.ARCHIVE_BYTES)))
            elif is_foreign_archive(name):
                raise Refusal("unreadable", f"{name} cannot be opened. Use a zip instead.")
            else:
                found.append(file)
                return
        except Refusal as refusal:
            self.unopened.append(refusal)
            return
        for child in children:
            self._walk(File(file.path / child.name, child), archives, found)

    def _read(self, file: File, limit: int) -> bytes:
        limits.check_size("The whole submission", self._bytes, limits.ALL_READ_BYTES)
        data = file.node.read(limit)
        self._bytes += len(data)
        return data

    def _count_code(self, characters: int) -> None:
        self._characters += characters
        limits.check_size("All the code together", self._characters, limits.ALL_SOURCE_BYTES)


def _decoded(data: bytes) -> str:
    # What is valid UTF-8 is that, even if the code mentions another encoding.
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8-sig")
    from charset_normalizer import from_bytes

    readings = from_bytes(data, cp_isolation=_OTHER_ENCODINGS, threshold=math.inf)
    return str(min(readings, key=lambda reading: _OTHER_ENCODINGS.index(reading.encoding)))


def _within_limit(blocks: list[Block]) -> list[Block]:
    """Give the room to what the student typed first, and then to images and outputs in order."""
    room = limits.WRITING_BYTES
    kept = list(blocks)
    for position in sorted(range(len(kept)), key=lambda i: kept[i].kind in ("image", "output")):
        block = kept[position]
        if len(block.text) > room:
            kept[position] = Block(
                "output", f"Part of {block.file} is too large to be shown.", block.file
            )
        else:
            room -= len(block.text)
    return kept


def lone_entry(path: Path) -> DownloadEntry:
    """The entry of a path that is known to be one student's."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    node = node_at(path)
    is_source = node.kind == "file" and not is_archive(node.name)
    return plain_entry(node, beside=node_at(Path(node.path).parent) if is_source else None)


def plain_entry(node: Node, *, id: str = "", beside: Node | None = None) -> DownloadEntry:
    student = node.name if node.kind == "folder" else without_extension(node.name)
    return DownloadEntry(student, id, uploads=(Upload(node.name, node),), beside=beside)
