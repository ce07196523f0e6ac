"""`grader grade`: check every input, add it to the class's record, and write what follows."""

import os
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import fmean, median

import click
from msgspec.structs import replace

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.folder import LOCK_FILE
from grader.atomic import write_atomically
from grader.confinement.probe import Confinement
from grader.course.grading import ClassGrading, Progress
from grader.course.jobs import Died, run_tasks
from grader.course.outputs.changes import CHANGES_HEADER, changes, last_score_of
from grader.course.outputs.sheets import Notices, kept_gradebook, replace_sheet
from grader.course.outputs.student_row import UNMARKED, StudentRow
from grader.course.outputs.writer import OutputWriter
from grader.course.record import roster, upgrade
from grader.course.record.adjust_sheet import Sheet, read_sheet
from grader.course.record.arrivals import date_of_zip, refuse_namesakes
from grader.course.record.folder import (
    CHANGES,
    CLASS,
    FEEDBACK,
    GRADEBOOK,
    GRADES,
    INDEX,
    SCORES,
    Course,
    GradebookChoice,
    LastScore,
    ResultsFolder,
    digest,
    read,
    write,
)
from grader.course.record.log import Log, editing
from grader.course.record.ownership import is_in_use, open_course, refuse_files_in_the_way
from grader.course.record.sheet_entries import add_sheet
from grader.errors import UserError
from grader.platforms.download import find_entries, read_gradebook
from grader.platforms.gradebook import Gradebook
from grader.platforms.people import folder_key, label
from grader.platforms.spreadsheet import csv_bytes
from grader.reports.text import points, printable
from grader.submission.answer import asked_by
from grader.submission.student import DownloadEntry, Student

MOST_LISTED = 20


@dataclass(frozen=True)
class GradeOptions:
    """The command's arguments and options."""

    assignment: str
    submissions: Path | None
    out: Path
    jobs: int | None
    student: str | None
    replace: bool
    gradebook: Path | None
    column: str | None
    scale: bool
    overwrite: bool
    adjust: Path | None
    reveal: bool
    unconfined: bool
    corrects: str | None = None

    @property
    def source(self) -> str:
        return digest(os.fsencode(self.submissions.resolve())) if self.submissions else ""


def grade_class(options: GradeOptions) -> bool:
    """Return whether the grader did its part for every student."""
    _refuse_overlap(options)
    assignment = load_assignment(options.assignment)
    spec, results, notices = assignment.spec, ResultsFolder(options.out), Notices()
    entries = find_entries(options.submissions, file=spec.file) if options.submissions else []
    gradebook = _given_gradebook(options, assignment)
    sheet = read_sheet(options.adjust, spec, options.out) if options.adjust else None
    if not entries and not is_in_use(results):
        raise UserError(f"{options.out} holds no class yet. Give SUBMISSIONS.")

    with results.occupied(_say):
        course = open_course(results, assignment, confined=not options.unconfined)
        gradebook = gradebook or kept_gradebook(results, course, notices)
        recorded = course.students
        course, arrivals = _enrol(options, course, entries, gradebook)
        if not (options.replace or options.student):
            asked = asked_by(assignment)
            refuse_namesakes(list(arrivals.values()), recorded, results, options.source, asked)
        refuse_files_in_the_way(results, course.students, bool(gradebook))
        course, log = _save(options, results, course, sheet, gradebook, notices)

        writer = OutputWriter(results, course, log)
        grading = _grading(options, assignment, results, course, arrivals)
        in_order = _grade_all(grading, options.jobs, writer, log)
        _save_graded(results, course, [progress.student for progress, _ in in_order], log)
        rows = [(progress.student, row) for progress, row in in_order if row]
        _note_who_was_left_out(in_order, arrivals, notices)
        last_scores = _write_changes(results, writer, rows, notices)
        writer.write_class(rows, gradebook, notices)
        write(results.memory / SCORES, last_scores)

    ran_code = sum(progress.ran_code for progress, row in in_order if row and _has_grade(row))
    for line in _summary([row for _, row in rows], ran_code, assignment.max_score, options.out):
        _say(line)
    _say_notices(notices)
    is_marked = all(row.status != UNMARKED for _, row in rows)
    _say_files(options.out, has_gradebook=gradebook is not None, is_marked=is_marked)
    return not any(row.is_fault for _, row in rows)


def _given_gradebook(options: GradeOptions, assignment: Assignment) -> Gradebook | None:
    if options.gradebook is None:
        return None
    gradebook = read_gradebook(options.gradebook, options.column, assignment.spec.title)
    gradebook.check_maximum(assignment.max_score, scale=options.scale)
    return gradebook


