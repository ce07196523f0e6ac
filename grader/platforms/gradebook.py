"""Put scores into an LMS's gradebook, and list everyone whose cell did not get one.

Each LMS's module reads its own export into a subclass of ``Gradebook``.
"""

import csv
import io
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import ClassVar, Literal

from msgspec.structs import replace

from grader.errors import UserError
from grader.platforms.people import AnyStudent, Index, label, with_folders
from grader.platforms.spreadsheet import Table, as_text, number
from grader.reports.text import points
from grader.submission.student import Member, Student

SENT_NOTHING = "Sent nothing"
_NO_SCORE = "Have no score yet"
_MOST_WITHOUT_SCORE = 20


@dataclass(frozen=True, eq=False)
class GradebookRow:
    """One student's line in the gradebook."""

    cells: list[str]
    name: str
    # What this LMS knows the student by.
    id: str
    # Logins, student numbers and e-mail addresses, by which other platforms may know them.
    other_ids: list[str]
    # The grade that they have already.
    grade: str
    # Why the grade must stay as it is, as the heading of a list: "Excused".
    closed: str = ""


@dataclass(frozen=True)
class Match:
    """One author of a submission, and the rows that may be theirs."""

    author: str
    rows: set[GradebookRow]
    in_group: bool = False
    # The LMS's own id decided, so there is no other row that could be theirs.
    by_id: bool = False


# Matches, each with the position of its submission in the class.
Matches = list[tuple[int, Match]]
# Names, under the heading that says what happened to them.
Lists = dict[str, list[str]]
Scores = Sequence[tuple[Student, float | None]]


@dataclass(frozen=True)
class Filled:
    """The sheet to import, and what to say about it."""

    content: bytes
    summary: str
    warnings: list[str]
    sent_nothing: list[str]


