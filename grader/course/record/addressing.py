"""Work out whom each row of a sheet of rulings is for, and refuse a row that leaves it in doubt."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from grader.course.record.adjust_sheet import SheetRow
from grader.course.record.rulings import DEADLINE, Subject, gives_points, slot_of, subject_of
from grader.judge.score import Ruling
from grader.platforms.people import Directory, id_key, key, with_folders
from grader.submission.student import Member, Student

# A name this like another's is taken for a slip, and not for somebody who sent nothing.
LIKE_A_CLASSMATE = 0.8
# What people call the row of sums or averages under a table.
_SUMMARY = re.compile(
    r"(grand|sub|class|overall)?"
    r"(total|sum|average|avg|mean|median|count|max|maximum|min|minimum|stdev|stddev)s?"
    r"(score|points)?"
)


def sent_nothing(
    rows: Sequence[SheetRow], students: Sequence[Student], absent: Sequence[Student] | None
) -> list[Student]:
    """Return the people outside the class to whom these rows give a score.

    ``absent`` are the rest of the gradebook, if there is one.
    """
    everyone = Directory([*students, *(absent or [])])
    names = {key(student.name): student.name for student in students}
    listed, unlisted = {}, {}
    for row in (row for row in rows if row.who):
        found = everyone.find(row.student, row.id)
        if not found:
            _refuse_summary(row)
        if not any(map(gives_points, row.rulings)) or everyone.groups_of(row.student, row.id):
            continue
        if len(found) == 1 and found[0] in (absent or []):
            listed[found[0].folder] = found[0]
        elif not found and absent is None:
            _refuse_misspelling(row, names)
            person = Student("", row.id, listed_as=Member(row.student or row.id))
            unlisted[id_key(row.id) or key(row.student)] = person
    taken = [student.folder for student in students]
    return [*listed.values(), *with_folders(list(unlisted.values()), taken)]


def _refuse_summary(row: SheetRow) -> None:
    """Refuse a row of totals. It is not just skipped, since Max or Min may be a student."""
    if _SUMMARY.fullmatch(key(row.who)):
        raise row.error(
            f'"{row.who}" looks like a summary of the other rows. '
            "Delete the row or, if this is somebody who sent nothing, add their id."
        )


def _refuse_misspelling(row: SheetRow, names_by_key: dict[str, str]) -> None:
    like = get_close_matches(key(row.student), names_by_key, 1, LIKE_A_CLASSMATE)
    if like and not row.id:
        raise row.error(
            f'no submission is from "{row.who}". If that is not "{names_by_key[like[0]]}" '
            "but somebody who sent nothing, add their id."
        )


def address(
    rows: Sequence[SheetRow], students: Sequence[Student], absent: Sequence[Student]
) -> Iterator[Ruling]:
    """Yield the rows' rulings, each with its student's folder or else the person whom it names."""
    folders = {student.folder for student in students}
    directory = Directory([*students, *(each for each in absent if each.folder not in folders)])
    seen: set[Subject] = set()
    for row in rows:
        for ruling in _addressed(row, directory, folders):
            adds_up = ruling.column == "points" and not ruling.key
            if subject_of(ruling) in seen and not adds_up:
                raise row.error(f'"{row.who}" has more than one {slot_of(ruling)}.')
            seen.add(subject_of(ruling))
            yield ruling


def _addressed(row: SheetRow, directory: Directory[Student], folders: set[str]) -> list[Ruling]:
    if not row.who:
        return row.rulings
    found = directory.find(row.student, row.id)
    if len(found) > 1:
        choices = " or ".join(sorted(student.folder for student in found))
        raise row.error(f'"{row.who}" could be {choices}. Write one of those, or an id.')
    if found and found[0].folder in folders:
        return [replace(ruling, student=found[0].folder) for ruling in row.rulings]
    if groups := directory.groups_of(row.student, row.id):
        raise row.error(
            f'"{row.who}" handed in with a group. '
            f'Write "{groups[0].folder}", and the row applies to all its members.'
        )
    # Somebody with an extension may not have handed in yet. A withdrawal that was saved in
    # another folder may be for somebody whom this one never had.
    rulings = [r for r in row.rulings if slot_of(r) == DEADLINE or not (r.at and r.is_empty)]
    if any(slot_of(ruling) != DEADLINE for ruling in rulings):
        advice = "Give them a score instead." if found else "Write it as in grades.csv."
        raise row.error(f'no submission is from "{row.who}". {advice}')
    person = (found[0].name, found[0].id) if found else (row.student, row.id)
    return [replace(ruling, person=person) for ruling in rulings]
