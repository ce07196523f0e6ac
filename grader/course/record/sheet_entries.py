"""Enter a sheet of rulings in the log: what it says anew, and what it no longer says."""

from collections.abc import Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record.addressing import address, sent_nothing
from grader.course.record.adjust_sheet import WITHDRAW, Sheet
from grader.course.record.corrections import (
    compare,
    corrected_by,
    described,
    earlier_sheets,
    still_counts,
)
from grader.course.record.log import Log
from grader.course.record.rulings import (
    GivenSheet,
    is_rubric_edit,
    made_at,
    now,
    points_keys,
    rubric_edit,
    subject_of,
    who,
    with_keys,
)
from grader.errors import UserError
from grader.judge.score import Ruling
from grader.submission.student import Student


def add_sheet(
    log: Log,
    sheet: Sheet,
    spec: Spec,
    students: Sequence[Student],
    absent: Sequence[Student] | None,
    corrects: str | None,
) -> tuple[list[Student], list[str]]:
    """Enter a sheet. Return those who join the class by it, and a warning for each loss.

    ``absent`` are the rest of the gradebook, if there is one.
    """
    newcomers = sent_nothing(sheet.rows, students, absent)
    students = [*students, *newcomers]
    rulings = [
        rubric_edit(ruling, spec) if is_rubric_edit(ruling) else ruling
        for ruling in address(sheet.rows, students, absent or [])
    ]
    saved, typed = [r for r in rulings if r.at], [r for r in rulings if not r.at]

    before = log.standing()
    overtaken = list(_add_saved(log, saved))
    if typed or not sheet.is_saved:
        overtaken += _add_typed(log, sheet, typed, students, corrects)

    warnings = [
        f"{sheet.name}: kept the later {_with_source(later)}. "
        f"To change it, use the marking page, or a new sheet with --corrects {WITHDRAW}."
        for later in overtaken
    ]
    if newcomers and absent is None:
        names = "; ".join(student.name for student in newcomers)
        warnings.append(
            f"Added to the class by {sheet.name}, though they sent nothing ({len(newcomers)}): "
            f"{names}. If that is a slip, mend the sheet and give it again."
        )
    lost = [old for old in before if (log.latest(old) or old).value != old.value]
    if lost:
        listed = "; ".join(map(_with_source, lost))
        warnings.append(f"{sheet.name} withdraws or replaces ({len(lost)}): {listed}.")
    return newcomers, warnings


def _add_saved(log: Log, saved: Sequence[Ruling]) -> Iterator[Ruling]:
    """Add the entries that were saved from a log. Yield each later one that says otherwise."""
    known = {(subject_of(each), each.at, each.value, each.note) for each in log.entries}
    keyless = [each for each in saved if each.column == "points" and not each.key]
    entries = [each for each in saved if each not in keyless]
    entries += filter(None, [_from_before_keys(each, log) for each in with_keys(keyless)])
    for entry in entries:
        if (subject_of(entry), entry.at, entry.value, entry.note) not in known:
            log.append(entry)
        if (latest := log.latest(entry)) and latest.value != entry.value:
            yield latest


def _from_before_keys(entry: Ruling, log: Log) -> Ruling | None:
    """Place points from a sheet that an earlier release saved, where only the latest counted."""
    own = [each for each in log.entries if (each.student, each.column) == (entry.student, "points")]
    if any(each.key == entry.key for each in own):
        return entry
    if edited := next((each for each in own if each.at == entry.at), None):
        return replace(entry, key=edited.key)
    return None if any(made_at(each) > made_at(entry) for each in own) else entry


def _add_typed(
    log: Log,
    sheet: Sheet,
    rulings: Sequence[Ruling],
    students: Sequence[Student],
    corrects: str | None,
) -> list[Ruling]:
    """Add a typed sheet's new rows. Return the later rulings that its old rows do not undo."""
    earlier = earlier_sheets(log, students)
    corrected = corrected_by(sheet, rulings, earlier, log, corrects)
    name = corrected[0] if corrected else _unused_name(sheet.name, earlier)
    comparison = compare([old for each in corrected for old in earlier[each].rulings], rulings)
    for old in comparison.withdrawn:
        if any(still_counts(old, each, log) for each in corrected):
            log.add(_withdrawal(old, name))

    # A row that was there before is no new decision, so it undoes nothing that came since.
    given = [old for old, _ in comparison.kept]
    overtaken = [later for old in given for later in _overtaking(old, log)]
    new = [*(new for _, new in comparison.changed), *comparison.added]
    # Withdrawals go first, so that they do not take back the same sheet's new rows.
    for ruling in sorted(new, key=lambda ruling: not ruling.is_empty):
        given.append(_add_row(replace(ruling, sheet=name, at=now()), given, log))

    places = [sheet.place]
    if corrected and not new and not comparison.withdrawn:
        places = list(dict.fromkeys([*earlier[name].places, *places]))
    log.given[name] = GivenSheet(sheet.name, places, given)
    return overtaken


def _add_row(row: Ruling, given: Sequence[Ruling], log: Log) -> Ruling:
    """Enter one new row of a sheet, and return it as the sheet is to be remembered."""
    if not _withdraws_points(row):
        return log.add(_keyed(row, given, log))
    for withdrawn in _meant_by_none(row, log):
        log.add(replace(row, key=withdrawn.key))
    return row


def _overtaking(row: Ruling, log: Log) -> list[Ruling]:
    """Return the rulings that have come since this row, and that it would otherwise undo."""
    if _withdraws_points(row):
        return [each for each in log.points_of(row.student) if made_at(each) > made_at(row)]
    latest = log.latest(row)
    return [latest] if latest and latest.value != row.value else []


def _withdraws_points(row: Ruling) -> bool:
    return row.column == "points" and row.is_empty


def _keyed(ruling: Ruling, given: Sequence[Ruling], log: Log) -> Ruling:
    """Give points their key.

    The same points for the same reason get the same key, and so count once however many sheets
    have them. They count twice if one sheet has them twice, or if they have no reason.
    """
    if ruling.column != "points":
        return ruling
    taken = {each.key for each in given if each.student == ruling.student}
    candidates = (replace(ruling, key=key) for key in points_keys(ruling) if key not in taken)
    return next(each for each in candidates if ruling.note or not log.counting(each))


def _meant_by_none(row: Ruling, log: Log) -> list[Ruling]:
    """Return the points that a row withdraws: those for its reason, or else all that there are."""
    own = log.points_of(row.student)
    if named := [each for each in own if row.note and each.note == row.note]:
        return named
    if len({(each.sheet, each.by) for each in own}) > 1:
        raise UserError(
            f'{row.sheet}: "none" under points could withdraw any of these: '
            f"{'; '.join(map(_with_source, own))}. Put that one's reason under note, take it "
            f"out of its own sheet, or withdraw it on {who(row)}'s page in `grader mark`."
        )
    return own


def _withdrawal(ruling: Ruling, sheet: str) -> Ruling:
    items = ruling.items if is_rubric_edit(ruling) else ()
    return replace(
        ruling, number=None, time=None, file="", items=items, accepts=False, note="", sheet=sheet
    )


def _unused_name(name: str, earlier: dict[str, GivenSheet]) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each not in earlier)


def _with_source(ruling: Ruling) -> str:
    return f"{described(ruling)}, from {ruling.sheet or ruling.by or 'the marking page'}"
