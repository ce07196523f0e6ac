"""`grader grade`: check every input, grade the class, and write what covers all of it."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.assignment.loading import load_assignment
from grader.assignment.locate import LOCK_FILE
from grader.batch.changes import ABSENT, changes_since_last_run, remember_scores
from grader.batch.folder import claim, occupied, replace_sheet
from grader.batch.jobs import Died, run_tasks
from grader.batch.rulings import rulings_for
from grader.batch.stored import grader_digest
from grader.batch.student import GRADER_ERROR, REPORT, RESULTS, STORED, Classroom, Finished
from grader.batch.summary import summary
from grader.errors import UserError
from grader.intake.roster import Entry, find_entries
from grader.reports.feedback import write_feedback
from grader.reports.files import write_atomically
from grader.reports.html.index import class_report
from grader.reports.record import Row
from grader.reports.sheets import changes_csv, grades_csv
from grader.reports.text import printable

if TYPE_CHECKING:
    from grader.reports.gradebook.sheet import Gradebook

GRADES, CHANGES, INDEX, FEEDBACK = "grades.csv", "changes.csv", "index.html", "feedback.zip"
GRADEBOOK = "gradebook.csv"


@dataclass(frozen=True)
class Request:
    """The command's arguments and options."""

    assignment: str
    submissions: Path
    out: Path
    jobs: int | None
    gradebook: Path | None
    column: str | None
    scale: bool
    overwrite: bool
    adjust: Path | None
    unconfined: bool


def grade_class(request: Request) -> bool:
    """Return whether the grader did its part for every student."""
    out = request.out
    _refuse_overlap(request)
    assignment = load_assignment(request.assignment)
    entries = find_entries(request.submissions, file=assignment.spec.file)
    gradebook = None
    if request.gradebook:
        from grader.reports.gradebook.reading import read_gradebook

        gradebook = read_gradebook(request.gradebook, request.column, assignment.spec.title)
        gradebook.check_maximum(assignment.max_score, scale=request.scale)

    with occupied(out, _say):
        claim(out, _outputs(entries, with_gradebook=gradebook is not None))
        rulings, notices = rulings_for(entries, assignment.spec, request.adjust, out)
        confined = not request.unconfined
        private = [assignment.folder / LOCK_FILE, request.submissions, out]
        classroom = Classroom(
            assignment, entries, rulings, out, confined, grader_digest(confined=confined), private
        )
        finished = _grade_all(classroom, request.jobs)
        notices += _write_gradebook(classroom, finished, gradebook, overwrite=request.overwrite)
        notices += _write_changes(out, finished)
        rows = [student.row for student in finished]
        grades = grades_csv(rows, list(assignment.spec.functions), assignment.max_score)
        notices += replace_sheet(out, GRADES, grades)
        index = class_report(assignment.spec, assignment.revision, rows, notices)
        write_atomically(out / INDEX, index.encode())
        write_feedback(out / FEEDBACK, _reports_to_return(classroom, rows))
        remember_scores(out, finished)

    for line in (*summary(finished, assignment.max_score), *notices):
        _say(line)
    _say(f"Grades: {out / GRADES}")
    _say(f"Report: {out / INDEX}")
    return all(row.status != GRADER_ERROR for row in rows)


def _say(line: str) -> None:
    click.echo(printable(line).replace("\n", " "))


def _refuse_overlap(request: Request) -> None:
    out = request.out.resolve()
    if out.is_relative_to(request.submissions.resolve()):
        raise UserError(
            f"--out {request.out} is inside the submissions, where the next run would take it "
            "for a student's work. Choose a folder outside them."
        )
    for sheet in filter(None, (request.gradebook, request.adjust)):
        if sheet.resolve() in (out / GRADEBOOK, out / GRADES, out / CHANGES):
            raise UserError(f"{sheet} is where results go. Move it, or choose another --out.")


def _outputs(entries: Sequence[Entry], *, with_gradebook: bool) -> list[str]:
    return [
        *(GRADES, CHANGES, INDEX, FEEDBACK),
        *([GRADEBOOK] if with_gradebook else []),
        *(f"students/{e.folder}/{name}" for e in entries for name in (STORED, RESULTS, REPORT)),
    ]


def _grade_all(classroom: Classroom, jobs: int | None) -> list[Finished]:
    entries = classroom.entries
    finished = {}
    with (
        closing(run_tasks(classroom.workshop, len(entries), jobs)) as results,
        click.progressbar(
            results, len(entries), "Grading", show_pos=True, file=sys.stderr, hidden=_is_piped()
        ) as progress,
    ):
        for number, result in progress:
            if isinstance(result, Exception):
                raise result
            if isinstance(result, Died):
                cause = f"its process ended with status {result.exit_code}."
                result = classroom.fail(entries[number], cause)
            finished[number] = result
    return [finished[number] for number in range(len(entries))]


def _is_piped() -> bool:
    return not sys.stderr.isatty()


def _write_gradebook(
    classroom: Classroom,
    finished: Sequence[Finished],
    gradebook: "Gradebook | None",
    *,
    overwrite: bool,
) -> list[str]:
    if gradebook is None:
        stale = f"{GRADEBOOK} does not hold this run's scores. Give --gradebook to fill it in."
        return [stale] if (classroom.out / GRADEBOOK).exists() else []
    from grader.reports.gradebook.filling import fill

    scores = [(e, f.row.score) for e, f in zip(classroom.entries, finished, strict=True)]
    content, notices = fill(gradebook, scores, classroom.assignment.max_score, overwrite=overwrite)
    return notices + replace_sheet(classroom.out, GRADEBOOK, content)


def _write_changes(out: Path, finished: Sequence[Finished]) -> list[str]:
    changes = list(changes_since_last_run(out, finished))
    notices = replace_sheet(out, CHANGES, changes_csv(changes))
    if changes:
        notices.append(f"Changed since the last run: {len(changes)}. See {CHANGES}.")
    if absent := sum(change.status == ABSENT for change in changes):
        notices.append(f"Graded last time, but not among these submissions: {absent}.")
    return notices


def _reports_to_return(classroom: Classroom, rows: Sequence[Row]) -> dict[str, Path]:
    return {
        entry.feedback_name or f"{entry.folder}.html": classroom.folder(entry) / REPORT
        for entry, row in zip(classroom.entries, rows, strict=True)
        if row.status != GRADER_ERROR
    }
