"""Open a results folder for a run, unless it is another assignment's or holds others' files."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace

import grader
from grader.assignment.assignment import Assignment
from grader.assignment.case import encode
from grader.assignment.spec import Function, Spec, Test
from grader.course.record import upgrade
from grader.course.record.folder import (
    ATTEMPT,
    CHANGES,
    CLASS,
    FEEDBACK,
    GRADEBOOK,
    GRADES,
    INDEX,
    REPORT,
    RESULTS,
    STORED,
    Course,
    Damaged,
    ResultsFolder,
    StoredAttempt,
    digest,
    read,
)
from grader.errors import UserError
from grader.gate.leaks import leaks_in_feedback
from grader.submission.student import Student


def open_course(results: ResultsFolder, assignment: Assignment, *, confined: bool) -> Course:
    """Return the folder's class with the assignment as it is now. This saves nothing."""
    spec = assignment.spec
    course = Course(
        spec=_outline(spec),
        revision=assignment.revision,
        revisions={name: assignment.function_revision(name) for name in spec.functions},
        cases={name: _cases_digest(assignment, name) for name in spec.functions},
        grader=_grader_digest(confined=confined),
        students=[],
        leaks=leaks_in_feedback(assignment),
    )
    with suppress(Damaged), results.lock():
        if last := results.read_twin(CLASS, Course):
            names = [*last.spec.functions, *last.spec.questions]
            _refuse_another(results, course, last.spec.title, names, last.spec.seed)
            return replace(course, students=last.students, gradebook=last.gradebook)

    students = upgrade.old_students(results) if upgrade.is_old(results) else _on_disk(results)
    grades = (stored.grade for stored in map(results.stored, students) if stored)
    if grade := next(filter(None, grades), None):
        _refuse_another(results, course, grade.title, [each.name for each in grade.functions], None)
    return replace(course, students=students)


def is_in_use(results: ResultsFolder) -> bool:
    """Whether an earlier run has put a class on record here."""
    return upgrade.is_old(results) or any(results.memory.glob("*.json*"))


def refuse_files_in_the_way(
    results: ResultsFolder, students: Sequence[Student], gradebook: bool
) -> None:
    """Stop a first run from replacing what somebody else has put in the folder."""
    if is_in_use(results):
        return
    names = [GRADES, CHANGES, INDEX, FEEDBACK, *([GRADEBOOK] if gradebook else [])]
    paths = [results.out / name for name in names]
    paths += [results.folder(s) / n for s in students for n in (ATTEMPT, STORED, RESULTS, REPORT)]
    for path in filter(Path.exists, paths):
        raise UserError(
            f"{path} is in the way, and the grader did not write it. "
            "Move it, or choose another --out."
        )


def _outline(spec: Spec) -> Spec:
    """Return what scores and pages need of an assignment, which is none of its secrets."""
    functions = {
        name: Function(
            signature=function.signature,
            prompt=function.prompt,
            tests=[
                Test(name=t.name, points=t.points, waive=t.waive, own=t.own) for t in function.tests
            ],
            variable=function.variable,
            secret=function.secret,
        )
        for name, function in spec.functions.items()
    }
    seed = None if spec.seed is None else digest(str(spec.seed))
    return replace(spec, functions=functions, variables={}, seed=seed, own_tests=None)


def _cases_digest(assignment: Assignment, function: str) -> str:
    cases = (
        [case.id, encode(case.expected, {})]
        for test in assignment.spec.functions[function].tests
        for hidden in (False, True)
        for case in assignment.cases(function, test, hidden=hidden)
    )
    return digest(json.dumps(list(cases)).encode())


def _refuse_another(
    results: ResultsFolder, course: Course, title: str, parts: Iterable[str], seed: int | str | None
) -> None:
    spec = course.spec
    if not {*spec.functions, *spec.questions}.intersection(parts):
        difference = "it has none of its functions"
    elif seed is not None and spec.seed is not None:
        difference = "" if seed == spec.seed else "it has another seed"
    else:
        difference = "" if title == spec.title else "it has another title"
    if difference:
        raise UserError(
            f'{results.out} holds the results of "{title}", and "{spec.title}" is another '
            f"assignment: {difference}. Choose another --out."
        )


def _on_disk(results: ResultsFolder) -> list[Student]:
    """Find the class again from its work, if the list of students has been lost."""
    paths = sorted(results.out.glob(f"students/*/{ATTEMPT}"))
    attempts = ((path.parent.name, read(path, StoredAttempt)) for path in paths)
    return [replace(attempt.student, folder=folder) for folder, attempt in attempts if attempt]


def _grader_digest(*, confined: bool) -> str:
    """Digest the grader's own files, and what it runs students' code on."""
    files = []
    for folder, subfolders, names in os.walk(os.path.dirname(grader.__file__)):
        subfolders[:] = sorted(set(subfolders) - {"bundled", "__pycache__"})
        files += [Path(folder, name).read_bytes() for name in sorted(names)]
    return digest([files, sys.version, np.__version__, confined])
