"""What a lock depends on, and whether any of that has changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from grader.assignment.case import digest
from grader.assignment.lockfile import Lock, LockedTest
from grader.assignment.spec import Function, Spec, Test, parse_signature
from grader.source.lab.lab import Lab

ANSWER_FOLDERS = ("mistakes", "alternatives")


def recipe(spec: Spec, function: Function, test: Test) -> str:
    """Digest the YAML that shapes a test's cases: not its points, prompt, hints or tolerance."""
    drawn_from = [test.entries, test.public, test.hidden, test.cases, test.hidden_cases]
    if test.call:
        drawn_from.append(test.call)
    if function.origin:
        # What is borrowed may change with an upgrade, which must leave the lock valid.
        own_tests = {"tests": drawn_from} if "tests" in function.overrides else {}
        return digest([spec.seed, function.origin, function.overrides | own_tests])
    signature = parse_signature(function.signature)
    shared = [spec.seed, signature.parameters, signature.kinds, function.require]
    return digest([[*shared, *function.facts.items()], drawn_from])


def file_digest(path: Path) -> str:
    """Git may change a file's line endings, which is no change to it."""
    if not path.is_file():
        return ""
    if path.suffix == ".ipynb":
        # Running a notebook again, or editing its text, changes no answer.
        return digest([source.text for source in Lab(path).solved])
    if path.suffix == ".py":
        return digest(path.read_bytes().decode("latin-1").splitlines())
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()[:16]


def answer_files(folder: Path) -> list[Path]:
    return sorted(path for name in ANSWER_FOLDERS for path in folder.glob(f"{name}/*/*.py"))


def why_stale(folder: Path, spec: Spec, lock: Lock, staff_files: Iterable[str] = ()) -> str:
    """The first change that the lock has not seen, or ""."""
    for name, function in spec.functions.items():
        for test in function.tests:
            locked = lock.tests.get(name, {}).get(test.name)
            if locked is None:
                return f"{name} has a new test, {test.name!r}"
            if not lock.sealed_revision and (change := _change_to(spec, name, test, locked)):
                return change
    if lock.sealed_revision:
        return ""
    answers = [path.relative_to(folder).as_posix() for path in answer_files(folder)]
    for file in dict.fromkeys([*lock.files, *answers, *staff_files, spec.source]):
        if file and file_digest(folder / file) != lock.files.get(file):
            return f"{file} has changed"
    return ""


def _change_to(spec: Spec, name: str, test: Test, locked: LockedTest) -> str:
    function = spec.functions[name]
    if locked.recipe != recipe(spec, function, test):
        return f"the cases of {name}'s test {test.name!r} were edited"
    # An upgrade may move a lender's reference, whose answers are in the lock.
    references = {locked.reference, function.reference}
    is_lent = all(each.startswith(f"{function.origin}/") for each in references)
    return f"{name} names another reference" if len(references) > 1 and not is_lent else ""
