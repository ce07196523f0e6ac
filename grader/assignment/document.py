"""Parse YAML strictly, and remember the line of everything in it."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.errors import UserError

Location = tuple[str | int, ...]

MAX_BYTES = 1_000_000
MAX_DEPTH = 30
# Counted with aliases expanded, so that a few nested ones cannot fill the memory.
MAX_VALUES = 200_000

_FLOAT = re.compile(r"[-+]?((\d+\.?\d*|\.\d+)[eE][-+]?\d+|\.\d+)$")
# Causes of syntax errors that are hard to see in an editor.
_ADVICE = [
    (rb"(?m)^ *\t", "indent with spaces, not tabs"),
    (rb"(?m)(^ *|:)\xc2\xa0", "replace the no-break spaces with ordinary ones"),
    (rb"\A\s*```", "remove the ``` lines around the text"),
]
# What the parser's own words usually mean.
_MEANINGS = {
    "mapping values": "put text that holds ': ' in 'single quotes', or check the indentation",
    "cannot start any token": "put text that begins with `, @ or % in 'single quotes'",
    "escape character": "put text with backslashes in 'single quotes'",
    "expected key": "check the indentation, and quote text that begins with [, { or a quote",
    "another document": "remove the --- line",
}


class _YamlLoader(yaml.CSafeLoader):
    """Reads 1e-9 and -.5 as the numbers that they are, which YAML 1.1 does not."""

    def construct_object(self, node: yaml.Node, deep: bool = False) -> Any:
        try:
            return super().construct_object(node, deep)
        except ValueError as error:  # Such as 30 February.
            raise _refusal(node.start_mark, str(error)) from None


class Dumper(yaml.SafeDumper):
    """Quotes the text "1e-9", which would otherwise be read back as a number."""


for _side in (_YamlLoader, Dumper):
    _side.add_implicit_resolver("tag:yaml.org,2002:float", _FLOAT, list("-+.0123456789"))


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    lines: dict[Location, int]
    # The items that other files supply, by where they stand here: the file, and their place in it.
    parts: dict[Location, tuple["Document", int]] = field(default_factory=dict)

    @property
    def part_files(self) -> set[Path]:
        return {part.path for part, _ in self.parts.values()}

    def error(self, location: Location, message: str) -> UserError:
        if location[:1] == ("functions",) and location[:2] not in self.lines:
            # A variable is handled as a function, but is written elsewhere.
            location = ("variables", *location[1:])
        for at, (part, index) in self.parts.items():
            if location[: len(at)] == at:
                return part.error((index, *location[len(at) :]), message)
        while location and location not in self.lines:
            location = location[:-1]
        return UserError(f"{self.path}, line {self.lines.get(location, 1)}: {message}")


def nearest(name: object, valid: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    names = sorted(valid)
    close = difflib.get_close_matches(str(name).lower(), names, n=1, cutoff=0)
    return f"; the nearest valid name is {close[0]!r}" if close else ""


def read_document(path: Path) -> Document:
    if path.stat().st_size > MAX_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes")
    content = path.read_bytes()
    lines: dict[Location, int] = {}
    try:
        _limit_depth(content)
        loader = _YamlLoader(content)
        root = loader.get_single_node()
        if root is None:
            raise UserError(f"{path} is empty")
        _index(root, (), lines)
        return Document(path, loader.construct_document(root), lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = [say for sign, say in _ADVICE if re.search(sign, content)]
        advice += [say for words, say in _MEANINGS.items() if words in str(error.problem)]
        message = "; ".join([str(error.problem), *advice[:1]])
        raise UserError(f"{path}, line {line}: {message}") from None
    except yaml.YAMLError:
        raise UserError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def read_hint_files(document: Document) -> None:
    """Put the hints that a file lists in the place of its name, which ``hints`` is or holds."""
    for section in ("functions", "variables"):
        entries = document.data.get(section) if isinstance(document.data, dict) else None
        for name, entry in entries.items() if isinstance(entries, dict) else ():
            match entry:
                case {"hints": str() | list() as hints}:
                    items = [hints] if isinstance(hints, str) else hints
                    entry["hints"] = _hints(document, (section, name, "hints"), items)


def _hints(document: Document, at: Location, items: list[object]) -> list[object]:
    hints: list[object] = []
    for position, item in enumerate(items):
        if not isinstance(item, str):
            hints.append(item)
            continue
        if not (path := document.path.parent / item).is_file():
            raise document.error((*at, position), f"hints: there is no file {item}")
        part = read_document(path)
        if not isinstance(part.data, list):
            raise part.error((), "a file of hints holds a list, each item beginning with -")
        for index, hint in enumerate(part.data):
            document.parts[(*at, len(hints))] = part, index
            hints.append(hint)
    return hints


def _refusal(mark: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def _limit_depth(content: bytes) -> None:
    """libyaml builds nodes by recursion in C, where deep nesting would crash the process."""
    depth = 0
    for event in yaml.parse(content, _YamlLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _refusal(event.start_mark, f"nested more than {MAX_DEPTH} deep")


def _refuse_split_text(node: yaml.CollectionNode) -> None:
    """Between braces or brackets a comma ends a value, also in ``max(a, b)`` or a sentence."""
    is_mapping = isinstance(node, yaml.MappingNode)
    for key, value in node.value if is_mapping else ((None, item) for item in node.value):
        if isinstance(value, yaml.ScalarNode) and not value.style:
            unclosed = value.value.count("(") > value.value.count(")")
            if unclosed or (key and " " in key.value and not value.value):
                problem = "between { } or [ ], put text that holds a comma in 'single quotes'"
                raise _refusal(value.start_mark, problem)


def _index(node: yaml.Node, location: Location, lines: dict[Location, int]) -> None:
    if len(location) > MAX_DEPTH or len(lines) > MAX_VALUES:
        raise _refusal(node.start_mark, f"aliases expand past {MAX_VALUES:,} values or too deep")
    lines.setdefault(location, node.start_mark.line + 1)
    if isinstance(node, yaml.CollectionNode) and node.flow_style:
        _refuse_split_text(node)
    if isinstance(node, yaml.SequenceNode):
        for position, item in enumerate(node.value):
            _index(item, (*location, position), lines)
    elif isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            inner = (*location, str(key.value))
            if inner in lines:
                raise _refusal(key.start_mark, f"{key.value!r} is already on line {lines[inner]}")
            lines[inner] = key.start_mark.line + 1
            _index(value, inner, lines)
