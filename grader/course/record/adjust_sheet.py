"""The --adjust sheet: read rulings and marks from one, and write them all as one."""

import os
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record.folder import digest
from grader.course.record.rulings import COMMON_COLUMNS, NEVER, TIME_COLUMNS
from grader.errors import UserError
from grader.judge.grade import total
from grader.judge.score import Ruling, column_of, in_policy_zone, maxima, rubric_of
from grader.platforms.people import key
from grader.platforms.spreadsheet import (
    SheetCell,
    Table,
    csv_bytes,
    number,
    parse_time,
    read_table,
    required_number,
    unguarded,
)
from grader.reports.text import points, printable

MOST_DAYS = 1000
# A time this far from the deadline is a slip in the year, which could cost the whole score.
MOST_DAYS_AWAY = 180

WHO = ("student", "id")
# What a sheet of saved marks adds, so that they reach another folder as they were.
ORIGIN = ("rubric_items", "marked_by", "marked_at", "marked_work", "from_sheet", "ruling_key")
SYNONYMS = {"name": "student", "deadline": "due", "duedate": "due", "notes": "note"}
WITHDRAW, ACCEPT = "none", "right"
# Stands before a key, so that a spreadsheet does not read it as a number.
_KEY_MARK = "#"


class SheetRow(Struct, frozen=True):
    """The rulings in one row. If it names nobody, they are for a rubric's item or a group."""

    student: str
    id: str
    rulings: list[Ruling]
    # The sheet's name and the line's number.
    where: str = ""

    @property
    def who(self) -> str:
        return f"{self.student} {self.id}".strip()

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.where}: {problem}")


class Sheet(NamedTuple):
    name: str
    # A digest of where the file lies, by which a later version of it is recognised.
    place: str
    rows: list[SheetRow]
    # It is a marks.csv that the grader wrote, and not a sheet that somebody typed.
    is_saved: bool


class UnlikelyTime(ValueError):
    """The time can be read, but is probably not the one that was meant."""


def read_sheet(path: Path, spec: Spec, out: Path) -> Sheet:
    table = read_table(
        path, _is_header, "a sheet of adjustments, with a header such as student,points,due,note"
    )
    known = [*WHO, *COMMON_COLUMNS, *map(column_of, maxima(spec)), "note", *ORIGIN]
    columns = [_column(title, known) for title in table.header]
    _check_columns(table, columns, known)
    name, rows = printable(path.name), []
    for line in table.lines:
        texts = dict(zip(columns, map(unguarded, line.cells), strict=True))
        try:
            rows.append(replace(_row(texts, spec), where=f"{name}, line {line.number}"))
        except ValueError as error:
            raise table.error(line, str(error)) from None
    rows = [row for row in rows if row.rulings]
    return Sheet(name, _place_of(path, out), rows, is_saved="marked_at" in columns)


def _check_columns(table: Table, columns: Sequence[str], known: Sequence[str]) -> None:
    if {"status", "max_score"} <= set(table.header):
        raise UserError(
            f"{table.path} is a copy of grades.csv, and would fix every score in it. "
            "Keep only the columns student and id, and those that you changed."
        )
    for index, (title, column) in enumerate(zip(table.header, columns, strict=True)):
        is_repeated = column and columns.count(column) > 1
        # An unknown column may hold remarks. One with digits was perhaps meant to change points.
        cells = (line.cells[index] for line in table.lines)
        is_misspelt = not column and any(letter.isdigit() for cell in cells for letter in cell)
        if is_repeated or is_misspelt:
            choices = ", ".join(name for name in known if name not in ORIGIN)
            raise UserError(
                f'{table.path}: the column "{title.strip()}" is unknown or repeated. '
                f"Use each of these at most once: {choices}."
            )


