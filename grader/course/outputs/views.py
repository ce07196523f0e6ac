"""Write what people read: each student's reports, and the class's sheets, page and feedback.

All of it follows from the record, so whatever is behind, missing or damaged is written again.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.atomic import replacing, write_atomically
from grader.course.adjust import SheetRow, sheet_bytes
from grader.course.class_report import class_report
from grader.course.dossier import Dossier
from grader.course.outputs.sheets import grades_csv, replace_sheet
from grader.course.outputs.withholding import may_reveal, without_hidden_cases
from grader.course.pages import student_page
from grader.course.record.log import MARKS, Log, is_edit_in_force, is_rubric_edit, unused
from grader.course.record.results import Course, Results, digest, read, write
from grader.course.record.roster import shown
from grader.course.rows import Row
from grader.errors import UserError
from grader.judge.grade import total
from grader.judge.score import maxima
from grader.platforms.canvas import skips_feedback
from grader.platforms.download import read_gradebook
from grader.platforms.feedback import feedback_file
from grader.platforms.people import Directory
from grader.reports.record import Record
from grader.reports.results_json import results_json
from grader.reports.text import save_scripts
from grader.submission.student import Student

if TYPE_CHECKING:
    from grader.platforms.gradebook import Gradebook

GRADES, GRADEBOOK, INDEX, FEEDBACK = "grades.csv", "gradebook.csv", "index.html", "feedback.zip"
REPORT, RESULTS, FAULTS = "report.html", "results.json", "faults.txt"
WRITTEN = "reports.json"


class Notices(Struct):
    """What to tell the instructor, in the terminal and in the class report."""

    news: list[str] = []
    warnings: list[str] = []
    sent_nothing: list[str] = []


class _Written(Struct, frozen=True):
    """One student's reports: digests of what they show and of their bytes, and what they gave."""

    shows: str
    files: str
    row: Row
    # Their file's name in feedback.zip, if they have one.
    feedback_name: str


