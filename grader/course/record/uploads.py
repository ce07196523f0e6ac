"""Keep a student's code files where there was a choice among them, so that it can be made again.

Which file is the answer depends on what the assignment asks for, and an edit can change that.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from grader.course.record.folder import KeptFile, StoredAttempt
from grader.submission import limits
from grader.submission.answer import Submission, read_submission
from grader.submission.files import File, Reader, is_code, is_plain_text
from grader.submission.library import Asked
from grader.submission.limits import Refusal
from grader.submission.student import DownloadEntry, Upload
from grader.submission.tree import InArchive

_ASK_AGAIN = (
    "The assignment's functions have changed, and so may the file that is the answer. "
    "The folder lacks their other files, so give their work again."
)


def listed_files(entry: DownloadEntry, asked: Asked) -> list[File]:
    """Return the files of the latest attempt, or none if some cannot be opened."""
    reader = Reader(asked.file)
    try:
        files = reader.list_files(entry.uploads)
    except Refusal:
        return []
    return [] if reader.unopened else files


def files_to_keep(
    entry: DownloadEntry, files: Sequence[File], asked: Asked
) -> list[list[KeptFile]]:
    """Return the latest attempt's files, then each earlier upload's. One script needs none."""
    is_one_script = sum(is_code(file.path.name) for file in files) == 1 and not entry.earlier
    if is_one_script or entry.beside or not files:
        return []
    earlier = (u for u in entry.earlier if u.node.kind == "folder" or is_code(u.name))
    uploads = [
        files,
        *(listed_files(DownloadEntry("", uploads=(each,)), asked) for each in earlier),
    ]
    kept: list[list[KeptFile]] = []
    room = limits.NOTEBOOK_BYTES
    try:
        for upload in uploads:
            kept.append([])
            for file in upload:
                content = _content(file, room)
                room -= len(content)
                kept[-1].append(KeptFile(str(file.path), file.node.kind, content))
    except Refusal:
        return []
    return kept


def chosen_again(attempt: StoredAttempt, asked: Asked, asked_before: Sequence[str]) -> Submission:
    """Return the submission that reading the same upload would give now."""
    writing = attempt.submission.writing
    if attempt.files:
        latest, *earlier = (Upload("", _folder(files)) for files in attempt.files)
        entry = DownloadEntry("", uploads=(latest,), earlier=tuple(earlier))
        return replace(read_submission(entry, asked), writing=writing)
    had_choice = len({block.file for block in writing.blocks if is_code(block.file)}) > 1
    if had_choice and set(asked_before) != set(asked.functions):
        return Submission(None, "ambiguous", _ASK_AGAIN, writing=writing)
    return attempt.submission


def _content(file: File, room: int) -> bytes:
    """Of a file that cannot hold code, the name is enough."""
    name = file.path.name
    if file.node.kind != "file" or not (is_code(name) or is_plain_text(name)):
        return b""
    if is_code(name):
        return file.node.read(room)
    try:
        return file.node.read(min(room, limits.SOURCE_BYTES))
    except Refusal:
        return b""


def _folder(files: Sequence[KeptFile]) -> InArchive:
    folder = InArchive("", "folder")
    for file in files:
        folder.add(file.path, file.kind, len(file.content), partial(bytes, file.content))
    return folder
