"""The --adjust sheet: read it, find whom each row means, and remember it for later runs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from grader.assignment.schema import Spec
from grader.batch.adjustments import Ruling
from grader.batch.folder import MEMORY
from grader.batch.times import parse_time
from grader.errors import UserError
from grader.intake.roster import Entry
from grader.reports.files import write_atomically
from grader.reports.names import id_key, key, name_keys
from grader.reports.table import Line, Table, number, read_table

MOST_DAYS = 1000
SYNONYMS = {"name": "student", "deadline": "due", "duedate": "due", "notes": "note"}
# One student's rows may not give any of these twice.
EXCLUSIVE = {"deadline": ("due", "days"), "submission time": ("submitted",), "score": ("score",)}


class Sheet(Struct, frozen=True):
    name: str
    assignment_title: str
    rulings: list[Ruling]


def rulings_for(
    entries: Sequence[Entry], spec: Spec, path: Path | None, out: Path
) -> tuple[dict[str, list[Ruling]], list[str]]:
    """Return the rulings by student's folder, and notices. Without a path, use the last sheet."""
    memory = out / MEMORY / "adjustments.json"
    sheet = _read(path, spec) if path else _recall(memory, spec)
    notices = []
    if sheet.rulings and not path:
        notices.append(f"The adjustments that an earlier run read from {sheet.name} still apply.")

    by_folder: dict[str, list[Ruling]] = defaultdict(list)
    find = _finder(entries)
    for ruling in sheet.rulings:
        where, who = f"{sheet.name}, line {ruling.line}", f"{ruling.student} {ruling.id}".strip()
        folders = find(ruling)
        if len(folders) > 1:
            choices = " or ".join(sorted(folders))
            raise UserError(f'{where}: "{who}" could be {choices}. Write one of those, or an id.')
        if folders:
            rulings = by_folder[folders.pop()]
            rulings.append(ruling)
            _refuse_contradiction(rulings, where, who)
        elif path and (ruling.points, ruling.score) != (None, None):
            raise UserError(f'{where}: no submission is from "{who}". Write it as in grades.csv.')
        else:
            # Someone with an extension may not have handed in yet.
            notices.append(f'{where}: no submission is from "{who}", so the row had no effect.')
    if path:
        write_atomically(memory, msgspec.json.encode(sheet))
    return by_folder, notices


def _recall(memory: Path, spec: Spec) -> Sheet:
    try:
        sheet = msgspec.json.decode(memory.read_bytes(), type=Sheet)
    except FileNotFoundError:
        return Sheet("", spec.title, [])
    except msgspec.DecodeError:
        raise UserError(f"{memory} is damaged. Give --adjust again.") from None
    if sheet.rulings and sheet.assignment_title != spec.title:
        raise UserError(
            f'This folder holds adjustments for "{sheet.assignment_title}". '
            "Give --adjust again, or choose another --out."
        )
    return sheet


def _read(path: Path, spec: Spec) -> Sheet:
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
    return Sheet(path.name, spec.title, [_ruling(table, x, fields, spec) for x in table.lines])


def _is_header(row: list[str], _: list[str]) -> bool:
    fields = [field for field in map(_field, row) if field]
    return len(fields) > 1 and ("student" in fields or "id" in fields)


def _field(title: str) -> str:
    return SYNONYMS.get(key(title), key(title))


def _ruling(table: Table, line: Line, fields: list[str], spec: Spec) -> Ruling:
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
            spec.late is None and values.keys() & {"due", "days", "submitted"}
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


def _finder(entries: Sequence[Entry]) -> Callable[[Ruling], set[str]]:
    """Make the function that gives the folders of everyone whom a row could mean."""
    exact, loose, ids = (defaultdict[str, set[str]](set) for _ in range(3))
    for entry in entries:
        for name in (entry.student, entry.folder):
            exact[name].add(entry.folder)
            for each in name_keys(name):
                loose[each].add(entry.folder)
        emails = [member.email for member in entry.members if len(entry.members) == 1]
        for identifier in filter(None, (entry.id, *emails)):
            ids[id_key(identifier)].add(entry.folder)

    def find(ruling: Ruling) -> set[str]:
        name = ruling.student
        named = (
            exact[name]
            or set().union(*(loose[each] for each in name_keys(name)))
            or ids[id_key(name)]
        )
        if not ruling.id:
            return set(named)
        numbered = ids[id_key(ruling.id)] or exact[ruling.id]
        # A name and an id that point to different students leave both in doubt.
        return named & numbered or (named | numbered if numbered else set())

    return find


def _refuse_contradiction(rulings: list[Ruling], where: str, who: str) -> None:
    for what, fields in EXCLUSIVE.items():
        if sum(getattr(ruling, field) is not None for ruling in rulings for field in fields) > 1:
            raise UserError(f'{where}: "{who}" has more than one {what}.')