class Views:
    """The record as it stands at one moment. Hold ``Results.occupied`` to write anything."""

    def __init__(self, results: Results, course: Course, log: Log) -> None:
        self._results, self._log = results, log
        self._spec = log.applied_to(course.spec)
        self.course = replace(course, spec=self._spec)
        self._listed_spec = course.spec
        self._reveals = may_reveal(course, log)
        self._settings = [course.grader, course.revision, self._reveals]

    def dossier(self, student: Student) -> Dossier:
        return Dossier(student, self._results.stored(student), self.course, self._log)

    def row(self, student: Student) -> Row | None:
        """Return a student's row, or None if they are out of the class. This writes nothing."""
        dossier = self.dossier(student)
        if not dossier.is_in_class:
            return None
        written = self._written.get(student.folder)
        if written and written.shows == self._shows(dossier):
            return written.row
        return dossier.row(dossier.with_work(self._results.attempt(student)))

    def refresh(self, student: Student) -> Row | None:
        """Do as ``row`` does, and bring the student's reports up to date."""
        dossier = self.dossier(student)
        if not dossier.is_in_class:
            return None
        shows, written = self._shows(dossier), self._written.get(student.folder)
        if not written or (written.shows, written.files) != (shows, self._files(student)):
            record = dossier.with_work(self._results.attempt(student))
            row = dossier.row(record)
            self._write_reports(record, student)
            name = "" if row.is_fault else self._write_feedback(record, student)
            written = _Written(shows, self._files(student), row, name)
            self._written[student.folder] = written
        return written.row

    def write_class(
        self, rows: Sequence[tuple[Student, Row]], gradebook: "Gradebook | None", notices: Notices
    ) -> None:
        """Write all that covers the whole class, once each student has been refreshed."""
        results, spec = self._results, self._spec
        write(results.memory / WRITTEN, self._written)
        if gradebook and self.course.gradebook:
            scores = [(student, row.score) for student, row in rows]
            overwrite = self.course.gradebook.overwrite
            filled = gradebook.fill(scores, total(maxima(spec).values()), overwrite=overwrite)
            notices.news.append(filled.summary)
            notices.warnings += filled.warnings + replace_sheet(results, GRADEBOOK, filled.content)
            notices.sent_nothing = filled.sent_nothing
        elif (results.out / GRADEBOOK).exists():
            notices.warnings.append(
                f"{GRADEBOOK} does not hold this run's scores. Give --gradebook to fill it in."
            )
        self._zip_feedback(rows, notices)
        notices.warnings += unused(self._log, spec)
        notices.warnings += replace_sheet(results, GRADES, grades_csv((r for _, r in rows), spec))
        if self._log.entries or (results.memory / MARKS).exists():
            notices.warnings += replace_sheet(results, MARKS, self.marks_sheet())
        index = class_report(
            spec,
            self.course.revision,
            [row for _, row in rows],
            news=notices.news,
            warnings=notices.warnings,
            absent=notices.sent_nothing,
        )
        write_atomically(results.out / INDEX, index.encode())

    def marks_sheet(self) -> bytes:
        """Return the last word on each subject. Withdrawals too must reach another folder."""
        students, directory = self.course.students, Directory(self.course.students)
        entries = defaultdict(list)
        for entry in self._log.last_words():
            if not is_rubric_edit(entry) or is_edit_in_force(entry, self._listed_spec):
                entries[entry.student].append(entry)
        rows = [SheetRow(*(entry.person or ("", "")), [entry]) for entry in entries[""]]
        for student in (each for each in students if each.folder in entries):
            is_clear = directory.find(student.name, student.id) == [student]
            name, identifier = (student.name, student.id) if is_clear else (student.folder, "")
            rows.append(SheetRow(name, identifier, entries[student.folder]))
        return sheet_bytes(rows, self._spec)

    @cached_property
    def _written(self) -> dict[str, _Written]:
        return read(self._results.memory / WRITTEN, dict[str, _Written]) or {}

    def _shows(self, dossier: Dossier) -> str:
        inputs = [dossier.record, dossier.student, dossier.stored, dossier.rulings]
        return digest([self._settings, *inputs])

    def _feedback_path(self, student: Student) -> Path:
        return self._results.memory / "feedback" / student.folder

    def _files(self, student: Student) -> str:
        folder = self._results.folder(student)
        paths = [folder / REPORT, folder / RESULTS, self._feedback_path(student)]
        return digest([path.read_bytes() if path.is_file() else None for path in paths])

    def _write_reports(self, record: Record, student: Student) -> None:
        folder, spec, grade = self._results.folder(student), self._spec, record.grade
        shown = without_hidden_cases(record, spec) if spec.visibility == "hidden" else record
        write_atomically(folder / REPORT, student_page(shown, for_class=True).encode())
        if grade:
            save_scripts(grade, folder, hidden=True)
        if grade and grade.faults:
            tracebacks = "\n".join(function.fault_traceback for function in grade.faults)
            write_atomically(folder / FAULTS, tracebacks.encode(errors="backslashreplace"))
        else:
            (folder / FAULTS).unlink(missing_ok=True)
        results = msgspec.json.encode(results_json(record, spec))
        write_atomically(folder / RESULTS, msgspec.json.format(results, indent=1))

    def _write_feedback(self, record: Record, student: Student) -> str:
        """Write the student's part of feedback.zip, and return its name there, if it has one."""
        shown = record if self._reveals else without_hidden_cases(record, self._spec)
        file = feedback_file(student, student_page(shown, for_class=False))
        if file is None:
            return ""
        name, content = file
        write_atomically(self._feedback_path(student), content)
        return name

    def _zip_feedback(self, rows: Sequence[tuple[Student, Row]], notices: Notices) -> None:
        if self.course.leaks and not (self._reveals or self.course.reveal):
            (self._results.out / FEEDBACK).unlink(missing_ok=True)
            notices.warnings += [f"There is no {FEEDBACK}. {leak}" for leak in self.course.leaks]
            return
        left_out, skipped = [], []
        with (
            replacing(self._results.out / FEEDBACK) as stream,
            ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
        ):
            for student, row in rows:
                # An LMS refuses a file for which it has no submission.
                if row.is_fault or student.sent_nothing:
                    continue
                if name := self._written[student.folder].feedback_name:
                    archive.write(self._feedback_path(student), name)
                    if student.platform == "canvas" and skips_feedback(name):
                        skipped.append(f"{shown(student)}: {name}")
                else:
                    left_out.append(shown(student))
        if left_out:
            notices.warnings.append(
                f"Not in {FEEDBACK}, as the LMS would give the report the name of a file that "
                f"cannot show it ({len(left_out)}): {'; '.join(left_out)}. "
                f"Send them their {REPORT} once it may show hidden cases."
            )
        if skipped:
            notices.warnings.append(
                f"Canvas skips these files of {FEEDBACK}, because of their names "
                f"({len(skipped)}): {'; '.join(skipped)}. Attach each to a comment yourself."
            )
        if self._reveals:
            notices.news.append(f"{FEEDBACK} shows failed hidden cases.")
        elif self._spec.visibility != "hidden":
            when = "once late work earns nothing, or with" if self._spec.late else "with"
            notices.news.append(
                f"{FEEDBACK} withholds hidden cases. It shows them {when} --reveal."
            )


def kept_gradebook(results: Results, course: Course, notices: Notices) -> "Gradebook | None":
    """Read the folder's copy of the last --gradebook, unless it no longer fits the assignment."""
    choice = course.gradebook
    if choice is None:
        return None
    try:
        gradebook = read_gradebook(results.memory / choice.copy, choice.column, course.spec.title)
        gradebook.check_maximum(total(maxima(course.spec).values()), scale=choice.scale)
    except UserError as error:
        notices.warnings.append(f"The copy of {choice.name} is of no more use. {error}")
        return None
    notices.news.append(
        f"{GRADEBOOK} follows {choice.name} as it was on {choice.given_on}. If grades have been "
        "entered in the LMS since, export it again and give it to --gradebook."
    )
    return gradebook
