"""Look through a sealed copy of an assignment for what must stay with the instructor."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.assignment.loading import Assignment
from grader.assignment.staleness import answer_files
from grader.authoring.wheel import files_under
from grader.problems.oracle import Oracle


def secrets_in(sealed: Assignment, original: Assignment, *, hidden: bool) -> Iterator[str]:
    """Name what ``sealed`` holds and must not. ``hidden`` allows it hidden cases."""
    shipped = set(files_under(sealed.folder, "").values())
    references = _reference_files(original)
    for path in sorted({*answer_files(original.folder), *references}):
        if (content := path.read_bytes()).strip() and content in shipped:
            yield f"the answers in {path}. Keep what checks and symptoms need in other files"
    tests = [test for function in sealed.lock.tests.values() for test in function.values()]
    sources = set(_oracle_sources([c.values for test in tests for c in test.public + test.hidden]))
    copied = {function for source in sources for function in _functions(source)}
    graded = {f.reference.rpartition(":")[2] for f in original.spec.functions.values()}
    for path in sorted(references):
        for name, _ in copied & _functions(path.read_bytes()):
            if name in graded:
                yield f"the reference's {name}, as part of an oracle that students can read"
    if sealed.spec.seed is not None:
        yield "the seed"
    listed = [t.hidden_cases for function in sealed.spec.functions.values() for t in function.tests]
    if not hidden and any([*(test.hidden for test in tests), *listed]):
        yield "hidden cases"


def _reference_files(assignment: Assignment) -> set[Path]:
    """The references' files and what they import, since the work may be done in any of them."""
    files = {*assignment.folder.glob("reference.py"), *assignment.folder.glob("reference/**/*.py")}
    for function in assignment.spec.functions.values():
        modules, module, _ = assignment.modules.resolve(function.reference)
        files |= modules.files(module)
    return files


def _oracle_sources(value: Any) -> Iterator[str]:
    if isinstance(value, Oracle):
        yield value.source
        value = value.constants
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _oracle_sources(item)


def _functions(source: str | bytes) -> set[tuple[str, str]]:
    """Each function's name and last statement, which an oracle's copy of it keeps."""
    nodes = ast.parse(source).body
    return {(n.name, ast.dump(n.body[-1])) for n in nodes if isinstance(n, ast.FunctionDef)}
