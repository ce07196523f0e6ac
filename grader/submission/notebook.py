"""A notebook's code as a program, and its text, outputs and pictures as blocks."""

import base64
import json
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from grader.source.lab.own_tests import with_marks
from grader.source.lines import CELL_MAGIC
from grader.source.notebook import Output, SavedCell, joined, parse_notebook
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


def read_notebook(text: str, name: str) -> tuple[list[str], list[Block]]:
    """Return a saved notebook's cells, with those that hold no code left empty, and its blocks."""
    try:
        notebook = parse_notebook(text)
    except (ValueError, RecursionError) as error:
        raise Refusal("unreadable", _why_unreadable(text, name, error)) from None
    cells = [
        joined(with_marks(cell.text if cell.kind == "code" else "", cell.metadata))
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


def _blocks(cell: SavedCell, file: str) -> Iterator[Block]:
    text = cell.text.rstrip()
    if cell.kind == "code" and (_CHECK.fullmatch(text) or _GRADER_IMPORT.search(text)):
        return
    yield Block("code" if cell.kind == "code" else "markdown", text, file)
    for name, data in cell.attachments.items():
        yield replace(_shown(Output(data=data), file), name=joined(name))
    for output in cell.outputs:
        yield _shown(output, file)


def _shown(output: Output, file: str) -> Block:
    """The richest form of an output that can be shown without running anything."""
    for media_type in _IMAGE_TYPES:
        if image := output.content(media_type):
            if image.lstrip().startswith("<"):
                image = base64.b64encode(image.encode()).decode()
            return Block("image", "".join(image.split()), file, media_type)
    if formatted := output.content("text/markdown") or output.content("text/latex"):
        return Block("markdown", formatted, file)
    error = f"{output.ename}: {output.evalue}" if output.ename else ""
    text = output.content("text/plain") or output.printed or joined(error)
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
