"""Read a saved Jupyter notebook, whether an instructor's or a student's.

Only the cells' types and text must be in order. Anything else that is odd is left out, so that it
never keeps code from being graded.
"""

import json
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec

# A notebook saves text whole, or as a list of lines.
_Text = str | list[str]
# A cell's attachments: by name, and then by media type, each picture in base64.
Pictures = dict[str, dict[str, Any]]
_Part = TypeVar("_Part")


class Output(msgspec.Struct):
    """What a cell printed (``text``), displayed (``data``, by media type) or raised."""

    text: _Text = ""
    data: dict[str, object] = {}
    ename: str = ""
    evalue: str = ""

    @property
    def printed(self) -> str:
        return joined(self.text)

    def content(self, media_type: str) -> str:
        value = self.data.get(media_type)
        return joined(value if isinstance(value, str) else _as(list[str], value))


@dataclass(frozen=True)
class SavedCell:
    """``kind`` is "code", "markdown" or "raw"."""

    kind: str
    text: str
    metadata: dict[str, Any] = field(default_factory=dict)
    attachments: Pictures = field(default_factory=dict)
    outputs: list[Output] = field(default_factory=list)
    was_run: bool = False


@dataclass(frozen=True)
class SavedNotebook:
    cells: list[SavedCell]
    metadata: dict[str, Any]


class _JsonCell(msgspec.Struct):
    cell_type: str
    source: _Text | None = ""
    metadata: object = None
    attachments: object = None
    outputs: object = None
    execution_count: object = None


class _JsonNotebook(msgspec.Struct):
    cells: list[_JsonCell]
    metadata: object = None


def parse_notebook(text: str) -> SavedNotebook:
    """Raise ValueError or RecursionError if the text is no notebook."""
    # msgspec's own parser would refuse the NaN and the raw tabs that some notebooks hold.
    notebook = msgspec.convert(json.loads(text, strict=False), _JsonNotebook)
    return SavedNotebook(list(map(_cell, notebook.cells)), _as(dict[str, Any], notebook.metadata))


def _cell(saved: _JsonCell) -> SavedCell:
    return SavedCell(
        kind=saved.cell_type,
        text=joined(saved.source or "").replace("\r\n", "\n").replace("\r", "\n"),
        metadata=_as(dict[str, Any], saved.metadata),
        attachments=_as(Pictures, saved.attachments),
        outputs=_as(list[Output], saved.outputs),
        was_run=saved.execution_count is not None or bool(saved.outputs),
    )


def _as(kind: type[_Part], value: object) -> _Part:
    """Return the value if it has this type, and otherwise an empty one that has."""
    try:
        return msgspec.convert(value, kind) if value else kind()
    except msgspec.ValidationError:
        return kind()


def joined(text: _Text) -> str:
    """Return the text whole. JSON can hold half a character, which could not be stored or sent."""
    whole = text if isinstance(text, str) else "".join(text)
    return whole if whole.isascii() else whole.encode(errors="replace").decode()