@dataclass(frozen=True)
class Gradebook:
    platform: ClassVar[str]
    # Whether this LMS's download names students by the ids of its gradebook.
    download_has_our_ids: ClassVar[bool] = True
    # What its import reads.
    takes_semicolons: ClassVar[bool] = False
    quoting: ClassVar[Literal[0, 1]] = csv.QUOTE_MINIMAL

    table: Table
    rows: list[GradebookRow]
    # The column to fill in, and its maximum as it is written.
    column: int
    maximum_text: str
    # What goes into the sheet to import.
    kept_columns: list[int]
    name_columns: list[int]
    lines_under_header: list[list[str]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.table.header[self.column].strip()

    @property
    def maximum(self) -> float:
        maximum = number(self.maximum_text)
        if maximum is None:
            raise UserError(
                f'"{self.title}" in {self.table.path} has no clear maximum. '
                f"Give it its points in {self.platform.title()}, and export it again."
            )
        return maximum

    def check_maximum(self, ours: float, *, scale: bool) -> None:
        if math.isclose(self.maximum, ours):
            return
        mismatch = (
            f'"{self.title}" in {self.table.path} is out of {points(self.maximum)}, '
            f"and the assignment is out of {points(ours)}."
        )
        if self.maximum <= 0 or ours <= 0:
            raise UserError(f"{mismatch} Scores cannot be scaled to that.")
        if not scale:
            raise UserError(f"{mismatch} If the column is for this code alone, add --scale.")

    def named(self, students: Sequence[AnyStudent]) -> list[AnyStudent]:
        """Give the gradebook's name to each student who alone, and surely, has a row."""
        senders = [(at, match) for at, match in self._matches(students) if students[at].sent_as]
        named = list(students)
        for row, claims in _by_row(senders).items():
            position, match = claims[0]
            if not _doubt(claims) and not match.in_group:
                named[position] = replace(students[position], listed_as=_listed_as(row))
        return named

    def absent(self, students: Sequence[Student]) -> list[Student]:
        """Return a student for each row that none of these could have. They can be given scores."""
        claims = _by_row(self._matches(students))
        absent = [
            Student("", row.id, platform=self.platform, listed_as=_listed_as(row))
            for row in self.rows
            if row not in claims
        ]
        return with_folders(absent, taken=[student.folder for student in students])

    def fill(self, scores: Scores, max_score: float, *, overwrite: bool) -> Filled:
        lists: Lists = defaultdict(list)
        students = [student for student, _ in scores]
        matches = self._matches(students)
        for _, match in matches:
            if not match.rows:
                lists["Matched nobody in the gradebook"].append(match.author)
        unclaimed = self._explain_unclaimed(students, matches, lists)

        claims, grades = _by_row(matches), {}
        for row in self.rows:
            name = label(row.name, row.id)
            if row.closed:
                lists[f"{row.closed}, and left alone"].append(name)
            elif row not in claims:
                lists[unclaimed].append(name)
            elif doubt := _doubt(claims[row]):
                lists[f"Not filled in, as {doubt}"].append(name)
            elif (score := _claimed_score(claims[row], scores)) is None:
                lists[_NO_SCORE].append(name)
            elif grade := self._new_grade(row, score, max_score, overwrite, lists):
                grades[row] = grade

        summary = f'gradebook.csv: filled in "{self.title}" for {len(grades)} of {len(self.rows)}.'
        if unchanged := sum(number(grade) == number(row.grade) for row, grade in grades.items()):
            summary += f" Of those, {unchanged} had that grade already."
        sent_nothing = lists.pop(SENT_NOTHING, [])
        warnings = [_listing(heading, names) for heading, names in lists.items()]
        return Filled(self._sheet(grades), summary, warnings, sent_nothing)

    # What an LMS's subclass may do in its own way.

    def _match_own(self, student: Student) -> list[Match]:
        """Match a submission from this LMS's own download."""
        rows = self._by_own_id.with_id(student.id)
        return [Match(label(student.sent_as, student.id), rows, by_id=bool(student.id))]

    def _explain_unclaimed(
        self, students: Sequence[Student], matches: Matches, lists: Lists
    ) -> str:
        """Return the heading for the rows that no submission matched."""
        # Work that an id could not place is from somebody who is not in this sheet at all.
        lost = [match for _, match in matches if not match.rows and not match.by_id]
        return (
            "No work was matched to these, though it may be listed above" if lost else SENT_NOTHING
        )

    def _objection(self, score: float, max_score: float) -> str:
        """Return why the LMS would not take this score, as the heading of a list."""
        return ""

    def _rows_to_import(self, grades: Mapping[GradebookRow, str]) -> list[GradebookRow]:
        """Sent back as it was exported, any other row would undo a change made since."""
        return [row for row, grade in grades.items() if number(grade) != number(row.grade)]

    # Matching.

    @cached_property
    def _by_own_id(self) -> Index[GradebookRow]:
        return Index((row, [], [row.id]) for row in self.rows)

    @cached_property
    def _index(self) -> Index[GradebookRow]:
        return Index((row, [row.name], row.other_ids) for row in self.rows)

    def _matches(self, students: Sequence[Student]) -> Matches:
        members = (member for student in students for member in student.members)
        shares_ids = any(self._index.with_id(member.id) for member in members)
        return [
            (position, match)
            for position, student in enumerate(students)
            for match in self._match(student, shares_ids)
        ]

    def _match(self, student: Student, shares_ids: bool) -> list[Match]:
        if student.platform == self.platform:
            if student.sent_nothing:
                return [Match(student.name, self._by_own_id.with_id(student.id), by_id=True)]
            if self.download_has_our_ids:
                return self._match_own(student)
        if student.members:
            return [self._match_member(each, student, shares_ids) for each in student.members]
        return [self._match_name(student)]

    def _match_member(self, member: Member, student: Student, shares_ids: bool) -> Match:
        """``shares_ids`` says that the download's ids are of a kind that the gradebook has too."""
        rows = self._index.with_id(member.id) | self._index.with_id(member.email)
        if not rows:
            rows = self._index.with_name(member.name)
            if member.id and shares_ids:
                # A row with this name and another id is a namesake's.
                rows = {row for row in rows if not any(map(str.strip, row.other_ids))}
        return Match(label(member.name, member.id), rows, in_group=len(student.members) > 1)

    def _match_name(self, student: Student) -> Match:
        """Match work that has only a name, or an id that means nothing on another platform."""
        name = student.sent_as or student.name
        # In a plain folder, what stands for the name may be a login or a number.
        rows = set() if student.id else self._with_any_id(name)
        return Match(label(name, student.id), rows or self._index.with_name(name))

    def _with_any_id(self, identifier: str) -> set[GradebookRow]:
        return self._index.with_id(identifier)

    # Writing.

    def _new_grade(
        self, row: GradebookRow, score: float, max_score: float, overwrite: bool, lists: Lists
    ) -> str:
        """Return the text for a row's cell, or nothing if the cell must stay as it is."""
        name, old = label(row.name, row.id), row.grade
        scaled = score * self.maximum / max_score if max_score else score
        rounded = Decimal(f"{scaled:.6f}").quantize(Decimal("0.01"), ROUND_HALF_UP)
        new = str(rounded).replace(".", self._decimal_mark)
        if objection := self._objection(score, max_score):
            lists[objection].append(f"{name}: {new}")
            return ""
        if not old or number(old) == number(new):
            return new
        if overwrite:
            lists["Overwritten"].append(f"{name}: {old} is now {new}")
            return new
        lists["Already graded, and kept without --overwrite"].append(f"{name}: {old}, not {new}")
        return ""

    @property
    def _separator(self) -> str:
        return ";" if self.takes_semicolons and self.table.delimiter == ";" else ","

    @cached_property
    def _decimal_mark(self) -> str:
        for text in (self.maximum_text, *(row.grade for row in self.rows)):
            if found := re.search(r"([.,])\d+\s*$", text):
                return found[1]
        return "," if self._separator == ";" else "."

    def _sheet(self, grades: Mapping[GradebookRow, str]) -> bytes:
        lines = [self.table.header, *self.lines_under_header]
        for row in self._rows_to_import(grades):
            cells = list(row.cells)
            cells[self.column] = grades.get(row, cells[self.column])
            for index in self.name_columns:
                cells[index] = as_text(cells[index])
            lines.append(cells)
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self._separator, quoting=self.quoting)
        writer.writerows([cells[index] for index in self.kept_columns] for cells in lines)
        return text.getvalue().encode("utf-8-sig" if self.table.has_bom else "utf-8")


