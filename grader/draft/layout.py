"""A draft's YAML as text: short things on one line, and prose as it was typed."""

import textwrap
from typing import Any

import yaml

# A mapping or list under one of these keys has a line for each item, and each item has one line.
_A_LINE_EACH = ("given", "cases", "hidden_cases")
_ON_ONE_LINE = ("expect", "files", "packages", "allow_in_kit", "hidden")


class _OneLine:
    def __init__(self, value: Any) -> None:
        self.value = value


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, _OneLine):
            node = self.represent_data(data.value)
            if isinstance(node, yaml.CollectionNode):
                node.flow_style = True
            return node
        if isinstance(data, str) and "\n" in data:
            return self.represent_scalar("tag:yaml.org,2002:str", data, style="|")
        return super().represent_data(data)


def yaml_text(data: dict[str, Any], notes: list[str]) -> str:
    """Return the file, with the notes as comments at its top."""
    items = [textwrap.fill(note, 98, initial_indent="- ", subsequent_indent="  ") for note in notes]
    comments = textwrap.indent("\n".join(["For you to decide:", *items, ""]), "# ") if notes else ""
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": 1000}
    return comments + str(yaml.dump(_arranged(data), Dumper=_Dumper, **options))


def _arranged(value: Any, key: str = "", parent: str = "") -> Any:
    # Under these the keys are the lab's own names, which may be any word.
    is_name = parent in ("functions", "variables", "questions")
    if key in _ON_ONE_LINE and not is_name:
        return _OneLine(value)
    if key in _A_LINE_EACH and not is_name:
        if isinstance(value, dict):
            return {name: _OneLine(item) for name, item in value.items()}
        return [_arranged(item, key) if key == "given" else _OneLine(item) for item in value]
    if isinstance(value, dict):
        return {name: _arranged(item, name, key) for name, item in value.items()}
    return [_arranged(item) for item in value] if isinstance(value, list) else value
