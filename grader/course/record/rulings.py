"""What one ruling is about: whom, which column, and which work.

A ruling is anything that a person decides: a mark, an extension, a penalty or a group's points.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record.folder import StoredGrade, digest
from grader.judge.score import Ruling, column_of, rubric_of
from grader.platforms.people import Directory, id_key, key
from grader.submission.student import Student

# The columns that every assignment has. Each function and question adds one of its own.
COMMON_COLUMNS = ("due", "days", "submitted", "points", "score", "file", "removed")
TIME_COLUMNS = ("due", "days", "submitted")
DEADLINE = "deadline"
# Stands for the time of a ruling that release 0.1.0 stored without one.
NEVER = datetime.min.replace(tzinfo=timezone.utc)

# Whom a ruling is for, which column, and a key if they can have several under it.
Subject = tuple[str, str, str]


class GivenSheet(Struct, frozen=True):
    """A typed sheet as it was last given: its file's name, where copies lay, and what it said."""

    name: str
    places: list[str] = []
    rulings: list[Ruling] = []


def subject_of(ruling: Ruling) -> Subject:
    if ruling.student:
        return ruling.student, slot_of(ruling), ruling.key
    if ruling.person:
        name, identifier = ruling.person
        return f"/{id_key(identifier) or key(name)}", slot_of(ruling), ruling.key
    return "", ruling.column, ruling.behaviour or ruling.items[0]


def slot_of(ruling: Ruling) -> str:
    """Return what a ruling decides, in a message's words."""
    names = {"due": DEADLINE, "days": DEADLINE, "submitted": "submission time"}
    return names.get(ruling.column, ruling.column)


def who(ruling: Ruling) -> str:
    if ruling.student or ruling.person:
        return ruling.student or " ".join(ruling.person or ()).strip()
    return "a group" if ruling.behaviour else "the rubric"


def addressed(ruling: Ruling, directory: Directory[Student]) -> Ruling:
    """Give a ruling that names a person their folder, if they are beyond doubt in the class."""
    found = directory.find(*ruling.person) if ruling.person and not ruling.student else []
    return replace(ruling, student=found[0].folder) if len(found) == 1 else ruling


def made_at(ruling: Ruling) -> datetime:
    return ruling.at or NEVER


def now() -> datetime:
    return datetime.now(timezone.utc)


def work_digest(column: str, stored: StoredGrade | None, spec: Spec) -> str:
    """Return the digest of the work, if any, that a student's ruling under this column is about."""
    if column in ("due", "days", "points"):
        return ""
    if stored is None:
        return "nothing"
    for name, answer in stored.answers.items():
        if column == column_of(name):
            return answer
    if column in map(column_of, spec.functions):
        return stored.inputs.submission
    return stored.work


def gives_points(ruling: Ruling) -> bool:
    """Whether this is a score or a part's points, which somebody who sent nothing can have."""
    return not ruling.is_empty and (ruling.column == "score" or ruling.column not in COMMON_COLUMNS)


def is_rubric_edit(ruling: Ruling) -> bool:
    return not (ruling.student or ruling.person or ruling.behaviour)


def rubric_edit(edit: Ruling, spec: Spec) -> Ruling:
    """Tie an edit to the points that its item has in the YAML. A change there ends the edit."""
    return replace(edit, work=str(rubric_of(edit.column, spec).get(edit.items[0], "")))


def is_edit_in_force(ruling: Ruling, spec: Spec) -> bool:
    return is_rubric_edit(ruling) and rubric_edit(ruling, spec) == ruling


def points_keys(ruling: Ruling) -> Iterator[str]:
    """Yield the keys for these points and this reason, which are the same in every folder."""
    stem = digest([float(ruling.number or 0), ruling.note])[:8]
    return (f"{stem}-{number}" for number in count(1))


def with_keys(rulings: Iterable[Ruling]) -> Iterator[Ruling]:
    """Give each ``points`` ruling a key that none of the others has for that student."""
    taken = set()
    for ruling in rulings:
        if ruling.column == "points" and not ruling.is_empty:
            keyed = (replace(ruling, key=key) for key in points_keys(ruling))
            ruling = next(
                each for each in keyed if (each.student, each.person, each.key) not in taken
            )
            taken.add((ruling.student, ruling.person, ruling.key))
        yield ruling
