"""Write what people read: each student's reports, and the class's sheets, page and feedback.

All of it follows from the record, so whatever is behind, missing or damaged is written again.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.atomic import write_atomically
from grader.course.outputs.class_report import class_report
from grader.course.outputs.dossier import Dossier
from grader.course.outputs.feedback import Feedback
from grader.course.outputs.rendering import student_page, with_link_to_class
from grader.course.outputs.sheets import Notices, grades_csv, replace_sheet
from grader.course.outputs.student_row import StudentRow
from grader.course.record.adjust_sheet import SheetRow, sheet_bytes
from grader.course.record.folder import (
    FAULTS,
    GRADEBOOK,
    GRADES,
    INDEX,
    MARKS,
    REPORT,
    RESULTS,
    WRITTEN,
    Course,
    ResultsFolder,
    digest,
    read,
    write,
)
from grader.course.record.log import Log, unused
from grader.course.record.rulings import is_edit_in_force, is_rubric_edit
from grader.judge.score import max_score_of
from grader.platforms.gradebook import Gradebook
from grader.platforms.people import Directory
from grader.reports.report import StudentReport
from grader.reports.results_json import results_json
from grader.reports.text import save_scripts
from grader.reports.withholding import without_hidden_cases, without_staff_notes
from grader.submission.student import Student


class _Written(Struct, frozen=True):
    """What is remembered of a student's reports, to write only those that are behind."""

    # Digests of all that they were made from, and of their bytes.
    shows: str
    files: str
    row: StudentRow
    # Their file's name in feedback.zip, if they have one.
    feedback_name: str


class OutputWriter:
    """Works from the record as it was at one moment. Hold ``ResultsFolder.occupied`` to write."""

    def __init__(self, results: ResultsFolder, course: Course, log: Log) -> None:
        self._results, self._log = results, log
        self._spec = log.applied_to(course.spec)
        self.course = replace(course, spec=self._spec)
        self._listed_spec = course.spec
        self._feedback = Feedback(results, self.course, log)
        self._settings = [course.grader, course.revision, self._feedback.shows_hidden_cases]

    def dossier(self, student: Student) -> Dossier:
        return Dossier(student, self._results.stored(student), self.course, self._log)

    def row(self, student: Student) -> StudentRow | None:
        """Return a student's row, or None if they are out of the class. This writes nothing."""
        dossier = self.dossier(student)
        if not dossier.is_in_class:
            return None
        written = self._written.get(student.folder)
        if written and written.shows == self._shows(dossier):
            return written.row
        return dossier.row(dossier.with_work(self._results.attempt(student)))

    def refresh(self, student: Student) -> StudentRow | None:
        """Do as ``row`` does, and bring the student's reports up to date."""
        dossier = self.dossier(student)
        if not dossier.is_in_class:
            return None
        shows, written = self._shows(dossier), self._written.get(student.folder)
        if not written or (written.shows, written.files) != (shows, self._files(student)):
            report = dossier.with_work(self._results.attempt(student))
            row = dossier.row(report)
            self._write_results(report, student)
            name = self._write_pages(report, student, with_feedback=not row.is_fault)
            written = _Written(shows, self._files(student), row, name)
            self._written[student.folder] = written
        return written.row

    def write_class(
        self,
        rows: Sequence[tuple[Student, StudentRow]],
        gradebook: Gradebook | None,
        notices: Notices,
    ) -> None:
        """Write all that covers the whole class, once each student has been refreshed."""
        results, spec = self._results, self._spec
        write(results.memory / WRITTEN, self._written)
        self._write_gradebook(rows, gradebook, notices)
        feedback_names = {
            student: self._written[student.folder].feedback_name
            for student, row in rows
            # An LMS refuses a file for which it has no submission.
            if not (row.is_fault or student.sent_nothing)
        }
        self._feedback.write_zip(feedback_names, notices)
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

    def _write_gradebook(
        self,
        rows: Sequence[tuple[Student, StudentRow]],
        gradebook: Gradebook | None,
        notices: Notices,
    ) -> None:
        results, choice = self._results, self.course.gradebook
        if gradebook and choice:
            scores = [(student, row.score) for student, row in rows]
            filled = gradebook.fill(scores, max_score_of(self._spec), overwrite=choice.overwrite)
            notices.news.append(filled.summary)
            notices.warnings += filled.warnings + replace_sheet(results, GRADEBOOK, filled.content)
            notices.sent_nothing = filled.sent_nothing
        elif (results.out / GRADEBOOK).exists():
            notices.warnings.append(
                f"{GRADEBOOK} does not hold this run's scores. Give --gradebook to fill it in."
            )

    def marks_sheet(self) -> bytes:
        """Return the latest entry on each subject. Withdrawals too must reach another folder."""
        students, directory = self.course.students, Directory(self.course.students)
        entries = defaultdict(list)
        for entry in self._log.latest_entries():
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
        inputs = [dossier.report, dossier.student, dossier.stored, dossier.rulings]
        return digest([self._settings, *inputs])

    def _files(self, student: Student) -> str:
        folder = self._results.folder(student)
        paths = [folder / REPORT, folder / RESULTS, self._feedback.path(student)]
        return digest([path.read_bytes() if path.is_file() else None for path in paths])

    def _write_pages(self, report: StudentReport, student: Student, *, with_feedback: bool) -> str:
        """Write report.html and the student's feedback. Return the name of that in the zip."""
        report = without_staff_notes(report)
        if self._spec.visibility == "hidden":
            report = without_hidden_cases(report, self._spec)
        page = student_page(report)
        write_atomically(self._results.folder(student) / REPORT, with_link_to_class(page).encode())

        def page_of(shown: StudentReport) -> str:
            # Most students fail no hidden case alone, so their feedback is the same page.
            return page if shown == report else student_page(shown)

        return self._feedback.write(student, report, page_of) if with_feedback else ""

    def _write_results(self, report: StudentReport, student: Student) -> None:
        folder, spec, grade = self._results.folder(student), self._spec, report.grade
        if grade:
            save_scripts(grade, folder, hidden=True)
        if grade and grade.faults:
            tracebacks = "\n".join(function.fault_traceback for function in grade.faults)
            write_atomically(folder / FAULTS, tracebacks.encode(errors="backslashreplace"))
        else:
            (folder / FAULTS).unlink(missing_ok=True)
        results = msgspec.json.encode(results_json(report, spec))
        write_atomically(folder / RESULTS, msgspec.json.format(results, indent=1))
