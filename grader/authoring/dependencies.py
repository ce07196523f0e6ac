"""What a function's cases depend on, so that an edit redoes only what it reaches."""

import ast
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.util import decode_source
from pathlib import Path
from types import FrameType
from typing import Any

import msgspec

from grader.assignment.assignment import Assignment
from grader.assignment.case import digest, encode
from grader.assignment.modules import Modules
from grader.assignment.spec import Function, Test, python_names
from grader.assignment.staleness import ANSWER_FOLDERS, file_digest
from grader.cases.known_answers import answers
from grader.source.imports import imported_names
from grader.source.needs import needed
from grader.source.program import Source
from grader.source.statements import Statement, statements_of

_watchers: list[set[str]] = []


def _named(test: Test, modules: Modules) -> Iterator[tuple[Path, str, set[Path]]]:
    """Yield the file and name of each strategy, oracle or data set, and the files it imports."""
    for name in sorted(python_names([test.entries, test.cases, test.hidden_cases])):
        home, module, attribute = modules.resolve(name)
        if home is modules and (path := home.path(module)):
            # The reference is left out: mending it must keep the cases and change their answers.
            imported = home.files(module) - {path, home.path("reference")}
            yield (
                path,
                attribute,
                {p for p in imported if "reference" not in (p.stem, p.parent.name)},
            )


def code_files(test: Test, modules: Modules) -> set[Path]:
    return {file for path, _, imported in _named(test, modules) for file in (path, *imported)}


def code_digest(test: Test, modules: Modules) -> str:
    """Digest the assignment's own Python that a test's cases come from, and no other.

    Editing one strategy then leaves alone the cases of its neighbours in the same file.
    """
    texts: list[str] = []
    for path, name, imported in _named(test, modules):
        texts += map(ast.unparse, _needed_nodes(path, {name}, modules))
        texts += map(file_digest, sorted(imported))
    return digest(texts)


def function_digest(assignment: Assignment, name: str) -> str:
    """Digest all that the search for a function's cases depends on, but for data files."""
    function, modules, spec = assignment.spec.functions[name], assignment.modules, assignment.spec
    hints = [
        [hint.name, hint.problem, hint.when, hint.always, hint.mistakes] for hint in function.hints
    ]
    rules = msgspec.structs.replace(function, prompt="-", promises="", erratum="", hints=[])
    texts: set[str] = set()
    for home, module, attribute in map(modules.resolve, python_names(function)):
        texts.update(_reached_text(home, module, {attribute}, set()))
    known = [
        each for kind in ANSWER_FOLDERS for each in answers(modules.folder, kind, name, function)
    ]
    files = {f"{each.path.parent.parent.name}/{each.name}": each.path for each in known}
    cases = [
        [[case.id, encode(case.expected, {})] for case in part]
        for test in assignment.lock.tests[name].values()
        for part in (test.public, test.hidden)
    ]
    return digest(
        [
            [msgspec.to_builtins(rules), hints, spec.file, spec.packages],
            sorted(texts),
            {place: file_digest(path) for place, path in (files | assignment.files).items()},
            cases,
            _own_source(),
        ]
    )


def rules_digest(function: Function) -> str:
    """Digest what can let a mutant through without making the lock stale."""
    tests = [[function.expect_of(test), test.waive] for test in function.tests]
    return digest(msgspec.to_builtins([tests, function.withdraw, function.budget]))


@cache
def _own_source() -> str:
    """Another release may draw, mutate or judge differently."""
    return digest([file_digest(path) for path in sorted(Path(__file__).parents[1].rglob("*.py"))])


def _reached_text(
    modules: Modules, module: str, names: set[str], importers: set[Path]
) -> Iterator[str]:
    """Yield the statements that these names need, in their module and in those that it imports."""
    path = modules.path(module)
    if path is None or path in importers:
        return
    nodes = _needed_nodes(path, names, modules)
    yield from map(ast.unparse, nodes)
    inner = [each for node in nodes for each in ast.walk(node)]
    mentioned = {each.attr for each in inner if isinstance(each, ast.Attribute)}
    mentioned |= {each.name for each in inner if isinstance(each, ast.alias)}
    mentioned |= {each.id for each in inner if isinstance(each, ast.Name)} | names
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for imported in set(imported_names(nodes, package)):
        yield from _reached_text(modules, imported, mentioned, importers | {path})


def _needed_nodes(path: Path, names: set[str], modules: Modules) -> list[ast.stmt]:
    if modules.lab and path == modules.lab.path:
        passages = (modules.lab.needed(name) for name in sorted(names & set(modules.lab.names)))
        statements = [passage.statement for each in passages for passage in each]
    else:
        every = _statements(Source(path.name, decode_source(path.read_bytes())))
        statements = needed(
            every, [], variables=names & {name for each in every for name in each.binds}
        )
    return [statement.node for statement in statements if statement.node]


@lru_cache(maxsize=64)
def _statements(source: Source) -> list[Statement]:
    return statements_of([source])


@contextmanager
def files_opened(folder: Path) -> Iterator[set[Path]]:
    """Yield a set that, after the block, holds the data files which were read for the author."""
    _listen()
    names: set[str] = set()
    paths: set[Path] = set()
    _watchers.append(names)
    try:
        yield paths
    finally:
        _watchers.pop()
    found = (Path(name) for name in names if not name.endswith((".py", ".pyc")))
    libraries = [sys.prefix, sys.base_prefix, "/proc", "/sys", "/etc", "/usr"]
    # The working directory has its links resolved, and the folder's name may not.
    homes = [folder.resolve(), Path(os.path.abspath(folder))]
    for path in filter(Path.is_file, found):
        if roots := [root for root in homes if path.is_relative_to(root)]:
            paths.add(folder / path.relative_to(roots[0]))
        elif not any(map(path.is_relative_to, libraries)):
            paths.add(path)


@cache
def _listen() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _watchers:
        file, _, flags = arguments
        is_written = flags & (os.O_WRONLY | os.O_RDWR)
        if not isinstance(file, int) and not is_written and _is_for_the_author(sys._getframe()):
            for names in _watchers:
                names.add(os.path.abspath(os.fsdecode(file)))


def _is_for_the_author(frame: FrameType | None) -> bool:
    """Whether the author's code or a ``{file: ...}`` opens it, and no library that is loading."""
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        is_authors = str(frame.f_globals.get("__name__")).startswith("_assignment_")
        if is_authors or frame.f_code.co_name == "named_value":
            return True
        frame = frame.f_back
    return False