def _refuse_overlap(options: GradeOptions) -> None:
    out = options.out.resolve()
    if options.submissions and out.is_relative_to(options.submissions.resolve()):
        raise UserError(
            f"--out {options.out} is inside the submissions, where the next run would take it "
            "for a student's work. Choose a folder outside them."
        )
    for sheet in filter(None, (options.gradebook, options.adjust)):
        if sheet.resolve() in (out / GRADEBOOK, out / GRADES, out / CHANGES):
            raise UserError(f"{sheet} is where results go. Move it, or choose another --out.")


def _enrol(
    options: GradeOptions,
    course: Course,
    entries: Sequence[DownloadEntry],
    gradebook: Gradebook | None,
) -> tuple[Course, dict[str, DownloadEntry]]:
    """Return the class with its newcomers, and this run's submissions by the student's folder."""
    absent = gradebook.absent(course.students) if gradebook else []
    if options.student:
        entries = roster.assign(printable(options.student), course.students, absent, entries)
    else:
        entries = roster.join(
            course.students, absent, gradebook.named(entries) if gradebook else entries
        )
    arrivals = {entry.folder: entry for entry in entries}
    recorded = {student.folder for student in course.students}
    newcomers = [entry.without_files() for entry in entries if entry.folder not in recorded]
    students = [*course.students, *newcomers]
    if gradebook:
        senders = [
            roster.sender(student, arrivals[student.folder])
            if student.folder in arrivals
            else student
            for student in students
        ]
        students = [
            replace(student, listed_as=named.listed_as)
            for student, named in zip(students, gradebook.named(senders), strict=True)
        ]
    return replace(course, students=students, reveal=options.reveal), arrivals


def _save(
    options: GradeOptions,
    results: ResultsFolder,
    course: Course,
    sheet: Sheet | None,
    gradebook: Gradebook | None,
    notices: Notices,
) -> tuple[Course, Log]:
    """Apply the sheet and, unless it is refused, put it and the class on record."""
    students, is_old = course.students, upgrade.is_old(results)
    with editing(results, unless_damaged=sheet is None) as log:
        if is_old and not log.entries:
            for ruling in upgrade.old_rulings(results, unless_damaged=sheet is None):
                log.append(ruling)
        log.admit(students)
        if sheet:
            absent = gradebook.absent(students) if gradebook else None
            newcomers, warnings = add_sheet(
                log, sheet, course.spec, students, absent, options.corrects
            )
            students = [*students, *newcomers]
            notices.warnings += warnings
        if sheets := sorted({ruling.sheet for ruling in log.standing()} - {""}):
            notices.news.append(f"The rulings from {', '.join(sheets)} apply.")

        students.sort(key=lambda student: (folder_key(student.name), student.folder))
        course = replace(course, students=students)
        if options.gradebook:
            course = replace(course, gradebook=_keep_gradebook(options, options.gradebook, results))
        # The class goes first, so that no ruling is ever on record for a folder that is not.
        results.write_twin(CLASS, course)
    if is_old:
        upgrade.finish(results)
    return course, log


def _keep_gradebook(options: GradeOptions, path: Path, results: ResultsFolder) -> GradebookChoice:
    copy = f"export{printable(path.suffix)}"
    write_atomically(results.memory / copy, path.read_bytes())
    today = date.today().isoformat()
    return GradebookChoice(
        copy, printable(path.name), today, options.column, options.scale, options.overwrite
    )


def _grading(
    options: GradeOptions,
    assignment: Assignment,
    results: ResultsFolder,
    course: Course,
    arrivals: dict[str, DownloadEntry],
) -> ClassGrading:
    private = [assignment.folder, assignment.folder / LOCK_FILE, options.out]
    if options.submissions:
        private.append(options.submissions)
    return ClassGrading(
        assignment,
        results,
        course,
        arrivals,
        source=options.source,
        dated=date_of_zip(options.submissions) if options.submissions else 0,
        is_named_by_file=len(arrivals) == 1 and not options.student,
        replace=options.replace,
        confinement=None if options.unconfined else Confinement(private=private),
    )


