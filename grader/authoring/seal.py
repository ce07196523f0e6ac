"""Write the part of an assignment that grading needs: no reference, seed or mistake."""

import shutil
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace as changed

from grader.assignment.document import Dumper
from grader.assignment.given import strategy_names
from grader.assignment.loading import Assignment
from grader.assignment.locate import LOCK_FILE, SPEC_FILE
from grader.assignment.lockfile import Lock, LockedTest, lock_text
from grader.assignment.schema import Function, Test
from grader.errors import UserError
from grader.problems.catalogue import BY_CONSTRUCTION


def seal(assignment: Assignment, folder: Path, *, hidden: bool) -> None:
    functions = assignment.spec.functions
    spec = changed(
        assignment.spec, seed=None, functions={n: _function(f) for n, f in functions.items()}
    )
    tests = {
        name: {test.name: _cases(assignment, name, test, hidden) for test in function.tests}
        for name, function in functions.items()
    }
    lock = Lock(tests, {}, sealed_revision=assignment.revision, public_only=not hidden)
    folder.mkdir(parents=True, exist_ok=True)
    text = yaml.dump(msgspec.to_builtins(spec), Dumper=Dumper, sort_keys=False, width=100)
    (folder / SPEC_FILE).write_bytes(text.encode())
    (folder / LOCK_FILE).write_bytes(lock_text(lock).encode())
    for place, path in assignment.judging_files().items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / place)


def refuse_sealed(folder: Path, lock: Lock) -> None:
    if lock.sealed_revision:
        raise UserError(f"{folder} belongs to a kit or an autograder; use the original assignment")


def _cases(assignment: Assignment, name: str, test: Test, hidden: bool) -> LockedTest:
    public = assignment.cases(name, test, hidden=False)
    return LockedTest("", "", "", public, assignment.cases(name, test, hidden=True) * hidden)


def _function(function: Function) -> Function:
    return changed(
        function,
        reference="",
        require=[],
        facts={},
        withdraw=[],
        origin="",
        overrides={},
        hints=[changed(hint, mistakes=[]) for hint in function.hints],
        tests=[
            changed(test, given=list(filter(_explorable, test.entries)), cases=[], hidden_cases=[])
            for test in function.tests
        ],
    )


def _explorable(entry: dict[str, Any]) -> bool:
    """Whether an entry needs no promise measured, and no Python of the assignment's own."""
    names = strategy_names(entry)
    only_those = set(entry) <= {*names, "public", "hidden"}
    return only_those and len(names) == 1 and names[0] in BY_CONSTRUCTION
