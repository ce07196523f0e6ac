"""Find the students in whatever an instructor points at."""

import hashlib
import re
import unicodedata
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from grader.errors import UserError
from grader.intake import limits, plain
from grader.intake.entry import Entry, Member
from grader.intake.limits import Refusal
from grader.intake.nodes import Node, OnDisk
from grader.intake.platforms import platform_entries

__all__ = ["Entry", "Member", "find_entries"]

_UNSAFE = re.compile(r'[\\/:*?"<>|]|^[. ]|[. ]$')
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.I)
_FOLDER_BYTES = 120


def find_entries(path: Path | str, *, file: str = "solution.py") -> list[Entry]:
    """Return an entry for each student or group. ``file`` is the name that was asked for."""
    whole = plain.lone_entry(Path(path))
    try:
        root = _as_folder(whole.uploads[0].node)
        entries = _entries_in(root, whole, file) if root.kind == "folder" else [whole]
    except Refusal as refusal:
        raise UserError(refusal.reason) from None
    if not entries:
        raise UserError(f"{path} holds no submissions.")
    return sorted(_with_folders(entries), key=lambda entry: (_key(entry.student), entry.folder))


def _as_folder(node: Node) -> Node:
    if isinstance(node, OnDisk) and node.kind == "file" and node.name.lower().endswith(".zip"):
        from grader.intake.archives import open_download

        return open_download(node)
    return node


def _entries_in(root: Node, whole: Entry, file: str) -> list[Entry]:
    children = plain.class_children(root)
    if entries := platform_entries(children):
        return entries
    if plain.is_one_students(children, file):
        return [whole]
    return _wrapped_class(children, file) or plain.plain_entries(root, children)


def _wrapped_class(children: list[Node], file: str) -> list[Entry]:
    """Look through the folders that zipping and unpacking put around a class."""
    for _ in range(limits.FOLDER_DEPTH):
        # An instructor keeps the gradebook beside the download.
        inside = [child for child in children if not child.name.lower().endswith((".csv", ".xlsx"))]
        try:
            if len(inside) != 1 or (folder := _as_folder(inside[0])).kind != "folder":
                break
            children = plain.class_children(folder)
        except Refusal:
            break
        if entries := platform_entries(children):
            return entries
        if folder is not inside[0] or plain.is_one_students(children, file):
            break
        if plain.wraps_a_class(folder, children):
            return plain.plain_entries(folder, children)
    return []


def _with_folders(entries: list[Entry]) -> list[Entry]:
    """Name each folder for its student. Namesakes all get a suffix, so none depends on order."""
    folders = [_safe(entry.student) for entry in entries]
    for suffix in (_id_suffix, _digest_suffix):
        uses = Counter(map(_key, folders))
        folders = [
            folder if uses[_key(folder)] == 1 else folder + suffix(entry)
            for folder, entry in zip(folders, entries, strict=True)
        ]
    # What still collides is one name listed twice in a zip.
    taken: set[str] = set()
    for position, folder in enumerate(folders):
        while _key(folder) in taken:
            folder += "+"
        taken.add(_key(folder))
        folders[position] = folder
    return [replace(entry, folder=folder) for entry, folder in zip(entries, folders, strict=True)]


def _id_suffix(entry: Entry) -> str:
    return f"-{_safe(entry.id)}" if entry.id else ""


def _digest_suffix(entry: Entry) -> str:
    identity = repr((entry.student, entry.members or [upload.name for upload in entry.uploads]))
    return f"-{hashlib.sha256(identity.encode()).hexdigest()[:6]}"


def _safe(name: str) -> str:
    name = "".join(letter if letter.isprintable() else "_" for letter in name)
    name = _UNSAFE.sub("_", name.encode()[:_FOLDER_BYTES].decode(errors="ignore"))
    return f"_{name}" if not name or _WINDOWS_DEVICE.fullmatch(name) else name


def _key(name: str) -> str:
    """Windows and macOS take names that differ only in case or composition for the same."""
    return unicodedata.normalize("NFKD", name).casefold()
