"""What of an assignment leaves the instructor's computer, and the checks made before it does."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from pathlib import Path

from grader.assignment.loading import Assignment, load_assignment
from grader.assignment.staleness import answer_files
from grader.authoring.seal import seal
from grader.authoring.wheel import Wheel, files_under
from grader.errors import UserError
from grader.sandbox.packages import import_names

# Runs with the wheel first on the path, so that it finds only what will be installed.
_LOAD = """
import sys
sys.path.insert(0, sys.argv[1])
from grader.assignment.loading import load_assignment
print(load_assignment(sys.argv[2]).revision)
"""


def sealed_files(
    assignment: Assignment, wheel: Wheel, prefix: str, *, hidden: bool
) -> dict[str, bytes]:
    """Return a sealed copy's files under ``prefix``, once it is known to load and keep secrets."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, wheel_path = Path(scratch, prefix), Path(scratch, wheel.file_name)
        seal(assignment, folder, hidden=hidden)
        wheel_path.write_bytes(wheel.content)
        _require_loading(folder, wheel_path, assignment.revision)
        for secret in secrets_in(folder, assignment, hidden=hidden):
            raise UserError(f"Nothing was written, because it would have held {secret}.")
        return files_under(folder, prefix)


def secrets_in(folder: Path, original: Assignment, *, hidden: bool) -> Iterator[str]:
    """Name what a sealed folder holds and must not. ``hidden`` allows it hidden cases."""
    sealed = load_assignment(folder)
    shipped = set(files_under(folder, "").values())
    for path in _answer_files(original):
        if (content := path.read_bytes()).strip() and content in shipped:
            yield f"the answers in {path}. Keep the checks and symptoms in another file"
    if sealed.spec.seed:
        yield "the seed"
    locked = [test.hidden for tests in sealed.lock.tests.values() for test in tests.values()]
    listed = [t.hidden_cases for function in sealed.spec.functions.values() for t in function.tests]
    if not hidden and any([*locked, *listed]):
        yield "hidden cases"


def _answer_files(assignment: Assignment) -> Iterator[Path]:
    """The references, mistakes and alternatives."""
    yield from answer_files(assignment.folder)
    for function in assignment.spec.functions.values():
        if function.reference:
            modules, module, _ = assignment.modules.resolve(function.reference)
            if path := modules.path(module):
                yield path


def distributions(packages: Sequence[str]) -> dict[str, str]:
    """Map import names to pip's (sklearn is scikit-learn), with the versions installed here."""
    modules = set(import_names(packages)) - sys.stdlib_module_names
    providers = metadata.packages_distributions() if modules else {}
    for module in sorted(modules - providers.keys()):
        # Guessing that pip knows it by the same name could install a stranger's package.
        raise UserError(f"The assignment allows {module}, which was not installed by pip.")
    names = sorted({name for module in modules for name in providers[module]})
    return {name: metadata.version(name).partition("+")[0] for name in names}


def _require_loading(folder: Path, wheel: Path, revision: str) -> None:
    command = [sys.executable, "-B", "-c", _LOAD, str(wheel), str(folder)]
    run = subprocess.run(
        command, capture_output=True, text=True, errors="replace", cwd=wheel.parent
    )
    if run.returncode != 0 or run.stdout.split()[-1:] != [revision]:
        cause = (run.stderr.strip() or "its revision differs").splitlines()[-1]
        raise UserError(f"The assignment does not load without its staff-only parts: {cause}")
