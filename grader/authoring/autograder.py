"""The zip that Gradescope builds an autograder from."""

import zipfile
from pathlib import Path

from grader.assignment.assignment import Assignment
from grader.assignment.folder import LOCK_FILE
from grader.atomic import write_atomically
from grader.authoring.kit.grading_copy import grading_copy
from grader.authoring.kit.requirements import (
    GRADESCOPE_TEMPLATES,
    allowed_distributions,
    as_lines,
    gradescope_pins,
    installed_version,
)
from grader.authoring.kit.trial_run import try_solutions_and_starter
from grader.authoring.kit.wheel import AUTOGRADER_LAYERS, build_wheel, zip_bytes
from grader.errors import UserError
from grader.gate.leaks import leaks_in, refuse
from grader.platforms.gradescope import PUBLIC, WHOLE


def write_autograder(assignment: Assignment, out: Path) -> None:
    """Write a zip that holds the locked cases and the grader, and no reference."""
    if out.is_dir() or out.suffix.lower() != ".zip":
        raise UserError(f"{out} must be the name of a file that ends in .zip.")
    if out.exists() and out.stat().st_size and not _is_autograder(out):
        raise UserError(f"{out} is not an earlier autograder, and would be lost. Use a new name.")
    wheel = build_wheel(AUTOGRADER_LAYERS)
    # The instructor's own release may need a newer Python than Gradescope has.
    packages = [f"{name}<={installed_version(name)}" for name in allowed_distributions(assignment)]
    requirements = ["--find-links wheels", wheel.requirement, *packages]
    constraints = [f"{name}=={version}" for name, version in gradescope_pins(assignment).items()]
    # All that a student sees at once, and all that their code can read, comes from this copy.
    public = grading_copy(assignment, wheel, PUBLIC, hidden=False)
    refuse(leaks_in(assignment, public))
    templates = sorted(GRADESCOPE_TEMPLATES.glob("[!.]*"))
    files = {
        # read_text undoes the line ends of a checkout on Windows, which Bash cannot run.
        **{path.name: path.read_text("utf-8").encode() for path in templates},
        "requirements.txt": as_lines(requirements),
        "constraints.txt": as_lines(constraints),
        f"wheels/{wheel.file_name}": wheel.content,
        **public,
        **grading_copy(assignment, wheel, WHOLE, hidden=True),
    }
    try_solutions_and_starter(assignment)
    write_atomically(out, zip_bytes(files))


def _is_autograder(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{WHOLE}/{LOCK_FILE}" in archive.namelist()
    except zipfile.BadZipFile:
        return False
