"""Who is in the class: the students of earlier runs, joined by those of a download."""

from collections.abc import Sequence

from msgspec.structs import replace

from grader.errors import UserError
from grader.platforms.people import Directory, label, same_student, with_folders
from grader.submission.student import DownloadEntry, Student


def join(
    recorded: Sequence[Student], absent: Sequence[Student], entries: Sequence[DownloadEntry]
) -> list[DownloadEntry]:
    """Give each entry the folder of the recorded student who sent it, or a folder of its own.

    ``absent`` are those in the gradebook who are not on record, and may be somebody's namesakes.
    """
    directory, others = Directory(recorded), Directory(absent)
    # By position: the entries that have no folder yet, each with the students who may have sent it.
    unplaced = {position: _lookalikes(entry, directory) for position, entry in enumerate(entries)}
    folders: dict[int, str] = {}
    taken: set[str] = set()
    # The surest evidence goes first, so that a namesake cannot take somebody's place.
    for is_same in (_in_same_folder, same_student, _sent_another_way):
        for position, lookalikes in list(unplaced.items()):
            entry = entries[position]
            found = [s for s in lookalikes if s.folder not in taken and is_same(s, entry)]
            if not found:
                continue
            if is_same is _sent_another_way and not entry.listed_as:
                found += others.find(entry.sent_as)
            _refuse_several(entry, found)
            (student,) = found
            if is_same is _sent_another_way:
                _refuse_rivals(student, [entries[n] for n in unplaced if student in unplaced[n]])
            folders[position] = student.folder
            taken.add(student.folder)
            del unplaced[position]
    return _in_folders(entries, folders, recorded)


def _in_folders(
    entries: Sequence[DownloadEntry], folders: dict[int, str], recorded: Sequence[Student]
) -> list[DownloadEntry]:
    """Give each entry the folder that was found for its position, or else a new one."""
    strangers = [entry for position, entry in enumerate(entries) if position not in folders]
    # A folder is named as in the download, so that it is the same with or without a gradebook.
    unnamed = [replace(entry, listed_as=None) for entry in strangers]
    newcomers = iter(with_folders(unnamed, taken=[student.folder for student in recorded]))
    return [
        replace(entry, folder=folders[position] if position in folders else next(newcomers).folder)
        for position, entry in enumerate(entries)
    ]


def assign(
    name: str,
    recorded: Sequence[Student],
    absent: Sequence[Student],
    entries: Sequence[DownloadEntry],
) -> list[DownloadEntry]:
    """Give one submission to the student whom --student names, who may be new to the class."""
    if len(entries) != 1:
        raise UserError(f"--student takes one student's work, and this holds {len(entries)}.")
    (entry,) = entries
    entry = DownloadEntry(name, uploads=entry.uploads, earlier=entry.earlier, beside=entry.beside)
    everyone = [*recorded, *absent]
    if not Directory(everyone).find(name):
        return join(recorded, absent, [entry])
    student = only(name, everyone)
    if student in recorded:
        return [replace(entry, folder=student.folder)]
    # They join the class as the gradebook has them, so that their row is beyond doubt.
    sent_as, listed_as = student.name, student.listed_as
    return [
        replace(
            entry,
            sent_as=sent_as,
            listed_as=listed_as,
            id=student.id,
            platform=student.platform,
            folder=student.folder,
        )
    ]


def only(name: str, students: Sequence[Student]) -> Student:
    """Find the one student whom an option or argument names."""
    found = Directory(students).find(name)
    if not found:
        raise UserError(f'Nobody in the class is "{name}". Write it as in grades.csv.')
    if len(found) > 1:
        raise UserError(f'"{name}" could be {_choices(found)}. Write their id or folder.')
    return found[0]


def sender(recorded: Student, entry: DownloadEntry) -> Student:
    """Return the student as they stand once this entry is their work."""
    if entry.platform == "plain" and not entry.id:
        # A bare file says nothing of who or when, so what the LMS said still holds.
        return replace(recorded, sent_as=recorded.sent_as or entry.sent_as)
    return replace(entry.without_files(), listed_as=recorded.listed_as)


def shown(student: Student) -> str:
    """Return a student's name and id for a message."""
    return label(student.name, student.id)


def _choices(students: Sequence[Student]) -> str:
    return " or ".join(label(student.folder, student.id) for student in students)


def _refuse_several(entry: DownloadEntry, senders: Sequence[Student]) -> None:
    if len(senders) > 1:
        raise UserError(
            f'The work of "{entry.sent_as}" could be from {_choices(senders)}. '
            "Take it out, and grade it alone with --student and their id or folder."
        )


def _refuse_rivals(recorded: Student, entries: Sequence[DownloadEntry]) -> None:
    """Work that came by e-mail is not handed to the first of two namesakes in a download."""
    if len(rivals := [entry for entry in entries if _sent_another_way(recorded, entry)]) > 1:
        raise UserError(
            f'The work on record for "{recorded.name}" could be from '
            f"{' or '.join(label(each.sent_as, each.id) for each in rivals)}. First grade that "
            "student's part of this download alone."
        )


def _lookalikes(entry: DownloadEntry, directory: Directory[Student]) -> list[Student]:
    found = [*directory.find(entry.sent_as), *directory.find(id=entry.id)]
    if entry.listed_as:
        found += directory.find(id=entry.listed_as.id)
    return list({student.folder: student for student in found}.values())


def _in_same_folder(recorded: Student, entry: Student) -> bool:
    return recorded.folder == entry.folder and same_student(recorded, entry)


def _sent_another_way(recorded: Student, entry: Student) -> bool:
    """Whether a student has handed in another way, such as by e-mail after an upload."""
    if recorded.listed_as and recorded.listed_as.id and entry.listed_as:
        return recorded.listed_as.id == entry.listed_as.id
    if recorded.platform == entry.platform and not recorded.sent_nothing:
        return False
    ids_differ = bool(recorded.id and entry.id and recorded.id != entry.id)
    return "plain" in (recorded.platform, entry.platform) and not ids_differ
