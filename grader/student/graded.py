"""Load a name as the grader does, for examples in which Python would load it otherwise."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace

from grader.assignment.assignment import load_assignment
from grader.assignment.folder import LOCK_FILE
from grader.errors import UserError
from grader.sandbox.loading import Load
from grader.sandbox.packages import import_names, installed_names
from grader.sandbox.worker.imports import Staff
from grader.sandbox.worker.loader import Loader
from grader.source.lab.own_tests import without_marks
from grader.source.program import Program
from grader.submission.answer import asked_by, live_program, read_path
from grader.submission.library import Asked


def as_graded(name: str, file: str = "", *, whole: bool = False) -> Any:
    """Run what ``name`` needs of ``file``, or of the notebook's earlier cells, and return it.

    With ``whole``, all of it is run. The assignment's rules on imports hold if this is a kit's
    folder. Nothing is confined.
    """
    tests = Path(file).resolve().parent / "tests" if file else Path.cwd() / "tests"
    forbidden: tuple[str, ...] = ()
    if (tests / LOCK_FILE).is_file():
        assignment = load_assignment(tests)
        asked = asked_by(assignment)
        if name not in asked.functions:
            raise UserError(f"The assignment in {tests} does not grade {name}.")
        packages = import_names(assignment.spec.packages)
        staff = Staff(str(tests), assignment.files)
        forbidden = tuple(assignment.spec.functions[name].forbid)
    else:
        asked = Asked(Path(file).name or "solution.py", [name])
        packages, staff = installed_names(), Staff("")
    program = _program(file, asked)
    program = replace(program, variables=asked.variables, starter=asked.starter, whole=whole)
    request = Load(program, Path(asked.file).stem, tuple(asked.functions), name, forbidden)
    loader = Loader(request, packages, staff, lambda place: None, (KeyboardInterrupt,))
    try:
        loader.load()
    finally:
        loader.importer.forget()
    return loader.function(name)


def running_notebook(asked: Asked, folder: Path, *, with_this_cell: bool) -> Program:
    """The cells that the kernel has run, with the modules in ``folder`` that they import."""
    from IPython.core.interactiveshell import InteractiveShell

    history = InteractiveShell.instance().history_manager
    assert history is not None
    # Entry 0 is empty, so each cell gets the number that the notebook shows beside it.
    cells = history.input_hist_raw[1:] if with_this_cell else history.input_hist_raw[1:-1]
    # A mark that was run before the latest attempt must not hold the tests there.
    return live_program(list(map(without_marks, cells)), "this notebook", asked, folder)


def _program(file: str, asked: Asked) -> Program:
    if not file:
        return running_notebook(asked, Path.cwd(), with_this_cell=False)
    if not Path(file).is_file():
        raise UserError(f"There is no {file} in {Path.cwd()}. Run the example beside your work.")
    submission = read_path(file, asked)
    if submission.program is None:
        raise UserError(f"{file} cannot be graded: {submission.reason}")
    return submission.program
