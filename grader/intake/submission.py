"""Read one student's entry into the program to grade, or say why a person must look."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.errors import UserError
from grader.intake import limits, names
from grader.intake.choice import Chooser, listing
from grader.intake.entry import Entry
from grader.intake.files import File, Reader
from grader.intake.limits import Refusal, Status
from grader.intake.modules import Code, Library
from grader.intake.nodes import node_at
from grader.intake.plain import lone_entry
from grader.sandbox.program import Program

# Code pasted into these is wrapped in markup, and grading it would give a false 0.
_DOCUMENTS = {".doc", ".docx", ".htm", ".html", ".md", ".odt", ".pdf", ".rtf", ".tex"}
# Tests and a kit's own scripts are graded only if nothing else holds any work.
_ASIDE = re.compile(r"(^|/)(tests?/|failed/|support/|test_[^/]*$|conftest\.py$)")
_CODE_LINE = re.compile(r"^[ \t]*[^#\s]", re.M)


class Submission(Struct, frozen=True):
    """There is a ``program`` exactly when the status is "graded", and otherwise a ``reason``."""

    program: Program | None
    status: Status = "graded"
    reason: str = ""


def read_path(path: Path | str, *, file: str, functions: Sequence[str]) -> Submission:
    """Read one student's file, archive or folder. A file brings the modules that it imports."""
    return read_submission(lone_entry(Path(path)), file=file, functions=functions)


def read_submission(entry: Entry, *, file: str, functions: Sequence[str]) -> Submission:
    """Find the code that was asked for as ``file``, with ``functions`` in it."""
    try:
        return Submission(_Search(entry, file, functions).program())
    except Refusal as refusal:
        return Submission(None, refusal.status, refusal.reason)


def live_program(cells: Sequence[str], name: str, *, file: str, folder: Path) -> Program:
    """The program of a running notebook, with the modules in ``folder`` that it imports."""
    from grader.intake.notebook import cells_to_program

    main = Code(PurePosixPath(name), cells_to_program(cells, name, file))
    try:
        library = Library(Reader(file), [], node_at(folder))
        return library.program(main, names.without_extension(file))
    except Refusal as refusal:
        raise UserError(refusal.reason) from None


class _Search:
    def __init__(self, entry: Entry, file: str, functions: Sequence[str]) -> None:
        self._file = file
        self._is_resubmission = bool(entry.earlier)
        reader = Reader(file)
        self._files = reader.list_files(entry.uploads)
        self._unopened = reader.unopened
        earlier = []
        with suppress(Refusal):
            for upload in entry.earlier:
                if upload.node.kind == "folder" or names.is_code(upload.name):
                    earlier.append(Reader(file).list_files([upload]))
        self._library = Library(reader, [self._files, *earlier], entry.beside)
        self._chooser = Chooser(self._library, file, functions)

    def program(self) -> Program:
        return self._library.program(self._main(), names.without_extension(self._file))

    def _main(self) -> Code:
        files = [file for file in self._files if names.is_code(file.path.name)]
        limits.check_count("Python files and notebooks", len(files), limits.CODE_FILES)
        codes = self._read_all(files)
        if len(self._files) == len(codes) == 1 and not (self._unopened or self._is_resubmission):
            return codes[0]
        own = [
            code
            for code in codes
            if self._chooser.has_expected_name(code.path.name) or not _ASIDE.search(str(code.path))
        ]
        main = (
            self._chooser.choose(own)
            or self._chooser.choose([code for code in codes if self._chooser.written_in(code)])
            or self._chooser.choose(self._misnamed_code())
        )
        if self._unopened and not (main and self._chooser.has_expected_name(main.path.name)):
            # The real work may be in what could not be read.
            raise self._unopened[0]
        return main or self._without_work(own)

    def _read_all(self, files: list[File]) -> list[Code]:
        codes = []
        for file in files:
            try:
                code = self._library.read(file)
            except Refusal as refusal:
                if self._chooser.has_expected_name(file.path.name):
                    raise
                self._unopened.append(refusal)
            else:
                sources = [*code.program.main, *code.program.modules.values()]
                if any(_CODE_LINE.search(source.text) for source in sources):
                    codes.append(code)
        return codes

    def _misnamed_code(self) -> list[Code]:
        codes = []
        for file in self._files:
            is_only_file = len(self._files) == 1 and file.path.suffix.lower() not in _DOCUMENTS
            name = file.path.name
            if not names.is_code(name) and (is_only_file or names.is_plain_text(name)):
                with suppress(Refusal):
                    codes.append(self._library.read(file))
        return codes

    def _without_work(self, codes: list[Code]) -> Code:
        """Choose among files in which no function was found. A 0 must be beyond doubt."""
        others = [code for code in codes if not self._chooser.is_starter(code)]
        if not self._is_resubmission:
            if len(codes) == 1 or (codes and not others):
                return min(codes, key=lambda code: names.is_notebook(code.path.name))
            for code in others:
                is_expected = self._chooser.has_expected_name(code.path.name)
                if is_expected and all(
                    other is code or other in self._library.imported_by(code).values()
                    for other in others
                ):
                    return code
        paths = listing(code.path for code in codes) or listing(file.path for file in self._files)
        if not paths:
            found = "No files were handed in."
        elif codes:
            found = f"None of the assignment's functions is written in {paths}."
        else:
            found = f"There is no Python code in {paths}."
        if self._is_resubmission:
            found += " This is the latest attempt; there is an earlier one."
        raise Refusal("no-code", f"{found} Expected {self._file} or a notebook.")
