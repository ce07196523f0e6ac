"""grades.csv, and how each of the class's spreadsheets is written."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from itertools import count

from grader.assignment.spec import Spec
from grader.atomic import write_atomically
from grader.course.record.results import Results
from grader.course.rows import Row
from grader.judge.grade import total
from grader.judge.score import column_of, maxima
from grader.platforms.spreadsheet import as_text
from grader.reports.text import points, printable

Cell = str | float | None


def grades_csv(rows: Iterable[Row], spec: Spec) -> bytes:
    most = maxima(spec)
    max_score = total(most.values())
    return csv_bytes(
        ["student", "id", "status", "score", "max_score", *map(column_of, most), "folder", "note"],
        (
            [
                *(row.student, row.id, row.status, row.score, max_score),
                *map(row.parts.get, most),
                *(row.folder, row.note),
            ]
            for row in rows
        ),
    )


def replace_sheet(results: Results, name: str, content: bytes) -> list[str]:
    """Write a spreadsheet. If somebody edited the last one, move that aside and say so."""
    path, as_written = results.out / name, results.memory / name
    warnings = []
    ours = [content, as_written.read_bytes()] if as_written.exists() else [content]
    if path.exists() and path.read_bytes() not in ours:
        names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
        kept = path.rename(next(free for free in names if not free.exists()))
        warnings.append(f"Your edited {name} is now {kept.name}. Only --adjust changes a score.")
    write_atomically(path, content)
    write_atomically(as_written, content)
    return warnings


def csv_bytes(
    header: Sequence[str], rows: Iterable[Sequence[Cell]], spell: Callable[[float], str] = points
) -> bytes:
    def text_of(cell: Cell) -> str:
        if cell is None:
            return ""
        return as_text(printable(cell)) if isinstance(cell, str) else spell(cell)

    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(map(text_of, row) for row in rows)
    # Without the BOM, Excel garbles accents.
    return text.getvalue().encode("utf-8-sig")
