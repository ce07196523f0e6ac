"""Try a notebook's own tests on its solutions and on its starter, and set the draft by that."""

import re
from collections.abc import Iterable
from pathlib import Path

import msgspec

from grader.assignment.assignment import Assignment
from grader.assignment.lockfile import Lock
from grader.assignment.modules import Modules
from grader.assignment.own_tests import solved_sources, with_own_tests, with_tests_marked
from grader.assignment.spec import Spec
from grader.draft.recording import Recording
from grader.draft.yaml_text import DraftYaml
from grader.judge.grade import Failure, Grade
from grader.judge.judge import Judge
from grader.sandbox.host import Sandbox
from grader.sandbox.packages import installed_names
from grader.source.lab.lab import Lab
from grader.source.lab.markers import Role
from grader.source.lab.placeholders import starter_cells
from grader.source.program import Program, Source

_MOST_NAMED = 6
_DRAWING = {"matplotlib", "seaborn", "plotly"}
_PLOTTING = re.compile(rf"\b(?:plt|{'|'.join(_DRAWING)})\b")


class OwnTestsTrial:
    """``data`` is the draft's YAML, without functions. ``adjust`` changes it."""

    def __init__(self, lab: Lab, folder: Path, data: DraftYaml) -> None:
        self._lab, self._folder, self._data = lab, folder, data

    def adjust(self, recording: Recording, imported: set[str]) -> list[str]:
        """Make the solutions pass where a setting can, and return notes for the instructor.

        ``imported`` are the packages that the lab imports.
        """
        solved = self._allow_drawing_if_needed(recording, imported)
        if self._hide_tests_that_need_secrets(solved):
            solved = self._grade_solutions(self._data)
        return [*self._notes_on(solved), *self._try_the_starter()]

    def _allow_drawing_if_needed(self, recording: Recording, imported: set[str]) -> Grade:
        """Allow the real plotting packages if the tests need them. Return the solutions' grade."""
        data = self._data
        # pandas draws with matplotlib, though the notebook may never import it.
        drawing = {*(imported & _DRAWING), "matplotlib"}.intersection(installed_names())
        with_drawing = sorted({*data["packages"], *drawing})
        if _tests_look_at_drawings(self._spec(data), recording):
            data["packages"] = with_drawing
        solved = self._grade_solutions(data)
        if _failures(solved) and data["packages"] != with_drawing:
            drawn = self._grade_solutions(data | {"packages": with_drawing})
            if len(_failures(drawn)) < len(_failures(solved)):
                data["packages"] = with_drawing
                return drawn
        return solved

    def _hide_tests_that_need_secrets(self, solved: Grade) -> bool:
        """Hide the failing public tests that pass when run as hidden ones. Say if there are any."""
        data, own_tests = self._data, self._spec(self._data).own_tests
        failing = [test.name for each in solved.functions for test in each.tests if test.public]
        if not (failing and own_tests and own_tests.has_secrets):
            return False
        settings = data["own_tests"] | {"hidden": failing}
        still_failing = _failures(self._grade_solutions(data | {"own_tests": settings}))
        passing = [name for name in failing if name not in still_failing]
        if passing:
            data["own_tests"]["hidden"] = passing
        return bool(passing)

    def _spec(self, data: DraftYaml) -> Spec:
        return with_own_tests(msgspec.convert(data, Spec), self._folder)

    def _grade_solutions(self, data: DraftYaml) -> Grade:
        spec = self._spec(data)
        return self._grade(spec, solved_sources(spec, self._lab))

    def _grade(self, spec: Spec, cells: Iterable[Source]) -> Grade:
        modules = Modules(self._folder, spec.source, spec.packages)
        assignment = Assignment(self._folder, spec, Lock({}, {}), modules)
        beside = modules.files("reference") - {
            *assignment.files.values(),
            self._folder / spec.source,
        }
        own = {path.stem: Source(path.name, path.read_text("utf-8-sig")) for path in beside}
        with Sandbox(packages=spec.packages, files=assignment.files) as sandbox:
            return Judge(assignment, sandbox).grade(Program(tuple(cells), own, is_notebook=True))

    def _notes_on(self, solved: Grade) -> list[str]:
        failures, notes = _failures(solved), []
        if failures:
            notes.append(
                f"Your own solutions fail {_listing(list(failures))}. Mend each, and run and save "
                "the notebook, or list it under `own_tests: waive`."
            )
            notes += [f"{name}: {_reason(each)}." for name, each in failures.items()][:_MOST_NAMED]
        if hidden := self._data["own_tests"].get("hidden"):
            notes.append(
                f"{_listing(hidden)}: public in the notebook, but hidden here, since your solution "
                "passes only with the grading seed, the grading files or the hidden tests."
            )
        return [*notes, *(f"{note.rstrip('.')}." for note in solved.notes)]

    def _try_the_starter(self) -> list[str]:
        spec = self._spec(self._data)
        cells = with_tests_marked(spec, self._lab, starter_cells(self._lab, spec.functions))
        blank = self._grade(spec, (Source(cell.label, text) for cell, text in cells))
        free = [each.name for each in blank.functions if not any(t.failure for t in each.tests)]
        self._data["allow_in_kit"] = free
        passed = [test.name for each in blank.functions for test in each.tests if test.score]
        if not passed:
            return []
        return [
            f"An untouched starter earns {blank.score:g} of {blank.max_score:g} points, by "
            f"{_listing(passed)}."
        ]


def _failures(grade: Grade) -> dict[str, Failure]:
    tests = (test for function in grade.functions for test in function.tests)
    return {test.name: test.failure for test in tests if test.failure}


def _reason(failure: Failure) -> str:
    details = "; ".join(f"{label.lower()}: {text}" for label, text in failure.details)
    return f"{failure.headline} ({details})" if details else failure.headline


def _listing(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _tests_look_at_drawings(spec: Spec, recording: Recording) -> bool:
    """Whether a test plots or reads a plot. Against our stand-in for one, anyone could pass it."""
    pieces = spec.own_tests.pieces if spec.own_tests else []
    graded_cells = {piece.place for piece in pieces if piece.form == "cell"}
    return any(_PLOTTING.search(piece.whole or piece.public) for piece in pieces) or any(
        passage.has(Role.TEST, Role.HIDDEN_TEST)
        or (passage.cell.part and passage.cell.part.name in graded_cells)
        for passage in recording.drawing
    )
