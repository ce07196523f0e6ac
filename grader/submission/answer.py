"""Choose the program to grade among one student's files, or say why a person must look."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from msgspec import Struct

from grader.assignment.assignment import Assignment
from grader.assignment.modules import Modules
from grader.errors import UserError
from grader.source.program import Program
from grader.source.reach import reachable
from grader.submission import limits
from grader.submission.files import (
    File,
    Reader,
    is_code,
    is_notebook,
    is_plain_text,
    lone_entry,
    module_name,
    without_extension,
)
from grader.submission.library import MAIN, Asked, Code, Library
from grader.submission.limits import Refusal, Status
from grader.submission.notebook import cells_to_program
from grader.submission.student import DownloadEntry
from grader.submission.tree import node_at
from grader.submission.writing import Writing

# Code pasted into these is wrapped in markup, and grading it would give a false 0.
_DOCUMENTS = {".doc", ".docx", ".htm", ".html", ".md", ".odt", ".pdf", ".rtf", ".tex"}
# Tests and a kit's own scripts are graded only if nothing else holds any work.
_ASIDE = re.compile(r"(^|/)(tests?/|failed/|support/|test_[^/]*$|conftest\.py$)")
_KIT_FILES = ("README.md", "handout.html", "pytest.ini", "requirements.txt", "colab.zip")
_CODE_LINE = re.compile(r"^[ \t]*[^#\s]", re.M)

_MOST_NAMED = 5


class Submission(Struct, frozen=True):
    """There is a ``program`` exactly when the status is "graded", and otherwise a ``reason``.

    If it is "ambiguous", ``candidates`` has the program of each file that could be the answer.
    """

    program: Program | None
    status: Status = "graded"
    reason: str = ""
    candidates: dict[str, Program] = {}
    writing: Writing = Writing()


class _Ambiguous(Refusal):
    def __init__(self, rivals: Sequence[Code], reason: str) -> None:
        super().__init__("ambiguous", reason)
        self.rivals = rivals


def asked_by(assignment: Assignment) -> Asked:
    functions = assignment.spec.functions
    variables = tuple(name for name, function in functions.items() if function.variable)
    starter = _starter(assignment.modules, tuple(functions))
    return Asked(assignment.spec.file, list(functions), variables, starter)


@lru_cache(maxsize=1)
def _starter(modules: Modules, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(modules.starter(names))


def read_path(path: Path | str, asked: Asked) -> Submission:
    """Read one student's file, archive or folder. A file brings the modules that it imports."""
    return read_submission(lone_entry(Path(path)), asked)


def has_work(path: Path, asked: Asked) -> bool:
    """Whether this file defines a graded name, or imports one from a file beside it."""
    if not path.is_file():
        return False
    try:
        library = Library(Reader(asked.file), asked, [], node_at(path.parent))
        code = library.read(File(PurePosixPath(path.name), node_at(path)))
        return bool(ProgramChooser(library, asked.file, asked.functions).offered_by(code))
    except Refusal:
        return False


def read_submission(entry: DownloadEntry, asked: Asked) -> Submission:
    """Find the code that was ``asked`` for."""
    try:
        return _EntrySearch(entry, asked).submission()
    except Refusal as refusal:
        return Submission(None, refusal.status, refusal.reason)


def live_program(cells: Sequence[str], name: str, asked: Asked, folder: Path) -> Program:
    """The program of a running notebook, with the modules in ``folder`` that it imports."""
    main = Code(PurePosixPath(name), cells_to_program(cells, name, asked.file), asked)
    try:
        library = Library(Reader(asked.file), asked, [], node_at(folder))
        return library.program(main, without_extension(asked.file))
    except Refusal as refusal:
        raise UserError(refusal.reason) from None


