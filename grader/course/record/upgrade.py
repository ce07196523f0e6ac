"""Open the results folders of earlier releases.

Release 0.1.0 kept no list of students and none of their code, so what it knew of each student is
gathered from the files that it wrote. Format 1 of rulings.json kept only the rulings that counted.
"""

import csv
import re
import zlib
from contextlib import suppress
from datetime import datetime
from zipfile import BadZipFile, ZipFile

from msgspec import Struct
from msgspec.structs import replace

from grader.course.record.folder import (
    EARLIER,
    LOG,
    SCORES,
    STORED,
    Damaged,
    LastScore,
    ResultsFolder,
    read,
    write,
)
from grader.course.record.rulings import GivenSheet, with_keys
from grader.errors import UserError
from grader.judge.score import Ruling
from grader.platforms.spreadsheet import unguarded
from grader.submission.student import Student

_SUBMITTED = re.compile(r"Submitted (\S+ \S+ \S+), due ")


class _AdjustmentRow(Struct):
    student: str = ""
    id: str = ""
    due: datetime | None = None
    days: float | None = None
    submitted: datetime | None = None
    points: float | None = None
    score: float | None = None
    note: str = ""


class _Adjustments(Struct):
    """The adjustments.json of release 0.1.0."""

    name: str
    rulings: list[_AdjustmentRow]


class _ReportedTest(Struct):
    name: str
    output: str


class _Report(Struct):
    tests: list[_ReportedTest]


class _RuledRow(Struct):
    student: str
    id: str
    rulings: list[Ruling]


class _Rulings(Struct):
    """Format 1 of rulings.json."""

    students: dict[str, list[Ruling]] = {}
    waiting: list[_RuledRow] = []
    items: list[Ruling] = []
    sheets: dict[str, list[_RuledRow]] = {}


def rulings_as_entries(results: ResultsFolder) -> tuple[list[Ruling], dict[str, GivenSheet]]:
    """Return format 1's rulings and sheets as a log has them. Every copy gives the same."""
    old = results.read_twin(LOG, _Rulings)
    if old is None:
        raise Damaged(f"{results.memory / LOG} is gone.")
    entries = [replace(r, student=folder) for folder, own in old.students.items() for r in own]
    given = {name: GivenSheet(name, [], _named(rows)) for name, rows in old.sheets.items()}
    return [*old.items, *with_keys(entries), *_named(old.waiting)], given


def _named(rows: list[_RuledRow]) -> list[Ruling]:
    return list(
        with_keys(replace(r, person=(row.student, row.id)) for row in rows for r in row.rulings)
    )


def is_old(results: ResultsFolder) -> bool:
    return (results.memory / "written").exists()


def old_students(results: ResultsFolder) -> list[Student]:
    """Return the students of the last run, but for any whose grade cannot be read."""
    names = _feedback_names(results)
    students = (_student(line, names, results) for line in _old_grades(results))
    return [student for student in students if results.stored(student)]


def old_rulings(results: ResultsFolder, *, unless_damaged: bool) -> list[Ruling]:
    """Return those of the last --adjust sheet."""
    path = results.memory / "adjustments.json"
    sheet = read(path, _Adjustments)
    if sheet is None and path.exists() and unless_damaged:
        raise UserError(f"{path} is damaged. Give --adjust again.")
    if sheet is None:
        return []
    return _named([_RuledRow(r.student, r.id, _rulings(r, sheet.name)) for r in sheet.rulings])


def finish(results: ResultsFolder) -> None:
    """Store what remains of the old files in today's form, once the class and rulings are saved."""
    before = read(results.memory / SCORES, dict[str, LastScore]) or {}
    last_scores = {}
    for line in _old_grades(results):
        student = Student(line["student"], folder=line["folder"])
        if standing := before.get(f"id/{line['id']}") or before.get(student.folder):
            last_scores[student.folder] = standing
        stored, folder = results.stored(student), results.folder(student)
        if stored and not stored.grade:
            write(folder / STORED, replace(stored, status=line["status"], reason=line["note"]))
        if (folder / "report.html").is_file():
            # It holds the only copy of the student's code.
            (folder / EARLIER).mkdir(exist_ok=True)
            (folder / "report.html").replace(folder / EARLIER / "report.html")
    write(results.memory / SCORES, last_scores)
    (results.memory / "written").unlink()
    (results.memory / "adjustments.json").unlink(missing_ok=True)


def _old_grades(results: ResultsFolder) -> list[dict[str, str]]:
    """Read the grader's own copy of grades.csv or, if that is damaged, the instructor's."""
    columns = ("student", "id", "status", "folder", "note")
    for folder in (results.memory, results.out):
        with (
            suppress(OSError, UnicodeError, csv.Error, KeyError),
            (folder / "grades.csv").open(encoding="utf-8-sig", newline="") as sheet,
        ):
            lines = csv.DictReader(sheet, restval="")
            if found := [{name: unguarded(line[name]) for name in columns} for line in lines]:
                return [line for line in found if re.fullmatch(r"[^./\\][^/\\]*", line["folder"])]
    return []


def _student(
    line: dict[str, str], feedback_names: dict[int, str], results: ResultsFolder
) -> Student:
    student = Student(line["student"], line["id"], line["folder"])
    name = ""
    with suppress(OSError):
        report = (results.folder(student) / "report.html").read_bytes()
        name = feedback_names.get(zlib.crc32(report), "")
    # Only these two platforms gave feedback a name of their own.
    if "_assignsubmission_" in name:
        student = replace(student, platform="moodle", feedback_name=name)
    elif name not in ("", f"{student.folder}.html"):
        file_id = re.search(r"_(\d+)_feedback\.html$", name)
        student = replace(
            student,
            platform="canvas",
            feedback_name=name,
            marks_late_work=True,
            attempt=int(file_id[1]) if file_id else 0,
        )
    is_marked_late = "Marked late by the LMS" in line["note"]
    return replace(student, submitted_at=_late_time(student, results), marked_late=is_marked_late)


def _late_time(student: Student, results: ResultsFolder) -> datetime | None:
    """Only late work has its time on record, in the reason for its penalty."""
    report = read(results.folder(student) / "results.json", _Report)
    for entry in report.tests if report else []:
        if entry.name == "Adjustment" and (found := _SUBMITTED.match(entry.output)):
            return datetime.strptime(found[1], "%Y-%m-%d %H:%M:%S %z")
    return None


def _feedback_names(results: ResultsFolder) -> dict[int, str]:
    """Return the names in feedback.zip by the checksum of each report."""
    try:
        with ZipFile(results.out / "feedback.zip") as archive:
            return {member.CRC: member.filename for member in archive.infolist()}
    except (OSError, BadZipFile):
        return {}


def _rulings(row: _AdjustmentRow, sheet: str) -> list[Ruling]:
    numbers = {"days": row.days, "points": row.points, "score": row.score}
    times = {"due": row.due, "submitted": row.submitted}
    rulings = [
        *(Ruling(column, time=time, note=row.note, sheet=sheet) for column, time in times.items()),
        *(Ruling(column, number, note=row.note, sheet=sheet) for column, number in numbers.items()),
    ]
    return [ruling for ruling in rulings if not ruling.is_empty]
