"""The folder that a student receives."""

from pathlib import Path

from grader.assignment.loading import Assignment
from grader.authoring.handout import TEMPLATES, handout, notebook_name
from grader.authoring.shipping import distributions, sealed_files
from grader.authoring.starter import starter_source
from grader.authoring.starter_notebook import starter_notebook
from grader.authoring.wheel import build_wheel, zip_bytes
from grader.errors import UserError
from grader.reports.files import write_atomically

# Every kit has this file, so it tells an earlier kit from a folder that is someone else's.
INSTALLATION = "support/installation.py"


def write_kit(assignment: Assignment, out: Path, *, update: bool = False) -> list[Path]:
    """Write a kit into ``out``, and return the starters that were there already and were kept.

    An ``update`` has no starters, so that copying it over a student's folder loses nothing.
    """
    spec = assignment.spec
    files = _kit_files(assignment)
    starters = {spec.file: starter_source(spec), notebook_name(spec): starter_notebook(spec)}
    if spec.file in files:
        raise UserError(f"A kit has its own {spec.file}. Choose another `file` in assignment.yaml.")
    _refuse_to_overwrite(out, files)

    kept = [out / name for name in starters if (out / name).exists()]
    if not update:
        files |= {name: text.encode() for name, text in starters.items() if out / name not in kept}
    for name, content in files.items():
        write_atomically(out / name, content)
    for wheel in out.glob("support/convex_grader-*.whl"):
        if f"support/{wheel.name}" not in files:
            wheel.unlink()
    return kept


def _kit_files(assignment: Assignment) -> dict[str, bytes]:
    wheel = build_wheel(also_without={"batch"})
    # pip finds this folder beside requirements.txt, wherever it is run from.
    requirements = ["--find-links support", wheel.requirement]
    requirements += distributions(assignment.spec.packages)
    for_notebooks = {
        INSTALLATION: (TEMPLATES / "installation.py").read_bytes(),
        f"support/{wheel.file_name}": wheel.content,
        "requirements.txt": "".join(f"{line}\n" for line in requirements).encode(),
        **sealed_files(assignment, wheel, "tests", hidden=False),
    }
    return {
        **for_notebooks,
        "colab.zip": zip_bytes(for_notebooks),
        "conftest.py": (TEMPLATES / "conftest.py").read_bytes(),
        "pytest.ini": (TEMPLATES / "pytest.ini").read_bytes(),
        "README.md": handout(assignment.spec, assignment.revision).encode(),
    }


def _refuse_to_overwrite(out: Path, files: dict[str, bytes]) -> None:
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. A kit is a folder.")
    if (out / "assignment.yaml").exists():
        raise UserError(
            f"{out} holds an assignment, which students must not get. Use a new folder."
        )
    taken = [name for name in files if (out / name).exists()]
    if taken and not (out / INSTALLATION).exists():
        raise UserError(f"{out} is not a kit, and its {taken[0]} would be lost. Use a new folder.")
