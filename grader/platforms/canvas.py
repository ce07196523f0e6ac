"""Canvas: its download and its gradebook.

A file is called NAME[_LATE]_USER_FILE_ORIGINAL, or [LATE_]anon_ID_FILE_ORIGINAL, or in a quiz's
download NAMEUSER_question_QUESTION_FILE_ORIGINAL.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from grader.errors import UserError
from grader.platforms.gradebook import Gradebook, GradebookRow, Lists, Match, Matches, choose_column
from grader.platforms.people import id_key, key, same_letters
from grader.platforms.spreadsheet import Table
from grader.submission.student import DownloadEntry, Split, Student, Upload
from grader.submission.tree import Node

_TAIL = r"(?:(?P<file>[1-9]\d*)_(?P<original>.+)|(?P<typed>(?:text|link)\.html))$"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_{_TAIL}", re.S)
_QUIZ = re.compile(
    r"(?P<name>.*?)(?P<id>[1-9]\d*)_question_\d+_(?P<file>[1-9]\d*)_(?P<original>.+)", re.S
)
# A lookahead, since a name or an original with numbers in it can be read in several ways.
_AFTER_NAME = re.compile(
    rf"(?<!_LATE)(?<![_-]late)(?=(?P<late>_LATE|_late|-late)?_(?P<id>\d+)_{_TAIL})", re.S
)

NAMES = ("Student", "LastName", "FirstName")
OTHER_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")
ASSIGNMENT_ID = re.compile(r"\s*\(\d+\)\s*$")
CLOSED = {"ex": "Excused", "excused": "Excused", "na": "Not assigned this work"}
GROUPS = (
    "Groups, it seems, of which the download names one member. Canvas gives the imported score "
    "to the others too, unless the assignment grades them individually"
)


def split(children: list[Node]) -> Split:
    quiz = [(child, _QUIZ.fullmatch(child.name)) for child in children]
    pieces = [_quiz_piece(child, found) for child, found in quiz if found]
    others = [child for child, found in quiz if not found]
    if len(pieces) > len(others):
        return pieces, others
    return _split_assignment(children)


def skips_feedback(name: str) -> bool:
    """Whether "Re-Upload Submissions" ignores a file of this name, as one that is for no upload."""
    numbers = [part for part in name.split("_") if part.isdigit()]
    has_file_id = len(numbers) >= (1 if _ANONYMOUS.match(name) else 2)
    is_typed = name.endswith("_text.html") and not has_file_id
    return is_typed or name.rpartition("_")[2].startswith("link")


def _split_assignment(children: list[Node]) -> Split:
    readings = _without_group_numbers([_readings(child.name) for child in children])
    firsts = [found[0] for found in readings if found]
    if not firsts or 2 * len(firsts) < len(children):
        return [], children
    # A course's ids have much the same length, which tells them from the 1 in "team_1".
    usual = {part: median(len(found[part] or "") for found in firsts) for part in ("id", "file")}

    def oddness(found: re.Match[str]) -> float:
        return sum(abs(len(found[part] or "") - length) for part, length in usual.items())

    pieces, others = [], []
    for child, found in zip(children, readings, strict=True):
        if found:
            pieces.append(_piece(child, min(found, key=oddness)))
        else:
            others.append(child)
    return (pieces, others) if _has_real_ids(pieces) else ([], children)


def _has_real_ids(pieces: list[DownloadEntry]) -> bool:
    # Each file has its own id, which hw_1_2_ada.py and hw_1_2_bob.py do not.
    if len(pieces) > 1 and len({(piece.id, piece.attempt) for piece in pieces}) == 1:
        return False
    # In ada_2027_01_hw.py and bob_2027_01_hw.py the numbers are a date, which people share.
    return 2 * len({piece.id for piece in pieces}) > len({piece.sent_as for piece in pieces})


def _readings(name: str) -> list[re.Match[str]]:
    if anonymous := _ANONYMOUS.match(name):
        return [anonymous]
    return list(_AFTER_NAME.finditer(name))


def _without_group_numbers(readings: list[list[re.Match[str]]]) -> list[list[re.Match[str]]]:
    """Where most of the class would be called "team", the 1 in "team_1" is part of the name."""
    owners = {(_name(found[0]), found[0]["id"]) for found in readings if found}
    uses = Counter(name for name, _ in owners)
    shared = {name for name, count in uses.items() if count > max(1, len(owners) / 2)}
    return [
        found[1:] if len(found) > 1 and _name(found[0]) in shared else found for found in readings
    ]


def _name(found: re.Match[str]) -> str:
    return found.string[: found.start()]


def _piece(node: Node, found: re.Match[str]) -> DownloadEntry:
    is_anonymous = found.re is _ANONYMOUS
    name = f"anon_{found['id']}" if is_anonymous else _name(found) or found["id"]
    part = "original" if found["file"] else "typed"
    return DownloadEntry(
        name,
        "" if is_anonymous else found["id"],
        platform="canvas",
        marked_late=bool(found["late"]),
        marks_late_work=True,
        attempt=int(found["file"] or 0),
        # Whatever we call it, Canvas gives a report the name of the upload with this id.
        feedback_name=node.name,
        uploads=(Upload(found[part], node),),
    )


def _quiz_piece(node: Node, found: re.Match[str]) -> DownloadEntry:
    return DownloadEntry(
        found["name"] or found["id"],
        found["id"],
        platform="canvas",
        attempt=int(found["file"]),
        uploads=(Upload(found["original"], node),),
    )


class CanvasGradebook(Gradebook):
    platform = "canvas"
    takes_semicolons = True

    def _match_own(self, student: Student) -> list[Match]:
        (match,) = super()._match_own(student)
        # Canvas puts a group's name where that of the one member with this id would be.
        in_group = any(not _is_sent_as(student, row.name) for row in match.rows)
        return [replace(match, in_group=in_group)]

    def _matches(self, students: Sequence[Student]) -> Matches:
        """Give no row to a group's older attempts, which may stand under other members' ids."""
        matches = super()._matches(students)
        groups = {at for at, match in matches if match.in_group and students[at].attempt}
        newest: dict[str, int] = defaultdict(int)
        for group in (students[at] for at in groups):
            newest[group.sent_as] = max(newest[group.sent_as], group.attempt)
        older = {at for at in groups if students[at].attempt < newest[students[at].sent_as]}
        return [(at, _superseded(match) if at in older else match) for at, match in matches]

    def _with_any_id(self, identifier: str) -> set[GradebookRow]:
        return super()._with_any_id(identifier) | self._by_own_id.with_id(identifier)

    def _explain_unclaimed(
        self, students: Sequence[Student], matches: Matches, lists: Lists
    ) -> str:
        for position, match in matches:
            student = students[position]
            if match.in_group and student.platform == self.platform:
                lists[GROUPS] += [f"{student.sent_as}, by {row.name}" for row in match.rows]
        if GROUPS in lists:
            return "Sent nothing, or are in one of those groups"
        return super()._explain_unclaimed(students, matches, lists)


def _superseded(match: Match) -> Match:
    return Match(f"{match.author}, since this group handed in again", set(), by_id=True)


def _is_sent_as(student: Student, name: str) -> bool:
    """Whether this is the name that Canvas ran together. A quiz keeps only ASCII letters."""
    in_ascii = name.encode("ascii", "ignore").decode()
    if student.sent_as == student.id:
        return True
    return same_letters(student.sent_as, name) or same_letters(student.sent_as, in_ascii)


def is_header(row: list[str], next_row: list[str]) -> bool:
    titles = set(map(key, row))
    return "id" in titles and bool(titles & {"student", "lastname"})


def read_gradebook(table: Table, asked: str | None, assignment_title: str) -> Gradebook:
    names, other_ids = table.columns(*NAMES), table.columns(*OTHER_IDS)
    (id_column,) = table.columns("ID")
    # Canvas tells these apart by their position.
    identity = [*names, id_column, *other_ids, *table.columns("Root Account", "Section")]

    lines = [line.cells for line in table.lines]
    maxima = next((cells for cells in lines if key(cells[names[0]]) == "pointspossible"), None)
    if maxima is None:
        raise UserError(f'{table.path} has no "Points Possible" row. Export it from Canvas again.')
    assignments = {
        index: ASSIGNMENT_ID.sub("", title)
        for index, title in enumerate(table.header)
        if index not in identity and _is_assignment(title, maxima[index])
    }
    column = choose_column(table, assignments, asked, assignment_title)

    rows = [
        GradebookRow(
            cells=line.cells,
            name=line.joined(names),
            id=id_key(line.cells[id_column]),
            other_ids=[line.cells[index] for index in other_ids],
            grade=line.cells[column].strip(),
            closed=CLOSED.get(key(line.cells[column]), ""),
        )
        for line in table.lines
        if line.joined([id_column, *other_ids])
    ]
    return CanvasGradebook(
        table=table,
        rows=rows,
        column=column,
        maximum_text=maxima[column],
        kept_columns=[*identity, column],
        name_columns=names,
        lines_under_header=[maxima],
    )


def _is_assignment(title: str, maximum: str) -> bool:
    """One without points counts too, or else its neighbour would be taken for the only one."""
    return bool(ASSIGNMENT_ID.search(title)) or any(map(str.isdigit, maximum))
