"""Grade a lab's own source as a student's work, before anything is handed out."""

from collections.abc import Mapping, Sequence
from importlib.util import decode_source

from grader.assignment.assignment import Assignment
from grader.assignment.own_tests import solved_sources
from grader.authoring.kit.starter import marked_cells, starter_modules
from grader.errors import UserError
from grader.gate.leaks import how_to_allow, refuse
from grader.judge.grade import Grade
from grader.judge.judge import Judge
from grader.reports.text import failure_text
from grader.sandbox.host import Sandbox
from grader.source.imports import imported_names
from grader.source.lab.lab import Lab
from grader.source.program import Program, Source


def try_solutions_and_starter(assignment: Assignment) -> None:
    """Raise UserError if the solutions would lose points, or the starter would pass a task."""
    spec, lab = assignment.spec, assignment.modules.lab
    if lab is None:
        return
    to_write = starter_modules(assignment)
    _require_imported_files(assignment, lab, to_write)
    starter = [Source(cell.label, text) for cell, text in marked_cells(lab, spec)]
    with Sandbox(packages=spec.packages, files=assignment.files) as sandbox:
        judge = Judge(assignment, sandbox)
        solved = judge.grade(_program(lab, solved_sources(spec, lab), _private_modules(assignment)))
        with judge.begin(_program(lab, starter, to_write), runs_starter=True) as grading:
            untouched = grading.grade()
    _refuse_free_points(untouched, spec.allow_in_kit)
    _require_full_marks(solved, lab)


def _require_imported_files(assignment: Assignment, lab: Lab, to_write: Mapping[str, str]) -> None:
    handed_out = {assignment.folder / place for place in [*assignment.files, *to_write]}
    for module in imported_names(lab.given_imports()):
        for path in assignment.modules.files(module) - handed_out:
            place = path.relative_to(assignment.folder).as_posix()
            raise UserError(f"The starter imports {place}. Add it to `files`, so that it is there.")


def _refuse_free_points(untouched: Grade, allowed: Sequence[str]) -> None:
    for result in untouched.functions:
        counted = [test for test in result.tests if not test.waived]
        passes = counted and not any(test.failure for test in counted)
        if passes and result.name not in allowed:
            refuse([f"The starter passes all of {result.name}'s tests.{how_to_allow(result.name)}"])


def _require_full_marks(solved: Grade, lab: Lab) -> None:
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
    """The source's modules that are not among ``files``. A student would hand in their own."""
    paths = assignment.modules.files("reference") - set(assignment.files.values())
    return {
        path.relative_to(assignment.folder).as_posix(): decode_source(path.read_bytes())
        for path in paths - {assignment.folder / assignment.spec.source}
    }
