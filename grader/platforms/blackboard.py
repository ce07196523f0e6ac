"""Blackboard: its download, and the grades that "Work Offline" exports.

A file is called ASSIGNMENT_USERNAME_attempt_TIME_ORIGINAL, and each attempt has a receipt.
"""

import csv
import re
from contextlib import suppress
from datetime import datetime
from itertools import takewhile

from grader.errors import UserError
from grader.platforms.gradebook import Gradebook, GradebookRow, choose_column
from grader.platforms.people import key
from grader.platforms.spreadsheet import Table
from grader.submission import limits
from grader.submission.limits import Refusal
from grader.submission.student import DownloadEntry, Member, Split, Upload
from grader.submission.tree import Node

# Any word may stand for "attempt", which is translated.
_NAME = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<original>.+))", re.S
)
_RECEIPT = re.compile(r"[^:\n]+: *(?P<name>.+) \((?P<username>[^()\n]+)\)")
# "HW 1 [Total Pts: 100 Score] |1344236". A calculated column has "up to 100" there.
_COLUMN = re.compile(r"(?P<name>.*?)\s*(?:\[(?P<points>[^\[\]]*)\])?\s*\|\d+\s*", re.S)
_POINTS = re.compile(r"Total Pts: *(?P<maximum>[\d.,]+) *(?P<display>.*)", re.I)
# With a number after them in brackets, these mean that an earlier attempt has a grade.
_NO_GRADE = ("needsgrading", "needsmarking", "inprogress")


def split(children: list[Node]) -> Split:
    matches = [(child, _NAME.fullmatch(child.name)) for child in children]
    named = [(child, found) for child, found in matches if found]
    if not any("_attempt_" in found[0] or not found["original"] for _, found in named):
        return [], children
    # Both the assignment's title and a username may hold underscores.
    columns = zip(*(found["owner"].split("_")[:-1] for _, found in named), strict=False)
    title = "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))
    people = {
        found["owner"]: person
        for child, found in named
        if not found["original"] and (person := _person(child, found["owner"]))
    }
    pieces = []
    for child, found in named:
        username = found["owner"].removeprefix(f"{title}_")
        name, username = people.get(found["owner"], (username, username))
        uploads = (Upload(found["original"], child),) if found["original"] else ()
        time = _time(found["time"])
        piece = DownloadEntry(
            name,
            username,
            platform="blackboard",
            members=(Member(name, username),),
            submitted_at=time,
            uploads=uploads,
        )
        pieces.append(piece)
    return pieces, [child for child, found in matches if not found]


def _person(receipt: Node, owner: str) -> tuple[str, str] | None:
    """Read the receipt's first line, "Name: Ada Byron (abyron)"."""
    if receipt.kind == "file":
        with suppress(Refusal):
            found = _RECEIPT.match(receipt.read(limits.SOURCE_BYTES)[:500].decode(errors="replace"))
            if found and owner.endswith(f"_{found['username']}"):
                return found["name"].strip(), found["username"]
    return None


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return None


class GradeCenter(Gradebook):
    platform = "blackboard"
    quoting = csv.QUOTE_ALL


def is_header(row: list[str], next_row: list[str]) -> bool:
    return any(map(_COLUMN.fullmatch, row)) and sum(bool(title.strip()) for title in row) > 1


def read_gradebook(table: Table, asked: str | None, assignment_title: str) -> Gradebook:
    username = table.column("Username")
    if username is None:
        raise UserError(
            f'{table.path} has no column "Username". Download it with Blackboard set to English.'
        )
    titles = {
        index: found
        for index, title in enumerate(table.header)
        if (found := _COLUMN.fullmatch(title)) and "up to" not in (found["points"] or "")
    }
    names = {index: found["name"] for index, found in titles.items()}
    column = choose_column(table, names, asked, assignment_title)
    points = _POINTS.fullmatch(titles[column]["points"] or "")
    if points and key(points["display"]) not in ("", "score", "points"):
        raise UserError(
            f'"{names[column]}" in {table.path} shows {points["display"]}, and we write points. '
            "Set its primary display to Score, and download it again."
        )

    name_columns = table.columns("Last Name", "First Name")
    id_columns = [username, *table.columns("Student ID")]
    rows = []
    for line in table.lines:
        cells, grade = line.cells, line.cells[column].strip()
        if login := cells[username].strip():
            row = GradebookRow(
                cells=cells,
                name=line.joined(name_columns) or login,
                id=login,
                other_ids=[cells[index] for index in id_columns],
                grade="" if key(grade) in _NO_GRADE else grade,
                closed="Exempt" if key(grade) == "exempt" else "",
            )
            rows.append(row)
    return GradeCenter(
        table=table,
        rows=rows,
        column=column,
        maximum_text=points["maximum"] if points else "",
        kept_columns=[*name_columns, username, column],
        name_columns=name_columns,
    )
