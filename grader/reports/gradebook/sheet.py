"""What filling in a gradebook needs to know of it, whichever LMS it came from."""

import math
from dataclasses import dataclass

from grader.errors import UserError
from grader.reports.table import Table
from grader.reports.text import points


@dataclass(frozen=True)
class Person:
    """One student's row."""

    cells: list[str]
    name: str
    # The number by which this LMS's own downloads name the student.
    id: str
    # Logins, student numbers and e-mail addresses, by which other platforms may.
    other_ids: set[str]
    group: str = ""
    # Why the grade must stay as it is, as the heading of a list: "Excused".
    closed: str = ""


@dataclass(frozen=True)
class Gradebook:
    platform: str
    table: Table
    people: list[Person]
    # The column to fill in, and its maximum as a number and as written.
    column: int
    maximum: float
    maximum_text: str
    name_columns: list[int]
    # What goes into the sheet to import.
    kept_columns: list[int]
    rows_under_header: list[list[str]]
    keeps_blank_rows: bool

    @property
    def title(self) -> str:
        return self.table.header[self.column].strip()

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
