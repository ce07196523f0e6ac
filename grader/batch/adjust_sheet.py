"""Read the rows of the --adjust sheet."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

from grader.assignment.schema import Late
from grader.batch.adjustments import Ruling
from grader.batch.lateness import in_policy_zone
from grader.batch.times import parse_time
from grader.errors import UserError
from grader.reports.names import key
from grader.reports.table import Line, Table, number, read_table

MOST_DAYS = 1000
# A deadline so long before everyone's is a slip in the year, which would cost the whole score.
MOST_DAYS_EARLY = 180
SYNONYMS = {"name": "student", "deadline": "due", "duedate": "due", "notes": "note"}


def read_rulings(path: Path, policy: Late | None) -> list[Ruling]:
    table = read_table(
        path, _is_header, "a sheet of adjustments, with a header such as student,points,due,note"
    )
    fields = list(map(_field, table.header))
    for index, (title, field) in enumerate(zip(table.header, fields, strict=True)):
        # Another column may hold remarks. But one with digits was perhaps meant to change points.
        has_digits = any(letter.isdigit() for x in table.lines for letter in x.cells[index])
        if fields.count(field) > 1 if field in READERS else has_digits:
            raise UserError(
                f'{path}: the column "{title.strip()}" is unknown or repeated. '
                f"Use each of these at most once: {', '.join(READERS)}."
            )
    return [_ruling(table, line, fields, policy) for line in table.lines]


def _is_header(row: list[str], _: list[str]) -> bool:
    fields = [field for field in map(_field, row) if field]
    return len(fields) > 1 and ("student" in fields or "id" in fields)


def _field(title: str) -> str:
    return SYNONYMS.get(key(title), key(title))


def _ruling(table: Table, line: Line, fields: list[str], policy: Late | None) -> Ruling:
    cells = zip(fields, (" ".join(cell.split()) for cell in line.cells), strict=True)
    try:
        values = {field: READERS[field](cell) for field, cell in cells if cell and field in READERS}
    except ValueError as error:
        raise table.error(line, str(error)) from None
    ruling = Ruling(line.number, **values)
    problems = {
        "the row names no student.": not (ruling.student or ruling.id),
        "the row changes nothing.": values.keys() <= {"student", "id", "note"},
        "the score is negative.": (ruling.score or 0) < 0,
        f"days must be from 0 to {MOST_DAYS}.": not 0 <= (ruling.days or 0) <= MOST_DAYS,
        "times have no effect, as the assignment has no late policy.": (
            policy is None and values.keys() & {"due", "days", "submitted"}
        ),
        f"the deadline is over {MOST_DAYS_EARLY} days before everyone's. Check its year.": (
            policy
            and ruling.due
            and policy.due - in_policy_zone(ruling.due, policy) > timedelta(MOST_DAYS_EARLY)
        ),
    }
    for problem, present in problems.items():
        if present:
            raise table.error(line, problem)
    return ruling


def _number(text: str) -> float:
    value = number(text)
    if value is None:
        raise ValueError(f'"{text}" is not a clear number. Write it like 2.5 or -10.')
    return value


READERS: dict[str, Callable[[str], Any]] = {
    "student": str,
    "id": str,
    "due": parse_time,
    "days": _number,
    "submitted": parse_time,
    "points": _number,
    "score": _number,
    "note": str,
}
