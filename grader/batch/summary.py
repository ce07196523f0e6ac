"""What `grader grade` prints when it has finished."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median

from grader.batch.student import Finished
from grader.reports.names import label
from grader.reports.sheets import note
from grader.reports.text import points

MOST_LISTED = 20


def summary(finished: Sequence[Finished], max_score: float) -> Iterator[str]:
    rows = [student.row for student in finished]
    scores = [row.score for row in rows if row.score is not None]
    flagged = sorted(filter(note, rows), key=lambda row: row.score is not None)
    listed = rows if len(rows) <= MOST_LISTED else flagged[:MOST_LISTED]
    width = max((len(label(row.student, row.id)) for row in listed), default=0)
    for row in listed:
        result = row.status if row.score is None else points(row.score)
        yield f"  {label(row.student, row.id):{width}}  {result:>7}  {note(row)}".rstrip()
    if len(flagged) > MOST_LISTED:
        yield f"  ... and {len(flagged) - MOST_LISTED} more who need attention: see the report."

    reused = sum(student.reused for student in finished)
    graded = sum(row.status == "graded" for row in rows)
    yield f"Graded {graded} of {len(rows)}: {graded - reused} now, {reused} unchanged."
    if len(scores) > 1:
        mean, middle = (points(round(average(scores), 1)) for average in (fmean, median))
        yield f"Mean {mean}, median {middle}, out of {points(max_score)}."
