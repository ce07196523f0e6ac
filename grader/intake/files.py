"""List and read one student's files, within the limits."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import PurePosixPath

from grader.intake import limits, names
from grader.intake.entry import Upload
from grader.intake.limits import Refusal
from grader.intake.nodes import Node, reading
from grader.sandbox.program import Program, Source

_ENVIRONMENT_MARKS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_FOLDERS = {"bin", "etc", "include", "lib", "lib64", "library", "scripts", "share"}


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
    return [child for child in children if not names.is_clutter(child.name)]


class Reader:
    """Keeps count of what one student has cost, and of the archives that would not open."""

    def __init__(self, file: str) -> None:
        self.unopened: list[Refusal] = []
        self._file = file
        self._listed = self._bytes = self._characters = 0

    def list_files(self, uploads: Iterable[Upload]) -> list[File]:
        found: list[File] = []
        for upload in uploads:
            name = "" if upload.node.kind == "folder" else upload.name
            self._walk(File(PurePosixPath(name), upload.node), 0, found)
        return found

    def read(self, file: File) -> Program:
        name = str(file.path)
        if file.node.kind == "link":
            raise Refusal("unreadable", f"{name} is a link, and links are not followed.")
        if names.is_notebook(name):
            from grader.intake.notebook import cells_to_program, saved_cells

            with reading(name):
                text = self._read(file, limits.NOTEBOOK_BYTES).decode("utf-8-sig")
            cells = saved_cells(text, name)
            self._count_code(sum(map(len, cells)))
            return cells_to_program(cells, name, self._file)
        data = self._read(file, limits.SOURCE_BYTES)
        self._count_code(len(data))
        try:
            text = decode_source(data)
        except (SyntaxError, ValueError, LookupError):
            raise Refusal("unreadable", f"{name} is not UTF-8 text. Save it as UTF-8.") from None
        if "\0" in text:
            raise Refusal("unreadable", f"{name} is not a text file. Save it as UTF-8 text.")
        return Program((Source(name, text),))

    def _walk(self, file: File, archives: int, found: list[File]) -> None:
        self._listed += 1
        limits.check_count("files and folders", self._listed, limits.FILES)
        limits.check_count("levels of folders", len(file.path.parts), limits.FOLDER_DEPTH)
        name = file.path.name
        try:
            if file.node.kind == "folder":
                children = own_children(file.node)
            elif file.node.kind == "file" and names.is_archive(name):
                from grader.intake.archives import unpack

                archives += 1
                limits.check_count("levels of archives", archives, limits.ARCHIVE_DEPTH)
                children = own_children(unpack(name, self._read(file, limits.ARCHIVE_BYTES)))
            elif names.is_foreign_archive(name):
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
