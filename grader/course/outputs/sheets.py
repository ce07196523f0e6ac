"""The class's spreadsheets: grades.csv, the gradebook, and how any of them is replaced."""

from collections.abc import Iterable
from itertools import count

from msgspec import Struct

from grader.assignment.spec import Spec
from grader.atomic import write_atomically
from grader.course.outputs.student_row import StudentRow
from grader.course.record.folder import GRADEBOOK, Course, ResultsFolder
from grader.errors import UserError
from grader.judge.score import column_of, max_score_of, maxima
from grader.platforms.download import read_gradebook
from grader.platforms.gradebook import Gradebook
from grader.platforms.spreadsheet import csv_bytes


class Notices(Struct):
    """What to tell the instructor, in the terminal and in the class report."""

    news: list[str] = []
    warnings: list[str] = []
    sent_nothing: list[str] = []


def grades_csv(rows: Iterable[StudentRow], spec: Spec) -> bytes:
    most = maxima(spec)
    max_score = max_score_of(spec)
    return csv_bytes(
        ["student", "id", "status", "score", "max_score", *map(column_of, most), "folder", "note"],
        (
            [
                *(row.student, row.id, row.status, row.score, max_score),
                *map(row.parts.get, most),
                *(row.folder, row.note),
            ]
            for row in rows
        ),
    )


def replace_sheet(results: ResultsFolder, name: str, content: bytes) -> list[str]:
    """Write a spreadsheet. If somebody edited the last one, move that aside and say so."""
    path, as_written = results.out / name, results.memory / name
    warnings = []
    ours = [content, as_written.read_bytes()] if as_written.exists() else [content]
    if path.exists() and path.read_bytes() not in ours:
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        kept = path.rename(next(free for free in names if not free.exists()))
        warnings.append(f"Your edited {name} is now {kept.name}. Only --adjust changes a score.")
    write_atomically(path, content)
    write_atomically(as_written, content)
    return warnings


def kept_gradebook(results: ResultsFolder, course: Course, notices: Notices) -> Gradebook | None:
    """Read the folder's copy of the last --gradebook, unless it no longer fits the assignment."""
    choice = course.gradebook
    if choice is None:
        return None
    try:
        gradebook = read_gradebook(results.memory / choice.copy, choice.column, course.spec.title)
        gradebook.check_maximum(max_score_of(course.spec), scale=choice.scale)
    except UserError as error:
        notices.warnings.append(f"The copy of {choice.name} is of no more use. {error}")
        return None
    notices.news.append(
        f"{GRADEBOOK} follows {choice.name} as it was on {choice.given_on}. If grades have been "
        "entered in the LMS since, export it again and give it to --gradebook."
    )
    return gradebook
