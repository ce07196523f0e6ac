"""The copy of an assignment that goes into a kit or to Gradescope: what grading needs, no more."""

import dataclasses
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec
import yaml
from msgspec.structs import replace as changed

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.document import Dumper, read_document
from grader.assignment.folder import SPEC_FILE
from grader.assignment.lockfile import Lock, LockedTest, refuse_sealed, write_lock
from grader.assignment.modules import STARTER_FILE
from grader.assignment.spec import Function, Test
from grader.authoring.function_jobs import check_names, check_passable
from grader.authoring.kit.spare_cases import write_spares
from grader.authoring.kit.wheel import Wheel, files_under
from grader.cases.drawing.entries import strategy_names
from grader.cases.drawing.ranges import Values
from grader.errors import UserError
from grader.judge.attempt import Task
from grader.problems.catalogue import BY_CONSTRUCTION

# Runs with the wheel first on the path, so that it finds only what will be installed.
_LOAD = """
import sys
sys.path.insert(0, sys.argv[1])
from grader.assignment.assignment import load_assignment
print(load_assignment(sys.argv[2]).revision)
"""


def grading_copy(
    assignment: Assignment, wheel: Wheel, prefix: str, *, hidden: bool, spares: bool = False
) -> dict[str, bytes]:
    """Return the copy's files under ``prefix``, once it is known to work without the rest.

    It may have the ``hidden`` cases, and ``spares`` for ``pytest --explore``.
    """
    refuse_sealed(assignment.folder, assignment.lock)
    with tempfile.TemporaryDirectory() as scratch:
        folder, wheel_path = Path(scratch, prefix), Path(scratch, wheel.file_name)
        _write_sealed(assignment, folder, hidden=hidden)
        if spares:
            write_spares(assignment.generated, folder)
        wheel_path.write_bytes(wheel.content)
        _require_that_it_loads(folder, wheel_path, assignment.revision)
        sealed = load_assignment(folder)
        files = files_under(folder, prefix)
        # A file that was listed by name goes too, even if it begins with a dot.
        files |= {f"{prefix}/{place}": path.read_bytes() for place, path in sealed.files.items()}
        _require_that_the_reference_passes(sealed.generated, assignment.generated)
        return files


def _require_that_the_reference_passes(sealed: Assignment, original: Assignment) -> None:
    """Judge by the sealed copy's own Python, so that a file that it lacks is missed now."""
    document = read_document(original.folder / SPEC_FILE)
    for name, function in original.spec.functions.items():
        check_names(document, Task(name, sealed.spec.functions[name], sealed.modules))
        check_passable(document, sealed, name, original.modules.value(function.reference))


def _require_that_it_loads(folder: Path, wheel: Path, revision: str) -> None:
    command = [sys.executable, "-B", "-c", _LOAD, str(wheel), str(folder)]
    run = subprocess.run(
        command, capture_output=True, text=True, errors="replace", cwd=wheel.parent
    )
    if run.returncode != 0 or run.stdout.split()[-1:] != [revision]:
        cause = (run.stderr.strip() or "its revision differs").splitlines()[-1]
        raise UserError(f"The assignment does not load without its staff-only parts: {cause}")


def _write_sealed(assignment: Assignment, folder: Path, *, hidden: bool) -> None:
    """Write what grading needs: no source, reference, seed, mistake or rubric."""
    original, own_tests = assignment.spec, assignment.spec.own_tests
    spec = changed(
        original,
        seed=None,
        source="",
        allow_in_kit=[],
        own_tests=own_tests.for_students() if own_tests and not hidden else own_tests,
        files=list(assignment.files),
        functions={
            name: _sealed_function(each, hidden) for name, each in original.functions.items()
        },
        questions={name: changed(each, rubric={}) for name, each in original.questions.items()},
    )
    tests = {
        name: {test.name: _sealed_cases(assignment, name, test, hidden) for test in function.tests}
        for name, function in assignment.generated.spec.functions.items()
    }
    folder.mkdir(parents=True, exist_ok=True)
    text = yaml.dump(msgspec.to_builtins(spec), Dumper=Dumper, sort_keys=False, width=100)
    (folder / SPEC_FILE).write_bytes(text.encode())
    write_lock(folder, Lock(tests, {}, sealed_revision=assignment.revision, public_only=not hidden))
    if starter := assignment.modules.starter(original.functions):
        (folder / STARTER_FILE).write_bytes(json.dumps(starter, indent=1).encode())
    for place in assignment.files:
        if (folder / place).exists():
            raise UserError(f"files: a kit has its own {place}. Give yours another name.")
    # The rules that were taken out need no Python, which might hold a secret variable's value.
    judging = dataclasses.replace(assignment, spec=spec).judging_files()
    for place, path in {**judging, **assignment.files}.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / place)


def _sealed_cases(assignment: Assignment, name: str, test: Test, hidden: bool) -> LockedTest:
    public = assignment.cases(name, test, hidden=False)
    if assignment.spec.functions[name].secret and not hidden:
        # What a known mistake gives is a step towards the value.
        public = [dataclasses.replace(case, mistakes={}) for case in public]
    return LockedTest(
        recipe="",
        code="",
        reference="",
        public=public,
        hidden=assignment.cases(name, test, hidden=True) if hidden else [],
        reference_asks=assignment.lock.tests[name][test.name].reference_asks,
    )


def _sealed_function(function: Function, hidden: bool) -> Function:
    if function.secret and not hidden:
        # A check or a symptom would tell the value, or whether a guess is right.
        function = changed(function, expect=None, hints=[])
    return changed(
        function,
        reference="",
        require=[],
        facts={},
        withdraw=[],
        origin="",
        overrides={},
        tests=[
            changed(test, given=list(filter(_explorable, test.entries)), cases=[], hidden_cases=[])
            for test in function.tests
        ],
    )


def _explorable(entry: Values) -> bool:
    """Whether an entry needs no promise measured, and no Python of the assignment's own."""
    names = strategy_names(entry)
    only_those = set(entry) <= {*names, "public", "hidden", "exact", "any_scale"}
    return only_those and len(names) == 1 and names[0] in BY_CONSTRUCTION
