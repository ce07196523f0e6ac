"""Find whom each row of the --adjust sheet means, and remember the sheet for later runs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.assignment.schema import Spec
from grader.batch.adjustments import Ruling
from grader.batch.folder import MEMORY
from grader.errors import UserError
from grader.intake.entry import Entry, Member
from grader.reports.files import write_atomically
from grader.reports.names import id_key, name_keys

# One student's rows may not give any of these twice.
EXCLUSIVE = {"deadline": ("due", "days"), "submission time": ("submitted",), "score": ("score",)}


class Sheet(Struct, frozen=True):
    name: str
    assignment_title: str
    rulings: list[Ruling]


def rulings_for(
    entries: Sequence[Entry], spec: Spec, path: Path | None, out: Path
) -> tuple[dict[str, list[Ruling]], list[str]]:
    """Return the rulings by student's folder, and notices. Without a path, use the last sheet."""
    memory = out / MEMORY / "adjustments.json"
    sheet = _read(path, spec) if path else _recall(memory, spec)
    by_folder, notices = _assign(sheet, entries, is_new=bool(path)) if sheet.rulings else ({}, [])
    if path:
        write_atomically(memory, msgspec.json.encode(sheet))
    return by_folder, notices


def _assign(
    sheet: Sheet, entries: Sequence[Entry], *, is_new: bool
) -> tuple[dict[str, list[Ruling]], list[str]]:
    notices = []
    if not is_new:
        notices.append(f"The adjustments that an earlier run read from {sheet.name} still apply.")
    by_folder: dict[str, list[Ruling]] = defaultdict(list)
    find = _finder([(_sender(entry), entry.folder) for entry in entries])
    find_group = _finder([(member, e.folder) for e in entries for member in e.members])
    for ruling in sheet.rulings:
        where, who = f"{sheet.name}, line {ruling.line}", f"{ruling.student} {ruling.id}".strip()
        folders = find(ruling)
        if len(folders) > 1:
            choices = " or ".join(sorted(folders))
            raise UserError(f'{where}: "{who}" could be {choices}. Write one of those, or an id.')
        if folders:
            rulings = by_folder[folders.pop()]
            rulings.append(ruling)
            _refuse_contradiction(rulings, where, who)
        elif groups := find_group(ruling):
            raise UserError(
                f'{where}: "{who}" handed in with a group. '
                f'Write "{min(groups)}", and the row applies to all its members.'
            )
        elif is_new and (ruling.points, ruling.score, ruling.submitted) != (None, None, None):
            raise UserError(f'{where}: no submission is from "{who}". Write it as in grades.csv.')
        else:
            # Someone with an extension may not have handed in yet.
            notices.append(f'{where}: no submission is from "{who}", so the row had no effect.')
    return by_folder, notices


def _recall(memory: Path, spec: Spec) -> Sheet:
    try:
        sheet = msgspec.json.decode(memory.read_bytes(), type=Sheet)
    except FileNotFoundError:
        return Sheet("", spec.title, [])
    except msgspec.DecodeError:
        raise UserError(f"{memory} is damaged. Give --adjust again.") from None
    if sheet.rulings and sheet.assignment_title != spec.title:
        raise UserError(
            f'This folder holds adjustments for "{sheet.assignment_title}". '
            "Give --adjust again, or choose another --out."
        )
    return sheet


def _read(path: Path, spec: Spec) -> Sheet:
    from grader.batch.adjust_sheet import read_rulings

    return Sheet(path.name, spec.title, read_rulings(path, spec.late))


def _sender(entry: Entry) -> Member:
    email = entry.members[0].email if len(entry.members) == 1 else ""
    return Member(entry.student, entry.id, email)


def _finder(people: Sequence[tuple[Member, str]]) -> Callable[[Ruling], set[str]]:
    """Make the function that gives the folders of everyone whom a row could mean."""
    exact, loose, ids = (defaultdict[str, set[str]](set) for _ in range(3))
    for person, folder in people:
        for name in (person.name, folder):
            exact[name].add(folder)
            for each in name_keys(name):
                loose[each].add(folder)
        for identifier in filter(None, map(id_key, (person.id, person.email))):
            ids[identifier].add(folder)

    def find(ruling: Ruling) -> set[str]:
        name = ruling.student
        named = (
            exact[name]
            or set().union(*(loose[each] for each in name_keys(name)))
            or ids[id_key(name)]
        )
        if not ruling.id:
            return set(named)
        numbered = ids[id_key(ruling.id)] or exact[ruling.id]
        # A name and an id that point to different students leave both in doubt.
        return named & numbered or (named | numbered if numbered else set())

    return find


def _refuse_contradiction(rulings: list[Ruling], where: str, who: str) -> None:
    for what, fields in EXCLUSIVE.items():
        if sum(getattr(ruling, field) is not None for ruling in rulings for field in fields) > 1:
            raise UserError(f'{where}: "{who}" has more than one {what}.')