def choose_column(
    table: Table, names: Mapping[int, str], asked: str | None, assignment_title: str
) -> int:
    """Choose among the columns of grades. ``names`` has their titles less the LMS's additions."""
    if not names:
        raise UserError(f"{table.path} has no assignment. Create it in the LMS and export again.")
    titles = {index: table.header[index].strip() for index in names}
    wanted = asked or assignment_title
    found = [index for index in names if titles[index] == wanted]
    if not found:
        found = [i for i in names if _words(wanted) in (_words(titles[i]), _words(names[i]))]
    if not found and asked is None:
        found = list(names)
    if len(found) == 1:
        return found[0]
    problem = "has several columns that could be meant" if found else f'has no column "{asked}"'
    choices = ", ".join(f'"{titles[index]}"' for index in found or names)
    raise UserError(f"{table.path} {problem}. Give --column with one of: {choices}.")


def _words(title: str) -> list[str]:
    """Punctuation counts here, since "HW 1.1" is not "HW 11"."""
    return title.casefold().split()


def _by_row(matches: Matches) -> dict[GradebookRow, Matches]:
    claims = defaultdict(list)
    for position, match in matches:
        for row in match.rows:
            claims[row].append((position, match))
    return dict(claims)


def _claimed_score(claims: Matches, scores: Scores) -> float | None:
    ((position, _),) = claims
    _, score = scores[position]
    return score


def _doubt(claims: Matches) -> str:
    if len(claims) > 1:
        return "several submissions match"
    _, match = claims[0]
    return f"any could be {match.author}" if len(match.rows) > 1 else ""


def _listed_as(row: GradebookRow) -> Member:
    email = next((other.strip() for other in row.other_ids if "@" in other), "")
    return Member(row.name, row.id, email)


def _listing(heading: str, names: Sequence[str]) -> str:
    # Until questions are marked that is the whole class, and grades.csv has the names.
    if heading == _NO_SCORE and len(names) > _MOST_WITHOUT_SCORE:
        return f"{heading}: {len(names)}."
    return f"{heading} ({len(names)}): {'; '.join(names)}"
