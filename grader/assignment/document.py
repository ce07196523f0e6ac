"""Parse YAML strictly, and remember the line of everything in it."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from grader.errors import UserError

Location = tuple[str | int, ...]

MAX_BYTES = 1_000_000
MAX_DEPTH = 30
# Counted with aliases expanded, so that a few nested ones cannot fill the memory.
MAX_VALUES = 200_000

_FLOAT = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+$")
# Causes of syntax errors that are hard to see in an editor.
_ADVICE = [
    (rb"(?m)^ *\t", "indent with spaces, not tabs"),
    (rb"(?m)(^ *|:)\xc2\xa0", "replace the no-break spaces with ordinary ones"),
    (rb"\A\s*```", "remove the ``` lines around the text"),
]


class _Loader(yaml.CSafeLoader):
    """Reads 1e-9 as the number that it is, which YAML 1.1 does not."""


class Dumper(yaml.SafeDumper):
    """Quotes the text "1e-9", which would otherwise be read back as a number."""


for _side in (_Loader, Dumper):
    _side.add_implicit_resolver("tag:yaml.org,2002:float", _FLOAT, list("-+.0123456789"))


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    lines: dict[Location, int]

    def error(self, location: Location, message: str) -> UserError:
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
        loader = _Loader(content)
        root = loader.get_single_node()
        if root is None:
            raise UserError(f"{path} is empty")
        _index(root, (), lines)
        return Document(path, loader.construct_document(root), lines)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        advice = next((f"; {say}" for sign, say in _ADVICE if re.search(sign, content)), "")
        raise UserError(f"{path}, line {line}: {error.problem}{advice}") from None
    except yaml.YAMLError:
        raise UserError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise UserError(f"{path}: {error}") from None


def _refusal(mark: Any, problem: str) -> yaml.MarkedYAMLError:
    return yaml.MarkedYAMLError(problem=problem, problem_mark=mark)


def _limit_depth(content: bytes) -> None:
    """libyaml builds nodes by recursion in C, where deep nesting would crash the process."""
    depth = 0
    for event in yaml.parse(content, _Loader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise _refusal(event.start_mark, f"nested more than {MAX_DEPTH} deep")


def _index(node: yaml.Node, location: Location, lines: dict[Location, int]) -> None:
    if len(location) > MAX_DEPTH or len(lines) > MAX_VALUES:
        raise _refusal(node.start_mark, f"aliases expand past {MAX_VALUES:,} values or too deep")
    lines.setdefault(location, node.start_mark.line + 1)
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
