"""An assignment that is ready to grade with."""

import math
import os
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import msgspec

from grader.assignment.call import load_call
from grader.assignment.case import Case, digest, encode
from grader.assignment.document import nearest
from grader.assignment.folder import LOCK_FILE, SPEC_FILE, find_folder
from grader.assignment.lockfile import DamagedLock, Lock, read_lock
from grader.assignment.modules import Modules
from grader.assignment.own_tests import without_own_tests
from grader.assignment.reader import read_spec
from grader.assignment.spec import FACTS, Function, Spec, Test, python_names
from grader.assignment.staleness import file_digest, why_stale
from grader.errors import UserError


@dataclass(frozen=True)
class Assignment:
    folder: Path
    spec: Spec
    lock: Lock
    modules: Modules

    @property
    def max_score(self) -> float:
        questions = (question.points for question in self.spec.questions.values())
        return round(math.fsum([self.code_score, *questions]), 6)

    @property
    def code_score(self) -> float:
        """The most that the tests can give."""
        points = (test.points for f in self.spec.functions.values() for test in f.tests)
        return round(math.fsum(points), 6)

    @cached_property
    def generated(self) -> "Assignment":
        """The part that has cases: all of it, but for the source's own tests."""
        return replace(self, spec=without_own_tests(self.spec)) if self.spec.own_tests else self

    @cached_property
    def files(self) -> dict[str, Path]:
        """The staff's files, by the relative path at which students' code finds each."""
        return staff_files(self.folder, self.spec.files)

    @cached_property
    def revision(self) -> str:
        """Changes with anything that can change a grade or a message."""
        if self.lock.sealed_revision:
            return self.lock.sealed_revision
        spec = msgspec.to_builtins(msgspec.structs.replace(self.spec, late=None, allow_in_kit=[]))
        return digest([spec, self.lock.checksum, self._code_digests()])[:8]

    def function_revision(self, name: str) -> str:
        """Changes with anything that can change this function's results, and with no other's."""
        if name not in self._function_revisions:
            function = self.spec.functions[name]
            cases = [
                [_locked(case, function) for case in self.cases(name, test, hidden=hidden)]
                for test in function.tests
                for hidden in (False, True)
            ]
            parts = [self._rules(name), cases, self._code_digests([name]), self._files_digest]
            self._function_revisions[name] = digest(parts)
        return self._function_revisions[name]

    def _rules(self, name: str) -> list[object]:
        spec, function = self.spec, self.spec.functions[name]
        rules = [msgspec.to_builtins(function), spec.file, spec.packages, list(spec.functions)]
        if slips := spec.slips_of(function):
            rules.append(slips)
        if spec.own_tests:
            # They share one namespace, so each may bear on any other.
            rules.append(msgspec.to_builtins(spec.own_tests))
        locked = self.lock.tests.get(name, {})
        return rules + [title for title, test in locked.items() if test.reference_asks]

    def _code_digests(self, names: Iterable[str] | None = None) -> list[str]:
        return [file_digest(path) for _, path in sorted(self.judging_files(names).items())]

    @cached_property
    def _function_revisions(self) -> dict[str, str]:
        return {}

    @cached_property
    def _files_digest(self) -> str:
        return digest({place: file_digest(path) for place, path in self.files.items()})

    def cases(self, function: str, test: Test, *, hidden: bool) -> list[Case]:
        if test.own:
            return []
        locked = self.lock.tests[function][test.name]
        withdrawn = self.spec.functions[function].withdraw
        return [c for c in (locked.hidden if hidden else locked.public) if c.id not in withdrawn]

    def judging_files(self, names: Iterable[str] | None = None) -> dict[str, Path]:
        """The Python that checks, calls and symptoms need, by its place in a sealed folder."""
        rules = [
            [f.budget, f.hints, [f.expect_of(test) for test in f.tests]]
            for f in map(self.spec.functions.__getitem__, names or self.spec.functions)
        ]
        files = staff_files(self.folder, self.spec.own_tests.files if self.spec.own_tests else [])
        for name in python_names(rules):
            modules, module, _ = self.modules.resolve(name)
            prefix = Path() if modules is self.modules else Path(modules.folder.name)
            for path in modules.files(module):
                if not path.is_relative_to(modules.folder):
                    raise UserError(
                        f"{name} runs in students' kits, so it cannot use the reference"
                    )
                files[(prefix / path.relative_to(modules.folder)).as_posix()] = path
        return files