class _EntrySearch:
    def __init__(self, entry: DownloadEntry, asked: Asked) -> None:
        self._file = file = asked.file
        self._is_resubmission = bool(entry.earlier)
        reader = self._reader = Reader(file)
        self._files = reader.list_files(entry.uploads)
        self._unopened = reader.unopened
        earlier = []
        with suppress(Refusal):
            for upload in entry.earlier:
                if upload.node.kind == "folder" or is_code(upload.name):
                    earlier.append(Reader(file).list_files([upload]))
        self._library = Library(reader, asked, [self._files, *earlier], entry.beside)
        self._chooser = ProgramChooser(self._library, file, asked.functions)

    def submission(self) -> Submission:
        try:
            program = self._program(self._main())
        except Refusal as refusal:
            rivals = refusal.rivals[: limits.CANDIDATES] if isinstance(refusal, _Ambiguous) else ()
            candidates = {str(code.path): self._program(code) for code in rivals}
            return Submission(None, refusal.status, refusal.reason, candidates, self._writing())
        return Submission(program, writing=self._writing())

    def _program(self, main: Code) -> Program:
        return self._library.program(main, without_extension(self._file))

    def _writing(self) -> Writing:
        # A kit's handout asks the questions and answers none.
        kits = {file.path.parent for file in self._files if file.path.name == "pytest.ini"}
        kits_own = {kit / name for kit in kits for name in _KIT_FILES}
        return self._reader.writing(
            file
            for file in self._files
            if not _ASIDE.search(str(file.path))
            and kits_own.isdisjoint([file.path, *file.path.parents])
        )

    def _main(self) -> Code:
        files = [file for file in self._files if is_code(file.path.name)]
        limits.check_count("Python files and notebooks", len(files), limits.CODE_FILES)
        codes = self._read_all(files)
        if len(self._files) == len(codes) == 1 and not (self._unopened or self._is_resubmission):
            return codes[0]
        own = [code for code in codes if not self._is_aside(code)]
        main = (
            self._chooser.choose(own)
            or self._chooser.choose([code for code in codes if self._chooser.written_in(code)])
            or self._chooser.choose(self._misnamed_code())
        )
        if self._unopened and not (main and self._chooser.has_expected_name(main.path.name)):
            # The real work may be in what could not be read.
            raise self._unopened[0]
        main = main or self._without_work(own)
        if main is None:
            raise Refusal("no-code", self._why_no_code(own))
        return main

    def _is_aside(self, code: Code) -> bool:
        is_expected = self._chooser.has_expected_name(code.path.name)
        return not is_expected and bool(_ASIDE.search(str(code.path)))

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
            if not is_code(name) and (is_only_file or is_plain_text(name)):
                with suppress(Refusal):
                    codes.append(self._library.read(file))
        return codes

    def _without_work(self, codes: list[Code]) -> Code | None:
        """Choose among files in which no function was found. A 0 must be beyond doubt."""
        if self._is_resubmission or not codes:
            return None
        others = [code for code in codes if not self._chooser.is_starter(code)]
        if len(codes) == 1 or not others:
            return min(codes, key=lambda code: is_notebook(code.path.name))
        for code in others:
            if self._chooser.has_expected_name(code.path.name):
                parts = [code, *self._library.imported_by(code).values()]
                if all(other in parts for other in others):
                    return code
        return None

    def _why_no_code(self, codes: list[Code]) -> str:
        paths = listing(code.path for code in codes) or listing(file.path for file in self._files)
        if not paths:
            found = "No files were handed in."
        elif codes:
            found = f"None of the assignment's functions is written in {paths}."
        else:
            found = f"There is no Python code in {paths}."
        if self._is_resubmission:
            found += " This is the latest attempt; there is an earlier one."
        return f"{found} Expected {self._file} or a notebook."


def listing(paths: Iterable[object]) -> str:
    shown = [str(path) for path in paths]
    if len(shown) > _MOST_NAMED:
        shown[_MOST_NAMED:] = [f"{len(shown) - _MOST_NAMED} more"]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