def read_cell(column: str, text: str, spec: Spec, *, sure: bool = False) -> Ruling:
    """Read what was typed under one column. Raise ValueError, saying why, if it is not right.

    Unless the marker is ``sure``, an unlikely time is not right.
    """
    text = text.strip()
    if text.casefold() == WITHDRAW:
        return Ruling(column)
    if column in TIME_COLUMNS:
        return _time(column, " ".join(text.split()), spec, sure=sure)
    if column == "file":
        return Ruling(column, file=text)
    if column == "removed":
        if text.casefold() != "yes":
            raise ValueError(f'under "removed", write yes or {WITHDRAW}.')
        return Ruling(column, number=1)
    ruling = Ruling(column, number=required_number(text))
    if column != "points":
        check_points(column, ruling.number or 0, spec)
    return ruling


def check_points(column: str, given: float, spec: Spec) -> None:
    """Raise ValueError unless a score is at least 0, and a part's points are within its own."""
    if not given >= 0:
        raise ValueError(f"{points(given)} for {column} is negative.")
    for name, most in maxima(spec).items():
        if column == column_of(name) and total([given]) > most:
            raise ValueError(f"{points(given)} is above the maximum of {name}, {points(most)}.")


def sheet_bytes(rows: Sequence[SheetRow], spec: Spec) -> bytes:
    """Write a sheet that ``read_sheet`` reads, with a line for each entry and its source."""
    wanted = {ruling.column for row in rows for ruling in row.rulings}
    wanted.update(map(column_of, spec.questions))
    in_order = [*map(column_of, maxima(spec)), *COMMON_COLUMNS]
    columns = [column for column in in_order if column in wanted]
    lines = (_line(row, ruling, columns, spec) for row in rows for ruling in row.rulings)
    return csv_bytes([*WHO, *columns, "note", *ORIGIN], filter(None, lines), _unmistakable)


def _line(row: SheetRow, ruling: Ruling, columns: Sequence[str], spec: Spec) -> list[SheetCell]:
    """Return no cells if the assignment has lost the ruling's column, or one of its items."""
    rubric = rubric_of(ruling.column, spec)
    if ruling.column not in columns or (row.who and not ruling.fits(rubric)):
        return []
    items = {item: rubric.get(item, 0) for item in ruling.items}
    cell = _cell(ruling, items if row.who else {})
    ruling_key = ruling.key or ruling.behaviour
    return [
        *(row.student, row.id),
        *(cell if column == ruling.column else None for column in columns),
        ruling.note,
        "\n".join(f"{item}: {_unmistakable(worth)}" for item, worth in items.items()),
        *(ruling.by, (ruling.at or NEVER).isoformat(), ruling.work, ruling.sheet),
        ruling_key and _KEY_MARK + ruling_key,
    ]


def value_text(ruling: Ruling) -> str:
    """Return a ruling's value for a message."""
    if ruling.time or ruling.file or ruling.accepts or ruling.column == "removed":
        return str(_cell(ruling, {}))
    extra = [] if ruling.number is None else [points(ruling.number)]
    return " + ".join([*ruling.items, *extra]) or WITHDRAW


def _cell(ruling: Ruling, items: Mapping[str, float]) -> SheetCell:
    if ruling.time:
        return ruling.time.isoformat(" ")
    if ruling.file or ruling.accepts:
        return ruling.file or ACCEPT
    if ruling.number is None and not items:
        return WITHDRAW
    if ruling.column == "removed":
        return "yes"
    return total([ruling.number or 0, *items.values()])


def _unmistakable(value: float) -> str:
    """Write 2.125 as 2.1250, so that its point cannot be taken for a mark between thousands."""
    text = points(value)
    return text if number(text) is not None else f"{text}0"


def _is_header(row: list[str], _: list[str]) -> bool:
    titles = [title for title in row if key(title)]
    return len(titles) > 1 and any(_column(title, WHO) for title in titles)


def _column(title: str, known: Sequence[str]) -> str:
    """Return which of the known columns this is, or "". Case counts only if two are alike."""
    if title.strip() in known:
        return title.strip()
    wanted = SYNONYMS.get(key(title), key(title))
    found = [column for column in known if key(column) == wanted]
    return found[0] if len(found) == 1 else ""


