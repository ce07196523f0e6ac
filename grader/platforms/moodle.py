"""Moodle: its download and its offline grading worksheet.

Work is called NAME_NUMBER_assignsubmission_file, as a folder or as the start of a file's name.
The number is a participant's or a team's, and the two may well be equal.

The worksheet's titles are in the instructor's language, but its columns have one order:
identifier, name, identity fields, status, dates, team, marker, grade, maximum, workflow state,
whether the grade can be changed, and so on. Only those in this list that apply are there.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from grader.errors import UserError
from grader.platforms.gradebook import Gradebook, GradebookRow, Match
from grader.platforms.people import garbled, key, label, words
from grader.platforms.spreadsheet import Table, number
from grader.submission.student import DownloadEntry, Split, Student, Upload
from grader.submission.tree import Node

_NAME = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+_?(?P<original>.*)", re.S
)
_NOT_IN_FILE_NAMES = re.compile(r"""[\x00-\x1f&<>"`|':\\/]""")
_IDENTIFIER = re.compile(r"\s*[^\W\d]\D*(\d+)\s*")
_ADDRESS = re.compile(r"[^\s<>@]+@[^\s<>@]+")
# A time in any language has at least three numbers.
_TIME_OR_DASH = re.compile(r"'?-|(?=.{0,80}$)\D*\d+(\D+\d+){2,}\D*")
# An identifier, a status, a grade, its maximum and the time that it was last changed.
_FEWEST_COLUMNS = 5
# "No" in the languages that Moodle is used in. None of these means yes in another.
_NO = """
no non nein nee nej nei ne nie nem não nu ei ez na níl le nē tidak hindi không hayır xeyr yox
yo'q ýok hapana maya tsia kāo kāore нет не ні жоқ жок үгүй юк όχι ոչ არა לא لا خیر نه نہیں
नहीं नाही होइन না ਨਹੀਂ ના નહીં இல்லை కాదు లేదు వద్దు ಇಲ್ಲ അല്ല ഇല്ല නැත ไม่ ไม่ใช่ ບໍ່ ទេ မဟုတ်
አይ 否 不 不是 いいえ 아니오 아니요
"""  # noqa: RUF001
_NO_KEYS = frozenset(map(key, _NO.split()))


def split(children: list[Node]) -> Split:
    pieces, others = [], []
    for child in children:
        if found := _NAME.fullmatch(child.name):
            piece = DownloadEntry(
                found["name"].rstrip("_") or found["prefix"],
                found["id"] or "",
                platform="moodle",
                feedback_name=f"{found['prefix']}_assignsubmission_file_feedback.html",
                uploads=(Upload(found["original"] or child.name, child),),
            )
            pieces.append(piece)
        else:
            others.append(child)
    return pieces, others


@dataclass(frozen=True)
class Worksheet(Gradebook):
    platform = "moodle"
    takes_semicolons = True

    # Those that may name teams. Without English titles, only a team's name shows which does.
    team_columns: list[int] = field(default_factory=list)

    def _match_own(self, student: Student) -> list[Match]:
        author, rows = label(student.sent_as, student.id), self._by_own_id.with_id(student.id)
        if any(sorted(words(row.name)) == sorted(words(student.sent_as)) for row in rows):
            return [Match(author, rows)]
        if teams := self._teams.get(student.sent_as.strip()):
            members = [row for team in teams.values() for row in team]
            if len(teams) > 1:
                return [Match(author, set(members), in_group=True)]
            return [Match(row.name, {row}, in_group=True) for row in members]
        if not self.team_columns:
            return [Match(author, rows, by_id=bool(student.id))]
        # This may be the number of a team that the worksheet lacks.
        return [Match(author, {row for row in rows if _resembles(student, row)})]

    @cached_property
    def _teams(self) -> dict[str, dict[str, list[GradebookRow]]]:
        """By their name in a download, the teams that have it, each with its members."""
        teams: dict[str, dict[str, list[GradebookRow]]] = defaultdict(lambda: defaultdict(list))
        for row in self.rows:
            for team in {row.cells[index].strip() for index in self.team_columns} - {""}:
                for name in _in_downloads(team):
                    teams[name][team].append(row)
        return teams

    def _objection(self, score: float, max_score: float) -> str:
        return "Above the maximum, which Moodle would skip" if score > max_score else ""

    def _rows_to_import(self, grades: Mapping[GradebookRow, str]) -> list[GradebookRow]:
        """Moodle skips blank grades and those changed since the download, so all can go back."""
        return self.rows


def _in_downloads(team: str) -> set[str]:
    """Return the ways in which Moodle writes a team's name in a file's."""
    names = {
        _NOT_IN_FILE_NAMES.sub("", spelling.replace("_", " ")).strip()
        for spelling in (team, team.replace("&", "&amp;"))
    }
    return names.union({team}, *map(garbled, names))


def _resembles(student: Student, row: GradebookRow) -> bool:
    """Sites order and add to a name's parts, and blind marking puts "Participant" for it."""
    shared = set(words(row.name)) & set(words(student.sent_as))
    return (
        any(len(word) > 1 and not word.isdigit() for word in shared)
        or student.sent_as in garbled(row.name)
        or key(row.cells[0]) == key(student.sent_as + student.id)
    )


