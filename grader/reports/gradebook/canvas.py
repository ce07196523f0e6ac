"""Canvas's gradebook export.

Canvas imports every cell, blanks included. So the sheet to import leaves out other assignments
and rows without a grade, which would undo whatever was entered there since the export.
"""

import re

from grader.errors import UserError
from grader.reports.gradebook.sheet import Gradebook, Person
from grader.reports.names import id_key, key
from grader.reports.table import Line, Table, number

NAMES = ("Student", "LastName", "FirstName")
OTHER_IDS = ("SIS User ID", "SIS Login ID", "Integration ID")
ASSIGNMENT_ID = re.compile(r"\s*\(\d+\)\s*$")
CLOSED = {"ex": "Excused", "excused": "Excused", "na": "Not assigned this work"}


def is_header(row: list[str]) -> bool:
    titles = set(map(key, row))
    return "id" in titles and bool(titles & {"student", "lastname"})


def read(table: Table, title: str | None, assignment_title: str) -> Gradebook:
    names, other_ids = _columns(table, *NAMES), _columns(table, *OTHER_IDS)
    (id_column,) = _columns(table, "ID")
    # Canvas tells these apart by their position.
    identity = [*names, id_column, *other_ids, *_columns(table, "Root Account", "Section")]

    maxima = next((x for x in table.lines if key(x.cells[names[0]]) == "pointspossible"), None)
    if maxima is None:
        raise UserError(f'{table.path} has no "Points Possible" row. Export it from Canvas again.')
    column = _choose_column(table, maxima, identity, title, assignment_title)
    maximum = number(maxima.cells[column])
    if maximum is None:
        raise table.error(maxima, f'"{maxima.cells[column]}" is not a clear number of points.')

    people = [
        Person(
            cells=line.cells,
            name=", ".join(line.cells[index].strip() for index in names),
            id=id_key(line.cells[id_column]),
            other_ids={line.cells[index] for index in other_ids},
            closed=CLOSED.get(key(line.cells[column]), ""),
        )
        for line in table.lines
        if any(line.cells[index].strip() for index in (id_column, *other_ids))
    ]
    return Gradebook(
        platform="canvas",
        table=table,
        people=people,
        column=column,
        maximum=maximum,
        maximum_text=maxima.cells[column],
        name_columns=names,
        kept_columns=[*identity, column],
        rows_under_header=[maxima.cells],
        keeps_blank_rows=False,
    )


def _columns(table: Table, *titles: str) -> list[int]:
    return [index for index in map(table.column, titles) if index is not None]


def _choose_column(
    table: Table, maxima: Line, identity: list[int], title: str | None, assignment_title: str
) -> int:
    titles = {
        index: text.strip()
        for index, text in enumerate(table.header)
        if index not in identity and any(map(str.isdigit, maxima.cells[index]))
    }
    wanted = title or assignment_title
    found = [index for index, text in titles.items() if text == wanted] or [
        index
        for index, text in titles.items()
        if _words(wanted) in (_words(text), _words(ASSIGNMENT_ID.sub("", text)))
    ]
    if not found and title is None:
        found = list(titles)
    if len(found) == 1:
        return found[0]
    if not titles:
        raise UserError(f"{table.path} has no assignment. Create it in Canvas and export again.")
    problem = "has several columns that could be meant" if found else f'has no column "{title}"'
    choices = ", ".join(f'"{titles[index]}"' for index in found or titles)
    raise UserError(f"{table.path} {problem}. Give --column with one of: {choices}.")


def _words(title: str) -> list[str]:
    """Punctuation counts here, since "HW 1.1" is not "HW 11"."""
    return title.casefold().split()
