"""Recognise a gradebook by its header."""

from pathlib import Path

from grader.reports.gradebook import canvas, moodle
from grader.reports.gradebook.sheet import Gradebook
from grader.reports.table import read_table


def read_gradebook(path: Path, column: str | None, assignment_title: str) -> Gradebook:
    table = read_table(
        path,
        lambda row, next_row: canvas.is_header(row) or moodle.is_header(row, next_row),
        "a Canvas gradebook export or a Moodle grading worksheet",
    )
    if canvas.is_header(table.header):
        return canvas.read(table, column, assignment_title)
    return moodle.read(table, column)
