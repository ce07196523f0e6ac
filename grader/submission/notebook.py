"""A notebook's code as a program, and its text, outputs and pictures as blocks."""

import base64
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from grader.source.lab.own_tests import with_marks
from grader.source.lines import CELL_MAGIC
from grader.source.outline import Outline
from grader.source.program import Program, Source
from grader.submission import limits
from grader.submission.limits import Refusal
from grader.submission.writing import Block

_WRITTEN_FILE = re.compile(r"""(-a |--append )?["']?(?:\S*/)?(\w+)\.py["']?""")
_GRADER_IMPORT = re.compile(r"^[ \t]*(?:from|import) grader\b", re.M)
_CHECK = re.compile(r"check ?\(.*\);?")
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/svg+xml")
_CONFLICT = re.compile(r"^\s*<{7} ", re.M)
_COLOUR = re.compile(r"\x1b\[[\d;]*m")

_Text = str | list[str]


class _Cell(msgspec.Struct):
    cell_type: str
    source: _Text | None = ""
    # These are only shown, so nothing odd in them may keep the code from being graded.
    outputs: Any = None
    attachments: Any = None
    metadata: Any = None


class _Output(msgspec.Struct):
    text: _Text = ""
    data: dict[str, Any] = {}
    ename: str = ""
    evalue: str = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def read_notebook(text: str, name: str) -> tuple[list[str], list[Block]]:
    """Return a saved notebook's cells, with those that hold no code left empty, and its blocks."""
    try:
        notebook = msgspec.convert(json.loads(text, strict=False), _Notebook)
    except (ValueError, RecursionError) as error:
        raise Refusal("unreadable", _why_unreadable(text, name, error)) from None
    cells = [
        _joined(with_marks(_joined(cell.source) if cell.cell_type == "code" else "", cell.metadata))
        for cell in notebook.cells
    ]
    limits.check_size(f"The code in {name}", sum(map(len, cells)), limits.SOURCE_BYTES)
    return cells, [block for cell in notebook.cells for block in _blocks(cell, name) if block.text]


def _why_unreadable(text: str, name: str, error: Exception) -> str:
    if conflict := _CONFLICT.search(text):
        line = text.count("\n", 0, conflict.end()) + 1
        return (
            f"{name} holds an unresolved merge conflict at line {line}. In a text editor, keep one "
            "side of each <<<<<<< ... >>>>>>> and delete the marks."
        )
    if isinstance(error, json.JSONDecodeError):
        return f"{name} is damaged or cut short at line {error.lineno}. Save it again from Jupyter."
    return f"{name} is not a notebook of today's format ({error}). Save it again from Jupyter."


def _joined(text: _Text | None) -> str:
    """JSON can hold half of a character, which could not be stored or sent."""
    return "".join(text or "").encode(errors="replace").decode()


def _blocks(cell: _Cell, file: str) -> Iterator[Block]:
    text = _joined(cell.source).replace("\r\n", "\n").rstrip()
    if cell.cell_type == "code" and (_CHECK.fullmatch(text) or _GRADER_IMPORT.search(text)):
        return
    yield Block("code" if cell.cell_type == "code" else "markdown", text, file)
    with suppress(msgspec.ValidationError):
        attached = msgspec.convert(cell.attachments or {}, dict[str, dict[str, Any]])
        for name, data in attached.items():
            yield replace(_shown(_Output(data=data), file), name=_joined(name))
        for output in msgspec.convert(cell.outputs or [], list[_Output]):
            yield _shown(output, file)


def _shown(output: _Output, file: str) -> Block:
    """The richest form of an output that can be shown without running anything."""

    def content(media_type: str) -> str:
        return _joined(msgspec.convert(output.data.get(media_type, ""), _Text))

    for media_type in _IMAGE_TYPES:
        if image := content(media_type):
            if image.lstrip().startswith("<"):
                image = base64.b64encode(image.encode()).decode()
            return Block("image", "".join(image.split()), file, media_type)
    if formatted := content("text/markdown") or content("text/latex"):
        return Block("markdown", formatted, file)
    error = f"{output.ename}: {output.evalue}" if output.ename else ""
    text = content("text/plain") or _joined(output.text or error)
    if len(text) > limits.OUTPUT_CHARACTERS:
        half = limits.OUTPUT_CHARACTERS // 2
        text = f"{text[:half]}\n[the middle of this output is not shown]\n{text[-half:]}"
    return Block("output", _COLOUR.sub("", text), file)


def cells_to_program(cells: Sequence[str], name: str, file: str = "") -> Program:
    """Return the cells that hold code, each labelled with its number.

    A file that the notebook writes and then imports becomes a module. Any other ``%%writefile`` of
    Python, and always that of the assignment's own ``file``, counts as an ordinary cell.
    """
    main, written = [], dict[Source, re.Match[str]]()
    for number, cell in enumerate(cells, 1):
        source = Source(f"{name}, cell {number}", re.sub(r"\r\n?", "\n", cell))
        magic = CELL_MAGIC.match(source.text)
        if magic and magic[2] in ("writefile", "file"):
            if not (target := _WRITTEN_FILE.fullmatch(magic[3].strip())):
                continue
            written[source] = target
        if source.text.strip():
            main.append(source)
    imported = {found.module for found in Outline(main).imports} if written else set()
    imported.discard(file.removesuffix(".py"))
    modules: dict[str, Source] = {}
    for source, target in written.items():
        appends, module = target.groups()
        if module in imported:
            main.remove(source)
            if appends and module in modules:
                source = Source(f"{name}, {module}.py", f"{modules[module].text}\n{source.text}")
            modules[module] = source
    return Program(tuple(main), modules, is_notebook=True)