def _locked(case: Case, function: Function) -> list[object]:
    """A case keeps its id when a mended reference or mistake changes what goes with it."""
    facts = [case.values.get(name) for name in function.facts]
    return [case.id, encode(case.expected, {}), encode(facts, {}), *case.mistakes.items()]


def staff_files(folder: Path, names: Iterable[str]) -> dict[str, Path]:
    """Return each of ``files``, and what each folder among them holds, by its relative path."""
    found = {}
    for name in names:
        top = Path(os.path.normpath(name.replace("\\", "/")))
        if top.is_absolute() or top.parts[:1] in ((), ("..",)):
            raise UserError(f"files: {name} must be a file or folder inside {folder}")
        if not (folder / top).exists():
            raise UserError(f"files: there is no {name} in {folder}")
        for path in [folder / top, *sorted((folder / top).rglob("*"))]:
            inside = path.relative_to(folder / top).parts
            is_clutter = any(part.startswith(".") or part == "__pycache__" for part in inside)
            if path.is_file() and not is_clutter:
                found[path.relative_to(folder).as_posix()] = path
    return found


def load_assignment(name_or_path: str | Path) -> Assignment:
    folder = find_folder(name_or_path)
    mend = f"run: grader lock {shlex.quote(str(name_or_path))}"
    if not (folder / LOCK_FILE).is_file():
        read_spec(folder)  # A fault in the YAML has to be mended first.
        raise UserError(f"{folder} has no {LOCK_FILE}; {mend}")
    try:
        lock = read_lock(folder / LOCK_FILE)
    except DamagedLock as error:
        raise UserError(f"{error}; restore it, or delete it and {mend}") from None
    spec = read_spec(folder, lock)
    if reason := why_stale(folder, without_own_tests(spec), lock, staff_files(folder, spec.files)):
        raise UserError(f"{LOCK_FILE} is stale: {reason}; {mend}")
    assignment = Assignment(folder, spec, lock, Modules(folder, spec.source, spec.packages))
    _check_withdrawals(assignment.generated)
    check_calls(assignment)
    return assignment


def check_calls(assignment: Assignment) -> None:
    """A call runs beside the student's code, so it may hold nothing that students lack."""
    spec = assignment.spec
    staff_modules = {Path(Path(place).parts[0]).stem for place in spec.files}
    for name, function in spec.functions.items():
        for rule in {test.call for test in function.tests if test.call}:
            call = load_call(rule, name, assignment.modules)
            for fact in sorted({*FACTS, *function.facts}.intersection(call.inputs)):
                raise UserError(f"{rule} runs beside the student's code, so it cannot get {fact}")
            for module in sorted(call.imports - staff_modules):
                if module == "grader" or assignment.modules.path(module):
                    raise UserError(
                        f"{rule} runs beside the student's code, so it cannot import {module}; "
                        "it may use what students may, and the modules under `files`"
                    )


def _check_withdrawals(assignment: Assignment) -> None:
    where = assignment.folder / SPEC_FILE
    for name, function in assignment.spec.functions.items():
        tests = assignment.lock.tests[name].values()
        ids = [case.id for test in tests for case in test.public + test.hidden]
        for withdrawn in function.withdraw:
            if withdrawn not in ids:
                raise UserError(f"{where}: {name} has no case {withdrawn}{nearest(withdrawn, ids)}")
        for test in function.tests:
            if not test.waive and not assignment.cases(name, test, hidden=False):
                raise UserError(
                    f"{where}: every public case of {name}'s test {test.name!r} is withdrawn; "
                    "waive the test, or list another case"
                )