class ProgramChooser:
    """Chooses by what the files define. A name only settles what the content leaves open."""

    def __init__(self, library: Library, file: str, functions: Sequence[str]) -> None:
        self._library = library
        self._module = without_extension(file)
        self._functions = frozenset(functions)

    def has_expected_name(self, name: str) -> bool:
        return module_name(name).lower() == self._module.lower()

    def written_in(self, code: Code) -> frozenset[str]:
        """The assignment's functions that this very file works on."""
        return self._functions.intersection(code.outline.written if code.may_answer else ())

    def is_starter(self, code: Code) -> bool:
        has_stubs = code.may_answer and bool(self._functions & code.outline.stubs)
        return has_stubs and not self.written_in(code)

    def offered_by(self, main: Code) -> frozenset[str]:
        """Those functions too that it imports from the student's other files."""
        if not main.may_answer:
            return frozenset()
        modules = {**self._library.imported_by(main), MAIN: main}
        # By a module and a name in it, the modules that import it and what they call it.
        importers: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
        for module, code in modules.items():
            for found in code.imports(module):
                if found.member == "*":
                    taken = {name: name for name in self._functions}
                else:
                    taken = {found.member: found.bound_name}
                for theirs, ours in taken.items():
                    if ours not in code.outline.stubs:
                        importers[found.module, theirs].append((module, ours))
        written = [(each, name) for each, code in modules.items() for name in code.outline.written]
        offered = reachable(written, importers.__getitem__)
        return self._functions.intersection(name for module, name in offered if module == MAIN)

    def choose(self, codes: Sequence[Code]) -> Code | None:
        """Return the file that accounts for all the work, or None if there is no work."""
        candidates = sorted(filter(self.offered_by, codes), key=self._preference)
        workers = [code for code in candidates if self.written_in(code) or code.program.modules]
        workers += [code for code in codes if code not in candidates and self._hides_work(code)]
        for candidate in candidates:
            if self._accounts_for(candidate, workers):
                return candidate
        if candidates:
            rivals = sorted(workers, key=lambda code: code.path)
            paths = listing(code.path for code in rivals)
            raise _Ambiguous(
                rivals,
                f"More than one file could be the answer: {paths}. Keep one, or have "
                f"{self._module}.py import the functions from the others.",
            )
        return None

    def _hides_work(self, code: Code) -> bool:
        """Whether the expected file has the functions inside a block or an unclosed string."""
        return (
            self.has_expected_name(code.path.name)
            and not self.is_starter(code)
            and any(
                f"def {function}(" in source.text
                for function in self._functions
                for source in code.program.main
            )
        )

    def _preference(self, code: Code) -> tuple[bool, bool, bool, int, str]:
        return (
            not self.has_expected_name(code.path.name),
            not self.written_in(code),
            is_notebook(code.path.name),
            len(code.path.parts),
            str(code.path),
        )

    def _accounts_for(self, main: Code, workers: Sequence[Code]) -> bool:
        modules = self._library.imported_by(main)
        if modules.get(self._module) in workers:
            # It builds on the file that was asked for: an extension, or only an experiment?
            return False
        # A script that tries out the answer imports it too, but seldom all of it.
        if not self.written_in(main) and not self.has_expected_name(main.path.name):
            offered = self.offered_by(main)
            if not all(self.written_in(worker) <= offered for worker in workers):
                return False
        parts = [main, *modules.values()]
        return all(
            worker in parts or any(self._is_copy(worker, part) for part in parts)
            for worker in workers
        )

    def _is_copy(self, copy: Code, original: Code) -> bool:
        """Whether ``original`` has all the work of ``copy``. Their experiments may differ."""
        if written := self.written_in(copy):
            is_within = all(
                copy.outline.code_of(name) == original.outline.code_of(name) for name in written
            )
        else:
            is_within = copy.outline.whole <= original.outline.whole
        theirs = self._library.imported_by(original)
        return is_within and all(
            module.outline.whole <= theirs.get(name, original).outline.whole
            for name, module in self._library.imported_by(copy).items()
        )
