"""Whose points moved since the last run that finished, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.batch.folder import MEMORY
from grader.batch.stored import Inputs
from grader.batch.student import GRADER_ERROR, Finished
from grader.reports.files import write_atomically
from grader.reports.sheets import Change

SCORES = Path(MEMORY, "scores.json")
ABSENT = "absent"


class Standing(Struct, frozen=True):
    student: str
    id: str
    status: str
    score: float | None
    inputs: Inputs


def changes_since_last_run(out: Path, finished: Sequence[Finished]) -> Iterator[Change]:
    try:
        before = msgspec.json.decode((out / SCORES).read_bytes(), type=dict[str, Standing])
    except (FileNotFoundError, msgspec.DecodeError):
        return
    for student, new in _standings(finished).items():
        old = before.pop(student, None)
        if old is None:
            yield Change(new.student, new.id, None, new.score, new.status, "new submission")
        elif (old.score, old.status) != (new.score, new.status):
            yield Change(new.student, new.id, old.score, new.score, new.status, _why(old, new))
    for old in before.values():
        yield Change(old.student, old.id, old.score, None, ABSENT, "not among the submissions")


def remember_scores(out: Path, finished: Sequence[Finished]) -> None:
    write_atomically(out / SCORES, msgspec.json.encode(_standings(finished)))


def _standings(finished: Sequence[Finished]) -> dict[str, Standing]:
    """By id where there is one, since a student's folder changes when a namesake comes or goes."""
    uses = Counter(student.row.id for student in finished)
    standings = {}
    for student in finished:
        row = student.row
        key = f"id/{row.id}" if row.id and uses[row.id] == 1 else row.folder
        standings[key] = Standing(row.student, row.id, row.status, row.score, student.inputs)
    return standings


def _why(old: Standing, new: Standing) -> str:
    if GRADER_ERROR in (old.status, new.status):
        return "the grader failed in one of the runs"
    causes = [
        f"the {name} changed"
        for name in Inputs.__struct_fields__
        if getattr(old.inputs, name) != getattr(new.inputs, name)
    ]
    if causes:
        return "; ".join(causes)
    return "lateness or an adjustment" if old.status == new.status else "the submission changed"
