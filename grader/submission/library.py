"""Follow a file's imports to the student's own modules."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.source.imports import Import
from grader.source.outline import Outline
from grader.source.program import Program, Source
from grader.source.reach import reachable
from grader.submission import limits
from grader.submission.files import File, Reader, is_code, is_notebook, module_name
from grader.submission.limits import Refusal
from grader.submission.tree import Node, child_named

# A student's copy of these never takes the place of the real one.
_INSTALLED = sys.stdlib_module_names | {"numpy", "grader"}
# Stands for the main file among the dotted names of modules.
MAIN = ""


class Asked(NamedTuple):
    """What an assignment asks for. Its ``variables`` are among the ``functions``."""

    file: str
    functions: Sequence[str] = ()
    variables: tuple[str, ...] = ()
    starter: tuple[str, ...] = ()


@dataclass(eq=False)
class Code:
    """A file that has been read."""

    path: PurePosixPath
    program: Program
    asked: Asked

    @cached_property
    def outline(self) -> Outline:
        asked = self.asked
        return Outline(self.program.main, asked.functions, asked.variables, asked.starter)

    def imports(self, own_name: str) -> list[Import]:
        """What it imports as the module ``own_name``, with no name left relative."""
        package = own_name if self.path.name == "__init__.py" else own_name.rpartition(".")[0]
        return [
            found._replace(module=found.absolute_module(package)) for found in self.outline.imports
        ]

    @cached_property
    def may_answer(self) -> bool:
        """Whether it could define or import a graded name. The others need not be parsed."""
        words = "|".join([r"import\s*\*", "%run", *map(re.escape, self.asked.functions)])
        return any(re.search(words, source.text) for source in self.program.main)


class Library:
    """The files that one student's code may import, each read at most once."""

    def __init__(
        self, reader: Reader, asked: Asked, attempts: Sequence[list[File]], beside: Node | None
    ) -> None:
        self._reader = reader
        self._asked = asked
        self._beside = beside
        self._read: dict[File, Code] = {}
        self._imported: dict[Code, dict[str, Code]] = {}
        self._attempts = [_by_module_name(files) for files in attempts]

    def read(self, file: File) -> Code:
        if file not in self._read:
            self._read[file] = Code(file.path, self._reader.read(file), self._asked)
        return self._read[file]

    def imported_by(self, main: Code) -> dict[str, Code]:
        """The student's modules that running ``main`` can reach, by dotted name."""
        if main not in self._imported:
            self._imported[main] = self._follow(main)
        return self._imported[main]

    def program(self, main: Code, main_name: str) -> Program:
        modules = {name: _as_module(code) for name, code in self.imported_by(main).items()}
        for name in list(modules):
            while name := name.rpartition(".")[0]:
                modules.setdefault(name, Source(f"{name.replace('.', '/')}/__init__.py", ""))
        # The main module takes this name in the worker, so a file that had it runs as its start.
        start = (modules.pop(main_name),) if main_name in modules else ()
        sources, is_notebook = start + main.program.main, main.program.is_notebook
        return Program(sources, dict(sorted(modules.items())), is_notebook)

    def _follow(self, main: Code) -> dict[str, Code]:
        found = {
            name: Code(main.path, Program((source,)), self._asked)
            for name, source in main.program.modules.items()
        }
        # Most entries are one file, which then need not even be outlined.
        if not self._beside and all(
            self._read.get(file) is main
            for attempt in self._attempts
            for files in attempt.values()
            for file in files
        ):
            return found
        tried = set(found)

        def imported_anew(importer: str) -> Iterator[str]:
            code = found.get(importer, main)
            for name in _modules_named(code.imports(importer)):
                if name not in tried:
                    tried.add(name)
                    module = self._find(name, main.path.parent)
                    if module and module is not main:
                        found[name] = module
                        yield name
            limits.check_count(f"modules that {main.path} imports", len(found), limits.MODULES)

        reachable([MAIN, *found], imported_anew)
        return found

    def _find(self, name: str, home: PurePosixPath) -> Code | None:
        parts = tuple(name.split("."))
        if parts[0] in _INSTALLED:
            return None
        if self._beside:
            file = _file_below(self._beside, parts)
            return self.read(file) if file else None
        for attempt in self._attempts:
            files = [
                file
                for file in attempt.get(parts[-1], ())
                if _dotted(file.path)[-len(parts) :] == parts
            ]
            if files:
                return self._nearest(name, files, home)
        return None

    def _nearest(self, name: str, files: list[File], home: PurePosixPath) -> Code:
        """Look beside the main file, then above it, then anywhere: students extend sys.path."""
        above = [home, *home.parents]

        def distance(file: File) -> int:
            root = PurePosixPath(*_dotted(file.path)[: -1 - name.count(".")])
            return above.index(root) if root in above else len(above)

        least = min(map(distance, files))
        nearest = [file for file in files if distance(file) == least]
        exact = [file for file in nearest if file.path.stem.isidentifier()]
        first, *others = map(self.read, exact or nearest)
        for other in others:
            if other.outline.whole != first.outline.whole:
                raise Refusal("ambiguous", f"{first.path} and {other.path} could both be {name}.")
        return first


def _as_module(code: Code) -> Source:
    sources = code.program.main
    if len(sources) == 1:
        return sources[0]
    # A notebook that was saved under a module's name.
    return Source(str(code.path), "\n".join(source.text for source in sources))


def _modules_named(imports: Iterable[Import]) -> Iterator[str]:
    """The packages on the way, the module, and each imported name, which may be a module too."""
    for found in imports:
        parts = [part for part in found.module.split(".", 20) if part]
        for length in range(1, len(parts) + 1):
            yield ".".join(parts[:length])
        if found.member:
            yield ".".join([*parts, found.member])


def _dotted(path: PurePosixPath) -> tuple[str, ...]:
    name = module_name(path.name)
    return path.parent.parts + ((name,) if name != "__init__" else ())


def _by_module_name(files: list[File]) -> dict[str, list[File]]:
    index: dict[str, list[File]] = {}
    for file in files:
        is_python = is_code(file.path.name) and not is_notebook(file.path.name)
        if is_python and (parts := _dotted(file.path)):
            index.setdefault(parts[-1], []).append(file)
    return index


def _file_below(folder: Node, parts: tuple[str, ...]) -> File | None:
    for path in ((*parts, "__init__.py"), (*parts[:-1], f"{parts[-1]}.py")):
        node: Node | None = folder
        for part in path:
            node = node and child_named(node, part)
        if node and node.kind != "folder":
            return File(PurePosixPath(*path), node)
    return None
