"""A draft's YAML as text: short things on one line, and prose as it was typed."""

import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypedDict

import yaml

from grader.cases.drawing.ranges import Values

# A mapping or list under one of these keys has a line for each item, and each item has one line.
_A_LINE_EACH = ("given", "cases", "hidden_cases")
_ON_ONE_LINE = ("expect", "files", "packages", "allow_in_kit", "hidden")


class DraftYaml(TypedDict):
    """The keys of assignment.yaml that a draft sets."""

    grader: int
    title: str
    source: str
    files: list[str]
    packages: list[str]
    allow_in_kit: list[str]
    own_tests: dict[str, list[str]]
    functions: dict[str, Values]
    variables: dict[str, Values]
    questions: dict[str, Values]


@dataclass
class _OneLine:
    value: object


class _DraftDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_data(self, data: object) -> yaml.Node:
        if isinstance(data, _OneLine):
            node = self.represent_data(data.value)
            if isinstance(node, yaml.CollectionNode):
                node.flow_style = True
            return node
        if isinstance(data, str) and "\n" in data:
            return self.represent_scalar("tag:yaml.org,2002:str", data, style="|")
        return super().represent_data(data)


def yaml_text(data: Mapping[str, object], notes: list[str]) -> str:
    """Return the file, with the notes as comments at its top."""
    items = [textwrap.fill(note, 98, initial_indent="- ", subsequent_indent="  ") for note in notes]
    comments = textwrap.indent("\n".join(["For you to decide:", *items, ""]), "# ") if notes else ""
    text = yaml.dump(
        _arranged(data), Dumper=_DraftDumper, sort_keys=False, allow_unicode=True, width=1000
    )
    return comments + text


def _arranged(value: object, key: str = "", parent: str = "") -> object:
    # Under these the keys are the lab's own names, which may be any word.
    is_name = parent in ("functions", "variables", "questions")
    if key in _ON_ONE_LINE and not is_name:
        return _OneLine(value)
    if key in _A_LINE_EACH and not is_name:
        if isinstance(value, dict):
            return {name: _OneLine(item) for name, item in value.items()}
        if isinstance(value, list):
            return [_arranged(item, key) if key == "given" else _OneLine(item) for item in value]
    if isinstance(value, dict):
        return {name: _arranged(item, name, key) for name, item in value.items()}
    return [_arranged(item) for item in value] if isinstance(value, list) else value
