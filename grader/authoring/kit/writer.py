"""The folder that a student receives."""

import hashlib
import json
import sys
from pathlib import Path

import numpy as np

from grader.assignment.assignment import Assignment
from grader.assignment.folder import SPEC_FILE
from grader.atomic import write_atomically
from grader.authoring.kit.grading_copy import grading_copy
from grader.authoring.kit.handout import TEMPLATES, handout, handout_page, notebook_name
from grader.authoring.kit.requirements import (
    allowed_distributions,
    as_lines,
    drawing_requirements,
    gradescope_pins,
)
from grader.authoring.kit.starter import starter_modules, starter_notebook, starter_script
from grader.authoring.kit.trial_run import try_solutions_and_starter
from grader.authoring.kit.wheel import KIT_LAYERS, Wheel, build_wheel, files_under, zip_bytes
from grader.errors import UserError
from grader.gate.leaks import leaks_in, refuse
from grader.student.explore import SPARE_FOLDER

# Every kit has this file, so it tells an earlier kit from a folder that is someone else's.
INSTALLATION = "support/installation.py"
# The digests of the starters as they were written, by which an untouched one is known.
STARTERS = "support/starters.txt"


def write_kit(assignment: Assignment, out: Path, *, update: bool = False) -> list[str]:
    """Write a kit into ``out``, and describe the files there that hold work and were kept.

    An ``update`` has no starters, so that copying it over a student's folder loses nothing.
    """
    spec, wheel = assignment.spec, build_wheel(KIT_LAYERS)
    files = _kit_files(assignment, wheel)
    starters = {
        spec.file: starter_script(assignment).encode(),
        notebook_name(spec): starter_notebook(assignment).encode(),
        **{place: text.encode() for place, text in starter_modules(assignment).items()},
    }
    for name in starters.keys() & files.keys():
        raise UserError(f"A kit has its own {name}. Choose another `file` in assignment.yaml.")
    _refuse_to_overwrite(out, files, assignment.folder)
    # What an earlier kit left there would go out with this one. It has a copy of each of `files`.
    earlier_files = files_under(out / "tests", "tests") if (out / INSTALLATION).exists() else {}
    left = {str(out / name): data for name, data in earlier_files.items() if name not in files}
    refuse(leaks_in(assignment, files | starters | left, ours=[wheel.content]))
    try_solutions_and_starter(assignment)
    for name, content in files.items():
        write_atomically(out / name, content)
    for path in out.glob("support/convex_grader-*.whl"):
        if path.name != wheel.file_name:
            path.unlink()
    return _write_starters(out, starters, update=update)


def _write_starters(out: Path, starters: dict[str, bytes], *, update: bool) -> list[str]:
    """Write them, or remove them for an ``update``. Describe those that hold work, and stay."""
    digests = [_digest(content) for content in starters.values()]
    earlier = (out / STARTERS).read_text("utf-8").split() if (out / STARTERS).exists() else []
    kept = []
    for name, content in starters.items():
        path = out / name
        if path.exists() and _digest(path.read_bytes()) not in digests + earlier:
            kept.append(f"{path}, which has been worked in. Hand out a new folder, not this one.")
        elif update:
            path.unlink(missing_ok=True)
        else:
            write_atomically(path, content)
    write_atomically(out / STARTERS, "\n".join(digests).encode())
    return kept


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _kit_files(assignment: Assignment, wheel: Wheel) -> dict[str, bytes]:
    # pip finds this folder beside requirements.txt, wherever it is run from.
    requirements = ["--find-links support", wheel.requirement]
    requirements += allowed_distributions(assignment)
    requirements += drawing_requirements(assignment)
    for_notebooks = {
        INSTALLATION: (TEMPLATES / "installation.py").read_bytes(),
        f"support/{wheel.file_name}": wheel.content,
        "requirements.txt": as_lines(requirements),
        **grading_copy(assignment, wheel, "tests", hidden=False, spares=True),
        "tests/graded_with.json": json.dumps(_graded_with(assignment), indent=1).encode(),
    }
    for_pytest = {
        "conftest.py": (TEMPLATES / "conftest.py").read_bytes(),
        "pytest.ini": (TEMPLATES / "pytest.ini").read_bytes(),
        "README.md": handout(assignment).encode(),
        "handout.html": handout_page(assignment).encode(),
    }
    # Windows and macOS take names that differ only in case for the same file.
    ours = {name.casefold() for name in (*for_notebooks, *for_pytest, STARTERS, "colab.zip")}
    for place, path in assignment.files.items():
        if place.casefold() in ours:
            raise UserError(f"files: a kit has its own {place}. Give yours another name.")
        # This copy is for the student's experiments. The one under tests is graded with.
        for_notebooks[place] = path.read_bytes()
    # Only pytest has --explore.
    spare = f"tests/{SPARE_FOLDER}/"
    colab = {name: data for name, data in for_notebooks.items() if not name.startswith(spare)}
    # The set-up cell copies these out where there is none yet, so that it replaces no work.
    for place, text in starter_modules(assignment).items():
        colab[f"support/modules/{place}"] = text.encode()
    return {**for_notebooks, **for_pytest, "colab.zip": zip_bytes(colab)}


def _graded_with(assignment: Assignment) -> list[dict[str, str]]:
    """The versions that a submission may meet, so that the kit can name what differs at home."""
    python = f"{sys.version_info.major}.{sys.version_info.minor}"
    here = {"where": "your instructor's computer", "python": python, "numpy": np.__version__}
    # The Python is that of Gradescope's default image.
    numpy = gradescope_pins(assignment)["numpy"]
    return [here, {"where": "Gradescope", "python": "3.10", "numpy": numpy}]


def _refuse_to_overwrite(out: Path, files: dict[str, bytes], source: Path) -> None:
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. A kit is a folder.")
    if (out / SPEC_FILE).exists() or source.is_relative_to(out.resolve()):
        raise UserError(
            f"{out} holds an assignment, which students must not get. Use a new folder."
        )
    taken = [name for name in files if (out / name).exists()]
    if taken and not (out / INSTALLATION).exists():
        raise UserError(f"{out} is not a kit, and its {taken[0]} would be lost. Use a new folder.")