def is_header(row: list[str], next_row: list[str]) -> bool:
    if {"identifier", "grade"} <= set(map(key, row)):
        return True
    titles, cells = ([cell for cell in each if cell.strip()] for each in (row, next_row))
    if len(titles) < _FEWEST_COLUMNS or not cells:
        return False
    return bool(_IDENTIFIER.fullmatch(cells[0])) and not _IDENTIFIER.fullmatch(titles[0])


def read_gradebook(table: Table, asked: str | None, assignment_title: str) -> Gradebook:
    if not table.lines:
        raise UserError(f"{table.path} lists no students.")
    column = _grade_column(table, asked)
    maximum_column = table.column("Maximum grade") or column + 1
    if maximum_column == len(table.header) or table.column("Scale") == maximum_column:
        raise UserError(
            f"{table.path} gives no maximum grade. In Moodle, set the grade's type to Point."
        )
    maximum_text = table.lines[0].cells[maximum_column]
    id_column = table.column("Identifier") or 0
    layout = (
        _by_titles(table) if table.column("Identifier") is not None else _by_order(table, column)
    )

    rows = []
    for line in table.lines:
        cells = line.cells
        identifier = _IDENTIFIER.fullmatch(cells[id_column])
        if identifier is None:
            raise table.error(line, f'"{cells[id_column]}" is not like "Participant 123".')
        maximum = number(cells[maximum_column])
        if maximum is None or maximum != number(maximum_text):
            raise table.error(line, f'"{cells[maximum_column]}" is not the maximum in points.')
        is_locked = any(key(cells[index]) in _NO_KEYS for index in layout.changeable)
        row = GradebookRow(
            cells=cells,
            name=line.joined(layout.names) or cells[id_column].strip(),
            id=identifier[1],
            other_ids=[cells[index] for index in layout.other_ids],
            grade=cells[column].strip(),
            closed="Locked in Moodle" if is_locked else "",
        )
        rows.append(row)
    return Worksheet(
        table=table,
        rows=rows,
        column=column,
        maximum_text=maximum_text,
        kept_columns=_without_comments(table, maximum_column),
        name_columns=layout.names,
        team_columns=layout.teams,
    )


def _without_comments(table: Table, maximum: int) -> list[int]:
    """Moodle exports a comment without its links and formatting, and stores any that goes back.

    Comments follow the time of the last grade, which the import needs and which is never blank.
    """
    columns = range(len(table.header))
    if table.column("Identifier") is not None:
        return [index for index in columns if index != table.column("Feedback comments")]
    times = [
        index
        for index in columns[maximum + 1 :]
        if all(_TIME_OR_DASH.fullmatch(line.cells[index].strip()) for line in table.lines)
    ]
    return list(columns[: times[-1] + 1] if times else columns)


@dataclass(frozen=True)
class _Layout:
    """The columns that hold, or may hold, each of these."""

    names: list[int]
    other_ids: list[int]
    teams: list[int]
    changeable: list[int]


def _by_titles(table: Table) -> _Layout:
    return _Layout(
        names=table.columns("Full name"),
        other_ids=table.columns("ID number", "Username") + _addresses(table),
        teams=table.columns("Group"),
        changeable=table.columns("Grade can be changed"),
    )


def _by_order(table: Table, grade: int) -> _Layout:
    addresses = _addresses(table)
    between = [index for index in range(1, grade) if index not in addresses]
    # Under blind marking there are no names, and the second column is the status.
    has_names = len(between) > 1 and 2 * len(set(_filled(table, 1))) > len(table.lines)
    names, between = (between[:1], between[1:]) if has_names else ([], between)
    return _Layout(
        names=names,
        other_ids=[index for index in between[:-1] if _is_unique(table, index)] + addresses,
        # The status stands before the team, and only the marker after it.
        teams=between[1:][-2:],
        changeable=list(range(grade + 2, len(table.header)))[:2],
    )


def _grade_column(table: Table, asked: str | None) -> int:
    column = table.column(asked or "Grade")
    if column is not None:
        return column
    if asked:
        raise UserError(f'{table.path} has no column "{asked}". A worksheet needs no --column.')
    # The maximum is one number in every row, with grades before it and words after it.
    found = [
        index - 1
        for index in range(2, len(table.header))
        if _is_constant(table, index)
        and None not in map(number, _filled(table, index - 1))
        and not _is_constant(table, index + 1)
    ]
    if len(found) != 1:
        raise UserError(f"Cannot tell which column of {table.path} holds grades. Give --column.")
    return found[0]


def _filled(table: Table, column: int) -> list[str]:
    return [text for line in table.lines if (text := line.joined([column]))]


def _addresses(table: Table) -> list[int]:
    """Find the columns of e-mail addresses. A comment that holds one does not make it such."""
    columns = []
    for index in range(len(table.header)):
        addresses = [cell for cell in _filled(table, index) if _ADDRESS.fullmatch(cell)]
        if 2 * len(addresses) > len(_filled(table, index)):
            columns.append(index)
    return columns


def _is_unique(table: Table, column: int) -> bool:
    cells = _filled(table, column)
    return len(set(cells)) == len(cells)


def _is_constant(table: Table, column: int) -> bool:
    if column == len(table.header):
        return False
    values = {number(line.cells[column]) for line in table.lines}
    return len(values) == 1 and None not in values
