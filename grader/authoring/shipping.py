"""What of an assignment leaves the instructor's computer, and the checks made before it does."""

import subprocess
import sys
import tempfile
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path

from grader.assignment.document import read_document
from grader.assignment.loading import Assignment, load_assignment
from grader.assignment.locate import SPEC_FILE
from grader.authoring.leaks import secrets_in
from grader.authoring.rules import check_names, check_passable
from grader.authoring.seal import refuse_sealed, seal
from grader.authoring.wheel import Wheel, files_under
from grader.errors import UserError
from grader.judge.attempt import Task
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
    """Return a sealed copy's files under ``prefix``, once it is known to work and keep secrets."""
    refuse_sealed(assignment.folder, assignment.lock)
    with tempfile.TemporaryDirectory() as scratch:
        folder, wheel_path = Path(scratch, prefix), Path(scratch, wheel.file_name)
        seal(assignment, folder, hidden=hidden)
        wheel_path.write_bytes(wheel.content)
        _require_loading(folder, wheel_path, assignment.revision)
        sealed, files = load_assignment(folder), files_under(folder, prefix)
        for secret in secrets_in(sealed, assignment, hidden=hidden):
            raise UserError(f"Nothing was written, because it would have held {secret}.")
        _require_passable(sealed, assignment)
        return files


def _require_passable(sealed: Assignment, original: Assignment) -> None:
    """Judge by the sealed copy's own Python, so that a file that it lacks is missed now."""
    document = read_document(original.folder / SPEC_FILE)
    for name, function in original.spec.functions.items():
        check_names(document, Task(name, function, sealed.modules))
        check_passable(document, sealed, name, original.modules.function(function.reference))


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
