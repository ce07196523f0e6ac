"""What a file's name says about it."""

import re

_ARCHIVE = re.compile(r"\.(zip|tgz|tar|tar(-\d+)?\.gz)$", re.I)
_FOREIGN_ARCHIVE = re.compile(r"\.(rar|7z|tar\.(bz2|xz|zst))$", re.I)
# Browsers and editors add a second extension when they save.
_NOTEBOOK = re.compile(r"\.ipynb(\.txt|\.json)?$", re.I)
_PYTHON = re.compile(r"(\.py){1,3}(\.txt)?$", re.I)
# Canvas adds "-1" or a UUID to a name that it has seen before, and browsers add " (1)".
_COPY_MARKS = re.compile(r"(-\d+|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}| ?\(\d+\)){1,4}$")
_CLUTTER = {
    "__macosx",
    "__pycache__",
    "desktop.ini",
    "dist-packages",
    "node_modules",
    "site-packages",
    "thumbs.db",
}


def is_archive(name: str) -> bool:
    return bool(_ARCHIVE.search(name))


def is_foreign_archive(name: str) -> bool:
    return bool(_FOREIGN_ARCHIVE.search(name))


def is_notebook(name: str) -> bool:
    return bool(_NOTEBOOK.search(name))


def is_code(name: str) -> bool:
    return is_notebook(name) or bool(_PYTHON.search(name))


def is_plain_text(name: str) -> bool:
    return name.lower().endswith(".txt") or "." not in name


def is_clutter(name: str) -> bool:
    """Whether a system or an editor made it, and not the student."""
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def without_extension(name: str) -> str:
    for extension in (_ARCHIVE, _FOREIGN_ARCHIVE, _NOTEBOOK, _PYTHON):
        if found := extension.search(name):
            return name[: found.start()] or name
    return name.rpartition(".")[0] or name


def module_name(name: str) -> str:
    """The name that a file was imported by before anything renamed it.

    >>> module_name("helpers-1 (2).py")
    'helpers'
    """
    return _COPY_MARKS.sub("", without_extension(name))
