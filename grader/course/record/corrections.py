"""Tell whether a sheet of rulings is new, or a copy or correction of one that was given before.

A new sheet adds to the earlier ones, and a correction also takes back the rows that it has lost.
Where the choice would change a score and the sheets do not settle it, the instructor is asked.
"""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.record.adjust_sheet import WITHDRAW, Sheet, value_text
from grader.course.record.log import Log
from grader.course.record.rulings import GivenSheet, Subject, addressed, subject_of, who
from grader.errors import UserError
from grader.judge.score import Ruling
from grader.platforms.people import Directory, key
from grader.submission.student import Student

# Two reasons this alike are one reason, reworded.
_LIKE_A_REASON = 0.8


class Comparison(NamedTuple):
    """What has become of an earlier sheet's rulings in a later sheet."""

    # Each as it was, and as it is.
    kept: list[tuple[Ruling, Ruling]]
    changed: list[tuple[Ruling, Ruling]]
    dropped: list[Ruling]
    added: list[Ruling]

    @property
    def withdrawn(self) -> list[Ruling]:
        """What a correction takes back. Changed points would otherwise count beside the new."""
        return [*self.dropped, *(old for old, _ in self.changed if old.column == "points")]


def earlier_sheets(log: Log, students: Sequence[Student]) -> dict[str, GivenSheet]:
    """Return each sheet as it was last given. One from another folder is rebuilt from entries."""
    sheets: dict[str, GivenSheet] = {}
    for entry in log.standing():
        if entry.sheet and entry.sheet not in log.given:
            sheets.setdefault(entry.sheet, GivenSheet(entry.sheet)).rulings.append(entry)
    directory = Directory(students)
    for name, sheet in log.given.items():
        sheets[name] = replace(sheet, rulings=[addressed(r, directory) for r in sheet.rulings])
    return sheets


def corrected_by(
    sheet: Sheet,
    rulings: Sequence[Ruling],
    earlier: dict[str, GivenSheet],
    log: Log,
    corrects: str | None,
) -> list[str]:
    """Return the names of the earlier sheets of which this one is the present version."""
    if corrects is not None:
        if corrects in earlier:
            return [corrects]
        if corrects.casefold() == WITHDRAW:
            return []
        choices = ", ".join(f'"{name}"' for name in [*earlier, WITHDRAW])
        raise UserError(f'--corrects: no sheet "{corrects}" has been given. Choose from {choices}.')

    same_file = [name for name, given in earlier.items() if _is_same_file(given, sheet)]
    corrected = []
    for name in same_file[-1:] or earlier:
        comparison = compare(earlier[name].rulings, rulings)
        at_stake = [old for old in comparison.withdrawn if still_counts(old, name, log)]
        if same_file:
            is_clear = _is_same_sheet_edited(comparison)
        elif _is_related(comparison, has_same_name=earlier[name].name == sheet.name):
            is_clear = _is_copy_corrected(comparison)
        else:
            continue
        if at_stake and not is_clear:
            raise UserError(_question(sheet.name, name, at_stake))
        corrected.append(name)
    return corrected


def compare(before: Sequence[Ruling], after: Sequence[Ruling]) -> Comparison:
    kept, before, after = _paired(before, after, _is_same)
    changed, dropped, added = _paired(before, after, _is_changed)
    return Comparison(kept, changed, dropped, added)


def _is_same(one: Ruling, other: Ruling) -> bool:
    return (one.value, one.note) == (other.value, other.note)


def still_counts(ruling: Ruling, sheet: str, log: Log) -> bool:
    """Whether nothing has taken the place of this sheet's ruling."""
    counting = log.counting(ruling)
    return counting is not None and counting.sheet == sheet and _is_same(counting, ruling)


def described(ruling: Ruling) -> str:
    reason = f' ("{ruling.note}")' if ruling.column == "points" and ruling.note else ""
    return f"{who(ruling)}, {ruling.column} {value_text(ruling)}{reason}"


def _paired(
    before: Sequence[Ruling], after: Sequence[Ruling], match: Callable[[Ruling, Ruling], bool]
) -> tuple[list[tuple[Ruling, Ruling]], list[Ruling], list[Ruling]]:
    """Pair rulings on one student and column that match. Return what is left of each side too."""
    waiting: dict[Subject, list[Ruling]] = {}
    for ruling in after:
        waiting.setdefault(subject_of(replace(ruling, key="")), []).append(ruling)
    pairs, unpaired = [], []
    for old in before:
        candidates = waiting.get(subject_of(replace(old, key="")), [])
        if new := next((each for each in candidates if match(old, each)), None):
            candidates.remove(new)
            pairs.append((old, new))
        else:
            unpaired.append(old)
    return pairs, unpaired, [ruling for own in waiting.values() for ruling in own]


def _is_changed(old: Ruling, new: Ruling) -> bool:
    """Whether ``new`` is an edit of ``old``. Under points, a student may have several rulings."""
    if old.column != "points":
        return True
    if old.number is None or new.number is None:
        return False
    if old.note and new.note:
        return SequenceMatcher(None, key(old.note), key(new.note)).ratio() >= _LIKE_A_REASON
    return (old.number < 0) == (new.number < 0) or old.number == -new.number


def _is_same_file(given: GivenSheet, sheet: Sheet) -> bool:
    return sheet.place in given.places if given.places else sheet.name == given.name


def _is_same_sheet_edited(comparison: Comparison) -> bool:
    """Whether this is plainly an edit. If most rows are new, the file may have been reused."""
    remaining = len(comparison.kept) + len(comparison.changed)
    return not comparison.added or remaining > len(comparison.dropped)


def _is_related(comparison: Comparison, *, has_same_name: bool) -> bool:
    """Whether a sheet in another file has enough of an earlier one to be a version of it."""
    shared = [old for old, _ in [*comparison.kept, *comparison.changed]]
    if any(old.column == "points" for old in shared) or _is_mostly_kept(comparison):
        return True
    # Markers' sheets often have one name, and then they are for different students or questions.
    has_lost_points = any(old.column == "points" for old in comparison.dropped)
    return has_same_name and bool(shared or has_lost_points)


def _is_copy_corrected(comparison: Comparison) -> bool:
    """Whether a related sheet in another file is plainly a correction."""
    changed_points = [(old, new) for old, new in comparison.changed if old.column == "points"]
    has_same_reasons = all(old.note and old.note == new.note for old, new in changed_points)
    return not comparison.dropped and (has_same_reasons or _is_mostly_kept(comparison))


def _is_mostly_kept(comparison: Comparison) -> bool:
    return len(comparison.kept) > len(comparison.changed) + len(comparison.dropped)


def _question(name: str, earlier: str, at_stake: Sequence[Ruling]) -> str:
    more = f" and {len(at_stake) - 1} more" if len(at_stake) > 1 else ""
    return (
        f"{name} may correct the {earlier} that was given before, or add to it. A correction "
        f'would withdraw {described(at_stake[0])}{more}. For that, add --corrects "{earlier}". '
        f"To have both sheets count, add --corrects {WITHDRAW}."
    )
