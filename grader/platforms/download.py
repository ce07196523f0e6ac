"""Find the students in whatever an instructor points at: a platform's download, or a folder."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from grader.errors import UserError
from grader.platforms import blackboard, brightspace, canvas, gradescope_export, moodle
from grader.platforms.feedback import best_name
from grader.platforms.gradebook import Gradebook
from grader.platforms.people import folder_key, same_student, with_folders
from grader.platforms.spreadsheet import read_table
from grader.source.outline import outline_of
from grader.source.reach import reachable
from grader.submission import limits
from grader.submission.files import (
    is_archive,
    is_code,
    lone_entry,
    module_name,
    own_children,
    plain_entry,
    without_extension,
)
from grader.submission.limits import Refusal
from grader.submission.student import DownloadEntry, Member
from grader.submission.tree import InArchive, Node, OnDisk, child_named, open_download

# Canvas is asked after these, since its names are only words and numbers.
_DISTINCTIVE = (gradescope_export, moodle, blackboard, brightspace)
# Canvas numbers the files of a whole institution.
_LEAST_FILE_ID = 100

_PAPERWORK = re.compile(r"(readme|license)(\.md|\.txt|\.rst)?|requirements\.txt|venv", re.I)
_KIT_PARTS = re.compile(r"tests?|failed|support|colab\.zip|conftest\.py|test_\w+\.py")
_OUR_CODE_HOLDERS = ("students", "feedback.zip")


def find_entries(path: Path | str, *, file: str = "solution.py") -> list[DownloadEntry]:
    """Return an entry for each student or group. ``file`` is the name that was asked for."""
    whole = lone_entry(Path(path))
    try:
        entries = _entries_at(whole, file)
    except Refusal as refusal:
        raise UserError(refusal.reason) from None
    if not entries:
        raise UserError(f"{path} holds no submissions.")
    return sorted(with_folders(entries), key=lambda entry: (folder_key(entry.name), entry.folder))


def _entries_at(whole: DownloadEntry, file: str) -> list[DownloadEntry]:
    node = whole.uploads[0].node
    taken_out = _taken_from_download(whole)
    if taken_out and any(platform.split([node])[0] for platform in _DISTINCTIVE):
        return [taken_out]
    root = _as_folder(node)
    if root.kind != "folder":
        return [taken_out or whole]
    children = _class_children(root)
    if entries := _platform_entries(children):
        return entries
    if _is_one_students(children, file):
        return [taken_out or whole]
    if entries := _wrapped_class(children, file):
        return entries
    # A class's zip may have numbers in its name too, and would lose all but one student.
    if taken_out and sum(map(_holds_code, children)) <= 1:
        return [taken_out]
    return _plain_entries(root, children)


def _taken_from_download(whole: DownloadEntry) -> DownloadEntry | None:
    """Recognise one student's file or folder by the name that a platform gave it."""
    node = whole.uploads[0].node
    entries = _platform_entries([node])
    if len(entries) != 1 or not entries[0].uploads or 0 < entries[0].attempt < _LEAST_FILE_ID:
        return None
    (entry,) = entries
    # Their other files, which the platform renamed too, may be modules that this one imports.
    neighbours = own_children(whole.beside) if whole.beside else []
    helpers = [
        upload
        for neighbour in neighbours
        if neighbour.name != node.name and is_code(neighbour.name)
        for other in _platform_entries([neighbour])
        if same_student(other, entry)
        for upload in other.uploads
    ]
    if helpers:
        return replace(entry, earlier=tuple(reversed(helpers)))
    return replace(entry, beside=whole.beside)


def _as_folder(node: Node) -> Node:
    if isinstance(node, OnDisk) and node.kind == "file" and node.name.lower().endswith(".zip"):
        return open_download(node)
    return node


def _wrapped_class(children: list[Node], file: str) -> list[DownloadEntry]:
    """Look through the folders that zipping and unpacking put around a class."""
    for _ in range(limits.FOLDER_DEPTH):
        # An instructor keeps the gradebook beside the download.
        inside = [child for child in children if not child.name.lower().endswith((".csv", ".xlsx"))]
        try:
            if len(inside) != 1 or (folder := _as_folder(inside[0])).kind != "folder":
                break
            children = _class_children(folder)
        except Refusal:
            break
        if entries := _platform_entries(children):
            return entries
        if folder is not inside[0] or _is_one_students(children, file):
            break
        if _wraps_a_class(folder, children):
            return _plain_entries(folder, children)
    return []


def _platform_entries(children: list[Node]) -> list[DownloadEntry]:
    """Return the entries of the download that these are the top of, or none.

    A file that somebody added by hand becomes an entry of its own.
    """
    entries: list[DownloadEntry] = []
    for pieces, others in (platform.split(children) for platform in (*_DISTINCTIVE, canvas)):
        # One student's file may happen to bear another platform's kind of name.
        explains_most = len(pieces) >= len(others)
        if pieces and (explains_most or not entries):
            entries = _latest_attempts(pieces) + [plain_entry(node) for node in others]
            if explains_most:
                break
    return entries


def _latest_attempts(pieces: list[DownloadEntry]) -> list[DownloadEntry]:
    by_student = defaultdict(list)
    for piece in pieces:
        by_student[piece.sent_as, piece.id, piece.members].append(piece)
    return [_latest(own) for own in by_student.values()]


