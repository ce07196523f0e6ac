"""Decide whether work that arrives takes the place of that on record: whose it is, and how new."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal
from zipfile import BadZipFile, ZipFile

from grader.course.record.folder import ResultsFolder, StoredAttempt
from grader.errors import UserError
from grader.submission.answer import Submission, read_submission
from grader.submission.files import File, module_name
from grader.submission.library import Asked
from grader.submission.student import DownloadEntry, Student
from grader.submission.tree import OnDisk

# A zip keeps its dates to two seconds.
_SAME_MOMENT_SECONDS = 2
# Tools that leave dates out of a zip write 1980.
_FIRST_REAL_YEAR = 2000

# "dated earlier" is a guess from the files' dates alone, so a person is told of it.
Age = Literal["newer", "older", "dated earlier"]


def age_of(arrival: StoredAttempt, kept: StoredAttempt, replaced: Sequence[StoredAttempt]) -> Age:
    """Say whether work that differs from the ``kept`` one is newer, if its platform does not.

    ``replaced`` is the student's work that was on record earlier.
    """
    if kept.student.is_older_than(arrival.student):
        return "newer"
    is_dated_earlier = 0 < arrival.dated < kept.dated - _SAME_MOMENT_SECONDS
    if any(is_same_work(arrival, each) for each in replaced):
        # This is an old download that is given again, unless a file was changed back where it lay.
        return "older" if is_dated_earlier or arrival.source != kept.source else "newer"
    # The instructor has picked a single file, or has deleted some from a doubtful upload.
    is_picked = arrival.came_alone or _has_fewer_files(arrival.submission, kept.submission)
    return "dated earlier" if is_dated_earlier and not is_picked else "newer"


def _has_fewer_files(arrival: Submission, kept: Submission) -> bool:
    """Whether this is an upload that could not be graded, with nothing new in it."""
    own = (block for block in arrival.writing.blocks if block.file)
    return kept.status != "graded" and all(block in kept.writing.blocks for block in own)


def is_same_work(one: StoredAttempt, other: StoredAttempt) -> bool:
    """Compare the files if they were kept, since an edited assignment may choose another one."""
    if one.files and other.files:
        return (one.files, one.submission.writing) == (other.files, other.submission.writing)
    return one.submission == other.submission


def date_of_zip(path: Path) -> float:
    """Return the newest date in a zip, which copying it leaves alone. Return 0 for no date."""
    with suppress(OSError, BadZipFile, ValueError, OverflowError), ZipFile(path) as archive:
        newest = max(member.date_time for member in archive.infolist())
        if newest[0] >= _FIRST_REAL_YEAR:
            return min(time.time(), time.mktime((*newest, 0, 0, -1)))
    return 0


def date_on_disk(entry: DownloadEntry, files: Sequence[File]) -> float:
    """Return when the newest of an entry's files was written, or 0 if none lies on disk."""
    nodes = [*(upload.node for upload in entry.uploads), *(file.node for file in files)]
    paths = [node.path for node in nodes if isinstance(node, OnDisk) and node.kind == "file"]
    with suppress(OSError, ValueError):
        return min(time.time(), max(map(os.path.getmtime, paths)))
    return 0


def refuse_namesakes(
    entries: Sequence[DownloadEntry],
    recorded: Sequence[Student],
    results: ResultsFolder,
    source: str,
    asked: Asked,
) -> None:
    """Stop before work that has only a name replaces that of somebody who may be a namesake."""
    students = {student.folder: student for student in recorded}
    known = [(entry, students[entry.folder]) for entry in entries if entry.folder in students]
    missing = [students[folder] for folder in students.keys() - {entry.folder for entry in entries}]
    only_named = [(entry, student) for entry, student in known if _has_only_a_name(entry, student)]
    if not only_named:
        return
    # A download in which most names are known is taken for the same class. It may still be another
    # section if each has students whom the other lacks, and none of its work has been seen before.
    if len(entries) > 1 and 2 * len(known) > len(entries):
        each_has_its_own = missing and len(known) < len(entries)
        is_new = (_is_new_work(entry, student, results, asked) for entry, student in known)
        if not (each_has_its_own and all(is_new)):
            return
    for entry, student in only_named:
        kept = results.attempt(student)
        if kept is None:
            continue
        if len(entries) == 1:
            is_doubtful = _may_not_be_a_name(entry, kept, source, asked, in_class=bool(missing))
        else:
            is_doubtful = _may_be_another_section(kept, missing, results, source)
        if is_doubtful and _is_new_work(entry, student, results, asked):
            raise UserError(
                f'"{entry.sent_as}" is on record with other work, and a name alone does not show '
                "that this is the same student. If it is, add --replace. If not, rename "
                f"{entry.uploads[0].name}, or grade it alone with --student and another name."
            )


def _has_only_a_name(entry: DownloadEntry, recorded: Student) -> bool:
    """Whether nothing but its name says whose this is: no LMS, no id and no gradebook's row."""
    has_same_row = entry.listed_as is not None and entry.listed_as == recorded.listed_as
    return entry.platform == "plain" and not entry.id and not has_same_row


def _may_not_be_a_name(
    entry: DownloadEntry, kept: StoredAttempt, source: str, asked: Asked, *, in_class: bool
) -> bool:
    """Whether a lone file's name, such as solution.py or hw3.py, may be that of any student."""
    if module_name(entry.uploads[0].name).casefold() == module_name(asked.file).casefold():
        return in_class or kept.source != source
    return kept.named_by_file and in_class and kept.source != source


def _may_be_another_section(
    kept: StoredAttempt, missing: Sequence[Student], results: ResultsFolder, source: str
) -> bool:
    """Whether the work comes from another place, or from one that has lost students since."""
    attempts = filter(None, map(results.attempt, missing))
    return kept.source != source or any(attempt.source == source for attempt in attempts)


def _is_new_work(
    entry: DownloadEntry, student: Student, results: ResultsFolder, asked: Asked
) -> bool:
    submission = read_submission(entry, asked)
    seen = filter(None, [results.attempt(student), *results.replaced(student)])
    return all(submission != each.submission for each in seen)
