"""Read a folder or zip with one entry a student, and tell it from one student's own folder."""

import re
from contextlib import suppress
from pathlib import Path

from grader.errors import UserError
from grader.intake import limits, names
from grader.intake.entry import Entry, Upload
from grader.intake.files import own_children
from grader.intake.limits import Refusal
from grader.intake.nodes import InArchive, Node, child_named, node_at
from grader.intake.outline import outline_of

_PAPERWORK = re.compile(r"(readme|license)(\.md|\.txt|\.rst)?|requirements\.txt|venv", re.I)
_KIT_PARTS = re.compile(r"tests?|failed|support|colab\.zip|conftest\.py|test_\w+\.py")
_OUR_CODE_HOLDERS = ("students", "feedback.zip")


def lone_entry(path: Path) -> Entry:
    """The entry of a path that is known to be one student's."""
    if not path.exists():
        raise UserError(f"{path} does not exist.")
    node = node_at(path)
    is_source = node.kind == "file" and not names.is_archive(node.name)
    return plain_entry(node, beside=node_at(Path(node.path).parent) if is_source else None)


def plain_entry(node: Node, *, id: str = "", beside: Node | None = None) -> Entry:
    student = node.name if node.kind == "folder" else names.without_extension(node.name)
    return Entry(student, id, uploads=(Upload(node.name, node),), beside=beside)


def class_children(folder: Node) -> list[Node]:
    """What a class's folder holds that could be somebody's work."""
    return [
        child
        for child in own_children(folder)
        if not _PAPERWORK.fullmatch(child.name) and not _is_our_output(child)
    ]


def plain_entries(folder: Node, children: list[Node]) -> list[Entry]:
    # GitHub Classroom clones SLUG-LOGIN into SLUG-submissions.
    slug = folder.name.removesuffix("submissions") if folder.name.endswith("-submissions") else ""
    return [
        plain_entry(child, id=child.name[len(slug) :] if slug and _is_clone(child, slug) else "")
        for child in children
    ]


def is_one_students(children: list[Node], file: str) -> bool:
    """Whether this is a kit, or the expected file with no other code than what it imports.

    It takes such proof, since a class mistaken for a student would lose everyone else.
    """
    module = names.without_extension(file)
    files = [child for child in children if child.kind == "file"]
    mains = [child for child in files if child.name in (file, f"{module}.ipynb")]
    if any(child.name == "tests" and _has(child, "assignment.yaml") for child in children):
        return True
    if not mains:
        return False
    imported = {module}
    for child in mains + files:
        if child.name.endswith(".py") and child.name[:-3] in imported:
            imported |= _imported_names(child)
    return all(
        names.module_name(child.name) in imported
        or _KIT_PARTS.fullmatch(child.name)
        or not _holds_code(child)
        for child in children
    )


def wraps_a_class(folder: Node, children: list[Node]) -> bool:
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
        return names.is_code(node.name) or names.is_archive(node.name)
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