def _row(cells: Mapping[str, str], spec: Spec) -> SheetRow:
    student, identifier = (" ".join(cells.get(column, "").split()) for column in WHO)
    decided, items = _decided(cells, spec)
    ruling_key = cells.get("ruling_key", "").removeprefix(_KEY_MARK)
    at = _moment(cells.get("marked_at", ""))
    rulings = []
    for column, text in decided.items():
        if not (student or identifier):
            ruling = _for_many(column, text, items, ruling_key, spec)
        elif items:
            ruling = _mark(column, text, items, spec)
        else:
            ruling = read_cell(column, text, spec, sure=at is not None)
        ruling = replace(
            ruling,
            key=ruling_key if column == "points" else "",
            note=cells.get("note", ""),
            by=cells.get("marked_by", ""),
            at=at,
            work=cells.get("marked_work", ""),
            sheet=cells.get("from_sheet", ""),
        )
        rulings.append(ruling)
    return SheetRow(student, identifier, rulings)


def _decided(cells: Mapping[str, str], spec: Spec) -> tuple[dict[str, str], dict[str, float]]:
    """Return the cells of a row that decide something, and the points of its rubric items."""
    others = ("", *WHO, "note", *ORIGIN)
    decided = {column: text for column, text in cells.items() if text and column not in others}
    if cells.get("note") and not decided:
        raise ValueError("the row changes nothing.")
    items = _items(cells.get("rubric_items", ""))
    marks_one_question = any(list(decided) == [column_of(name)] for name in spec.questions)
    if items and not marks_one_question:
        raise ValueError("a row with rubric_items must mark one question, and nothing else.")
    return decided, items


def _for_many(
    column: str, text: str, items: Mapping[str, float], behaviour: str, spec: Spec
) -> Ruling:
    """Read an edit to a rubric's item, or a group's decision."""
    if len(items) == 1:
        ((item, worth),) = items.items()
        return Ruling(column, None if text == WITHDRAW else worth, items=(item,))
    if not behaviour or column not in map(column_of, spec.functions):
        raise ValueError("the row names no student.")
    ruling = Ruling(column, accepts=True) if text == ACCEPT else read_cell(column, text, spec)
    return replace(ruling, behaviour=behaviour)


def _mark(column: str, text: str, items: Mapping[str, float], spec: Spec) -> Ruling:
    """Read a mark with items. The cell has its total, and the ruling keeps what is beyond them."""
    extra = total([required_number(text), *(-worth for worth in items.values())])
    if extra:
        check_points(column, required_number(text), spec)
    return Ruling(column, extra or None, items=tuple(items))


def _items(text: str) -> dict[str, float]:
    lines = (line.rpartition(":") for line in text.splitlines() if line.strip())
    return {item.strip(): required_number(worth) for item, _, worth in lines}


def _moment(text: str) -> datetime | None:
    if not text:
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = parse_time(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)


def _time(column: str, text: str, spec: Spec, *, sure: bool) -> Ruling:
    policy = spec.late
    if policy is None:
        raise ValueError("times have no effect, as the assignment has no late policy.")
    if column == "days":
        days = required_number(text)
        if not 0 <= days <= MOST_DAYS:
            raise ValueError(f"days must be from 0 to {MOST_DAYS}.")
        return Ruling(column, number=days)
    time = parse_time(text)
    days_after = (in_policy_zone(time, policy) - policy.due) / timedelta(1)
    if column == "due" and days_after < -MOST_DAYS_AWAY and not sure:
        raise UnlikelyTime(
            f"the deadline is over {MOST_DAYS_AWAY} days before everyone's. Check its year."
        )
    if column == "submitted" and abs(days_after) > MOST_DAYS_AWAY and not sure:
        raise UnlikelyTime(
            f"the time is over {MOST_DAYS_AWAY} days from the deadline. Check its year."
        )
    return Ruling(column, time=time)


def _place_of(path: Path, out: Path) -> str:
    """Return a digest of where a file lies, which stays if it moves with the results folder."""
    path, out = path.resolve(), out.resolve()
    return digest(os.fsencode(os.path.relpath(path, out) if path.drive == out.drive else path))