def _grade_all(
    grading: ClassGrading, jobs: int | None, writer: OutputWriter, log: Log
) -> list[tuple[Progress, StudentRow | None]]:
    """Have the jobs grade everyone, and write each student's reports meanwhile."""
    done = {}
    students, is_piped = grading.course.students, not sys.stderr.isatty()
    with (
        closing(run_tasks(grading.set_up_job, len(students), jobs)) as results,
        click.progressbar(
            results, len(students), "Grading", show_pos=True, file=sys.stderr, hidden=is_piped
        ) as progress,
    ):
        for number, result in progress:
            if isinstance(result, Exception):
                raise result
            if isinstance(result, Died):
                cause = f"its process ended with status {result.exit_code}."
                result = grading.fail(students[number], cause)
            if log.of(result.student):
                log.tie(result.student, grading.results.stored(result.student), writer.course.spec)
            done[number] = result, writer.refresh(result.student)
    return [done[number] for number in range(len(students))]


def _save_graded(results: ResultsFolder, course: Course, students: list[Student], log: Log) -> None:
    """Save the class as grading left it, and note which work each of a sheet's rulings is about."""
    # Whoever sent nothing is on record only for their rulings.
    course = replace(course, students=[each for each in students if each.sent_as or log.of(each)])
    results.save_course(course)
    # A marker may have added to the log meanwhile.
    with editing(results) as latest:
        for student in filter(latest.of, course.students):
            latest.tie(student, results.stored(student), course.spec)


def _note_who_was_left_out(
    done: Sequence[tuple[Progress, StudentRow | None]],
    arrivals: dict[str, DownloadEntry],
    notices: Notices,
) -> None:
    older = [roster.shown(each.student) for each, _ in done if each.passed_over_older_work]
    if older:
        notices.warnings.append(
            f"Kept the later work that is on record ({len(older)}): {'; '.join(older)}. "
            "To grade this earlier work instead, add --replace."
        )
    out = [each.student for each, row in done if row is None and each.student.folder in arrivals]
    if out:
        names = "; ".join(map(roster.shown, out))
        notices.news.append(f"Still out of the class, by `grader remove` ({len(out)}): {names}")


def _write_changes(
    results: ResultsFolder,
    writer: OutputWriter,
    rows: Sequence[tuple[Student, StudentRow]],
    notices: Notices,
) -> dict[str, LastScore]:
    last_scores = {student.folder: last_score_of(writer.dossier(student)) for student, _ in rows}
    before = read(results.memory / SCORES, dict[str, LastScore])
    lines = [] if before is None else list(changes(before, last_scores))
    notices.warnings += replace_sheet(results, CHANGES, csv_bytes(CHANGES_HEADER, lines))
    if lines:
        notices.news.append(f"Changed since the last run: {len(lines)}. See {CHANGES}.")
    return last_scores


def _has_grade(row: StudentRow) -> bool:
    return bool(row.passed)


def _summary(
    rows: Sequence[StudentRow], ran_code: int, max_score: float, out: Path
) -> Iterator[str]:
    scores = [row.score for row in rows if row.score is not None]
    flagged = sorted((row for row in rows if row.note), key=lambda row: row.score is not None)
    listed = rows if len(rows) <= MOST_LISTED else flagged[:MOST_LISTED]
    width = max((len(label(row.student, row.id)) for row in listed), default=0)
    for row in listed:
        result = row.status if row.score is None else points(row.score)
        yield f"  {label(row.student, row.id):{width}}  {result:>8}  {row.note}".rstrip()
    if len(flagged) > MOST_LISTED:
        yield f"  ... and {len(flagged) - MOST_LISTED} more who need attention: see the report."

    graded = sum(map(_has_grade, rows))
    yield f"Graded {graded} of {len(rows)}: {ran_code} now, {graded - ran_code} unchanged."
    if len(scores) > 1:
        mean, middle = (points(round(average(scores), 1)) for average in (fmean, median))
        yield f"Mean {mean}, median {middle}, out of {points(max_score)}."
    if unmarked := sum(row.status == UNMARKED for row in rows):
        yield f"Waiting for marks: {unmarked}. Run: grader mark {shlex.quote(str(out))}"


def _say_notices(notices: Notices) -> None:
    for line in (*notices.news, *notices.warnings):
        _say(line)
    if notices.sent_nothing:
        _say(f"Sent nothing ({len(notices.sent_nothing)}): {'; '.join(notices.sent_nothing)}")


def _say_files(out: Path, *, has_gradebook: bool, is_marked: bool) -> None:
    when = "" if is_marked else " after marking"
    if has_gradebook:
        _say(f"To import{when}: {out / GRADEBOOK}")
    if (out / FEEDBACK).exists():
        _say(f"To hand out{when}: {out / FEEDBACK}")
    _say(f"Grades: {out / GRADES}")
    _say(f"Report: {out / INDEX}")


def _say(line: str) -> None:
    click.echo(printable(line).replace("\n", " "))
