"""The zip that Gradescope builds an autograder from."""

import zipfile
from importlib import metadata
from pathlib import Path

from packaging.utils import canonicalize_name
from packaging.version import Version

from grader.assignment.assignment import Assignment
from grader.assignment.folder import LOCK_FILE
from grader.atomic import write_atomically
from grader.authoring.kit.sealed import distributions, require_fair_source, sealed_files
from grader.authoring.kit.wheel import AUTOGRADER_LAYERS, build_wheel, zip_bytes
from grader.errors import UserError
from grader.gate.leaks import leaks_in, refuse
from grader.platforms.gradescope import PUBLIC, WHOLE
from grader.sandbox.packages import distributions_of, import_names, with_dependencies

TEMPLATES = Path(__file__).with_name("gradescope_templates")


def write_autograder(assignment: Assignment, out: Path) -> None:
    """Write a zip that holds the locked cases and the grader, and no reference."""
    if out.is_dir() or out.suffix.lower() != ".zip":
        raise UserError(f"{out} must be the name of a file that ends in .zip.")
    if out.exists() and out.stat().st_size and not _is_autograder(out):
        raise UserError(f"{out} is not an earlier autograder, and would be lost. Use a new name.")
    wheel = build_wheel(AUTOGRADER_LAYERS)
    # The instructor's own release may need a newer Python than Gradescope has.
    allowed = distributions(assignment.spec.packages)
    packages = [f"{name}<={version}" for name, version in allowed.items()]
    requirements = ["--find-links wheels", wheel.requirement, *packages]
    constraints = [f"{name}=={version}" for name, version in _pins(assignment).items()]
    # All that a student sees at once, and all that their code can read, comes from this copy.
    public = sealed_files(assignment, wheel, PUBLIC, hidden=False)
    refuse(leaks_in(assignment, public))
    files = {
        # read_text undoes the line ends of a checkout on Windows, which Bash cannot run.
        **{path.name: path.read_text("utf-8").encode() for path in sorted(TEMPLATES.glob("[!.]*"))},
        "requirements.txt": "".join(f"{line}\n" for line in requirements).encode(),
        "constraints.txt": "".join(f"{line}\n" for line in constraints).encode(),
        f"wheels/{wheel.file_name}": wheel.content,
        **public,
        **sealed_files(assignment, wheel, WHOLE, hidden=True),
    }
    require_fair_source(assignment)
    write_atomically(out, zip_bytes(files))


def gradescope_versions(assignment: Assignment) -> dict[str, str]:
    """The Python of Gradescope's default image, and the NumPy that is installed on it."""
    return {"python": "3.10", "numpy": _pins(assignment)["numpy"]}


def _pins(assignment: Assignment) -> dict[str, str]:
    """Our pinned releases, or the instructor's older ones where their packages rest on those.

    SciPy 1.11 refuses NumPy 2, and pandas 2.1 takes it and then fails to import. The instructor's
    own releases are known to go together.
    """
    lines = (TEMPLATES / "constraints.txt").read_text("utf-8").splitlines()
    pairs = (line.split("==") for line in lines if "==" in line)
    pins: dict[str, str] = {canonicalize_name(name): version for name, version in pairs}
    for name in distributions_of(with_dependencies(import_names(assignment.spec.packages))):
        if (key := canonicalize_name(name)) in pins:
            pins[key] = min(pins[key], Version(metadata.version(name)).public, key=Version)
    return pins


def _is_autograder(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return f"{WHOLE}/{LOCK_FILE}" in archive.namelist()
    except zipfile.BadZipFile:
        return False
