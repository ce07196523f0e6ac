"""The copy of an assignment that leaves the instructor, shown to work without what stays behind."""

import dataclasses
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from importlib import metadata
from importlib.util import decode_source
from pathlib import Path
from typing import Any

import msgspec
import yaml
from msgspec.structs import replace as changed

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.document import Dumper, read_document
from grader.assignment.folder import SPEC_FILE
from grader.assignment.lockfile import Lock, LockedTest, refuse_sealed, write_lock
from grader.assignment.modules import STARTER_FILE, imported_names
from grader.assignment.own_tests import solved_sources
from grader.assignment.spec import Function, Test
from grader.authoring.functions import check_names, check_passable
from grader.authoring.kit.spare_cases import write_spares
from grader.authoring.kit.starter import marked_cells, starter_modules
from grader.authoring.kit.wheel import Wheel, files_under
from grader.cases.drawing.entries import strategy_names
from grader.errors import UserError
from grader.gate.leaks import if_meant, refuse
from grader.judge.attempt import Task
from grader.judge.judge import Judge
from grader.problems.catalogue import BY_CONSTRUCTION
from grader.reports.text import failure_text
from grader.sandbox.host import Sandbox
from grader.sandbox.packages import distributions_of, import_names
from grader.source.lab.lab import Lab
from grader.source.program import Program, Source

# Runs with the wheel first on the path, so that it finds only what will be installed.
_LOAD = """
import sys
sys.path.insert(0, sys.argv[1])
from grader.assignment.assignment import load_assignment
print(load_assignment(sys.argv[2]).revision)
"""


def sealed_files(
    assignment: Assignment, wheel: Wheel, prefix: str, *, hidden: bool, spares: bool = False
) -> dict[str, bytes]:
    """Return a sealed copy's files under ``prefix``, once it is known to work."""
    refuse_sealed(assignment.folder, assignment.lock)
    with tempfile.TemporaryDirectory() as scratch:
        folder, wheel_path = Path(scratch, prefix), Path(scratch, wheel.file_name)
        seal(assignment, folder, hidden=hidden)
        if spares:
            write_spares(assignment.generated, folder)
        wheel_path.write_bytes(wheel.content)
        _require_loading(folder, wheel_path, assignment.revision)
        sealed = load_assignment(folder)
        files = files_under(folder, prefix)
        # A file that was listed by name goes too, even if it begins with a dot.
        files |= {f"{prefix}/{place}": path.read_bytes() for place, path in sealed.files.items()}
        _require_passable(sealed.generated, assignment.generated)
        return files


def require_fair_source(assignment: Assignment) -> None:
    """Grade the source as a student's work, with its solutions and without them."""
    spec, lab = assignment.spec, assignment.modules.lab
    if lab is None:
        return
    to_write = starter_modules(assignment)
    handed_out = {assignment.folder / place for place in [*assignment.files, *to_write]}
    for module in imported_names(lab.given_imports()):
        for path in assignment.modules.files(module) - handed_out:
            place = path.relative_to(assignment.folder).as_posix()
            raise UserError(f"The starter imports {place}. Add it to `files`, so that it is there.")
    starter = [Source(cell.label, text) for cell, text in marked_cells(lab, spec)]
    with Sandbox(packages=spec.packages, files=assignment.files) as sandbox:
        judge = Judge(assignment, sandbox)
        solved = judge.grade(_program(lab, solved_sources(spec, lab), _private_modules(assignment)))
        with judge.begin(_program(lab, starter, to_write), runs_starter=True) as grading:
            untouched = grading.grade()
    for result in untouched.functions:
        counted = [test for test in result.tests if not test.waived]
        passes = counted and not any(test.failure for test in counted)
        if passes and result.name not in spec.allow_in_kit:
            refuse([f"The starter passes all of {result.name}'s tests.{if_meant(result.name)}"])
    for result in solved.functions:
        for test in result.tests:
            if test.failure and not test.waived:
                raise UserError(
                    f"Nothing was written, because a student who handed in {lab.path.name} with "
                    "your solutions would lose points. What it needs may be missing from `files` "
                    "or `packages`, or be random without a seed.\n"
                    f"{failure_text(result.name, test.failure)}"
                )


def _program(lab: Lab, cells: Sequence[Source], modules: Mapping[str, str]) -> Program:
    """The work of a student who hands in these cells, and these modules by their places."""
    by_name = {
        place.removesuffix(".py").removesuffix("/__init__").replace("/", "."): Source(place, text)
        for place, text in modules.items()
    }
    return Program(tuple(cells), by_name, lab.is_notebook)


def _private_modules(assignment: Assignment) -> dict[str, str]:
    """The source's modules that are not among ``files``. A student would hand in their like."""
    paths = assignment.modules.files("reference") - set(assignment.files.values())
    return {
        path.relative_to(assignment.folder).as_posix(): decode_source(path.read_bytes())
        for path in paths - {assignment.folder / assignment.spec.source}
    }


def _require_passable(sealed: Assignment, original: Assignment) -> None:
    """Judge by the sealed copy's own Python, so that a file that it lacks is missed now."""
    document = read_document(original.folder / SPEC_FILE)
    for name, function in original.spec.functions.items():
        check_names(document, Task(name, sealed.spec.functions[name], sealed.modules))
        check_passable(document, sealed, name, original.modules.value(function.reference))


def distributions(packages: Sequence[str]) -> dict[str, str]:
    """Map import names to pip's (sklearn is scikit-learn), with the versions installed here."""
    modules = sorted(set(import_names(packages)) - sys.stdlib_module_names)
    for module in modules:
        if not distributions_of([module]):
            # Guessing that pip knows it by the same name could install a stranger's package.
            raise UserError(f"The assignment allows {module}, which was not installed by pip.")
    names = distributions_of(modules)
    return {name: metadata.version(name).partition("+")[0] for name in names}


def _require_loading(folder: Path, wheel: Path, revision: str) -> None:
    command = [sys.executable, "-B", "-c", _LOAD, str(wheel), str(folder)]
    run = subprocess.run(
        command, capture_output=True, text=True, errors="replace", cwd=wheel.parent
    )
    if run.returncode != 0 or run.stdout.split()[-1:] != [revision]:
        cause = (run.stderr.strip() or "its revision differs").splitlines()[-1]
        raise UserError(f"The assignment does not load without its staff-only parts: {cause}")


def seal(assignment: Assignment, folder: Path, *, hidden: bool) -> None:
    """Write what grading needs: no source, reference, seed, mistake or rubric."""
    original, own_tests = assignment.spec, assignment.spec.own_tests
    spec = changed(
        original,
        seed=None,
        source="",
        allow_in_kit=[],
        own_tests=own_tests.for_students() if own_tests and not hidden else own_tests,
        files=list(assignment.files),
        functions={name: _function(each, hidden) for name, each in original.functions.items()},
        questions={name: changed(each, rubric={}) for name, each in original.questions.items()},
    )
    tests = {
        name: {test.name: _cases(assignment, name, test, hidden) for test in function.tests}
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


def _cases(assignment: Assignment, name: str, test: Test, hidden: bool) -> LockedTest:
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


def _function(function: Function, hidden: bool) -> Function:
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


def _explorable(entry: dict[str, Any]) -> bool:
    """Whether an entry needs no promise measured, and no Python of the assignment's own."""
    names = strategy_names(entry)
    only_those = set(entry) <= {*names, "public", "hidden", "exact", "any_scale"}
    return only_those and len(names) == 1 and names[0] in BY_CONSTRUCTION