def _latest(pieces: list[DownloadEntry]) -> DownloadEntry:
    times = [piece.submitted_at for piece in pieces if piece.submitted_at]
    # Where any time is unknown, so is the order, and all the files count as one attempt.
    last = max(times) if len(times) == len(pieces) else None
    if last:
        pieces = sorted(pieces, key=lambda piece: piece.submitted_at or last, reverse=True)
    latest = [piece for piece in pieces if not last or piece.submitted_at == last]
    return replace(
        latest[0],
        submitted_at=last,
        marked_late=any(piece.marked_late for piece in latest),
        attempt=max(piece.attempt for piece in latest),
        feedback_name=_feedback_name(latest),
        uploads=tuple(upload for piece in latest for upload in piece.uploads),
        earlier=tuple(upload for piece in pieces[len(latest) :] for upload in piece.uploads),
    )


def _feedback_name(pieces: list[DownloadEntry]) -> str:
    names = [piece.feedback_name for piece in pieces]
    if pieces[0].platform == "canvas":
        names = [name for name in names if not canvas.skips_feedback(name)] or names
    return best_name(names)


def _class_children(folder: Node) -> list[Node]:
    """What a class's folder holds that could be somebody's work."""
    return [
        child
        for child in own_children(folder)
        if not _PAPERWORK.fullmatch(child.name) and not _is_our_output(child)
    ]


def _plain_entries(folder: Node, children: list[Node]) -> list[DownloadEntry]:
    # GitHub Classroom clones SLUG-LOGIN into SLUG-submissions.
    slug = folder.name.removesuffix("submissions") if folder.name.endswith("-submissions") else ""
    entries = []
    for child in children:
        entry = plain_entry(child)
        if slug and _is_clone(child, slug):
            login = child.name.removeprefix(slug)
            entry = replace(entry, id=login, members=(Member(child.name, login),))
        entries.append(entry)
    return entries


def _is_one_students(children: list[Node], file: str) -> bool:
    """Whether this is a kit, or the expected file with no other code than what it imports.

    It takes such proof, since a class mistaken for a student would lose everyone else.
    """
    module = without_extension(file)
    files = [child for child in children if child.kind == "file"]
    mains = [child for child in files if child.name in (file, f"{module}.ipynb")]
    if any(child.name == "tests" and _has(child, "assignment.yaml") for child in children):
        return True
    if not mains:
        return False
    scripts = {child.name[:-3]: child for child in files if child.name.endswith(".py")}
    imported = reachable(
        [module], lambda name: _imported_names(scripts[name]) if name in scripts else ()
    )
    return all(
        module_name(child.name) in imported
        or _KIT_PARTS.fullmatch(child.name)
        or not _holds_code(child)
        for child in children
    )


def _wraps_a_class(folder: Node, children: list[Node]) -> bool:
    """Whether a folder that is alone in its parent holds a class, and not its only student."""
    if isinstance(folder, InArchive) or folder.name.lower().endswith("submissions"):
        return len(children) > 1
    with_code = [c for c in children if _holds_code(c) and not _KIT_PARTS.fullmatch(c.name)]
    return len(with_code) > 2 or sum(child.kind == "folder" for child in with_code) > 1


def _imported_names(file: Node) -> set[str]:
    with suppress(Refusal):
        outline = outline_of([file.read(limits.SOURCE_BYTES).decode("utf-8-sig", "replace")])
        return {found.module.partition(".")[0] for found in outline.imports}
    return set()


def _holds_code(node: Node, depth: int = 0) -> bool:
    if node.kind != "folder":
        return is_code(node.name) or is_archive(node.name)
    with suppress(Refusal):
        return depth > limits.FOLDER_DEPTH or any(
            _holds_code(child, depth + 1) for child in own_children(node)
        )
    return True


def _has(folder: Node, name: str) -> bool:
    with suppress(Refusal):
        return child_named(folder, name) is not None
    return False


def _is_clone(node: Node, slug: str) -> bool:
    return node.kind == "folder" and node.name.startswith(slug)


def _is_our_output(node: Node) -> bool:
    """Results that an earlier run wrote in the class's folder, and not beside a student's work."""
    with suppress(Refusal):
        students = child_named(node, "students")
        if students and students.kind == "folder":
            rest = [child for child in own_children(node) if child.name not in _OUR_CODE_HOLDERS]
            has_results = any(_has(student, "results.json") for student in students.children())
            return has_results and not any(map(_holds_code, rest))
    return False


def read_gradebook(path: Path, column: str | None, assignment_title: str) -> Gradebook:
    """Recognise an LMS's gradebook by its header."""
    platforms = (canvas, blackboard, brightspace, moodle)

    def is_header(row: list[str], next_row: list[str]) -> bool:
        return any(platform.is_header(row, next_row) for platform in platforms)

    expected = "a Canvas gradebook, a Moodle worksheet, or Blackboard's or Brightspace's grades"
    table = read_table(path, is_header, expected)
    first = table.lines[0].cells if table.lines else []
    platform = next(each for each in platforms if each.is_header(table.header, first))
    gradebook: Gradebook = platform.read_gradebook(table, column, assignment_title)
    return gradebook
