"""Edit a copied assignment.yaml as text, since writing the YAML anew would lose its comments."""

import json
import secrets
from collections.abc import Collection, Iterator

import yaml

from grader.assignment.locate import SPEC_FILE
from grader.errors import UserError


def renewed(text: str) -> str:
    """Give it a new seed, and comment out its deadline, which would make a whole class late."""
    root = _root(text)
    if root.flow_style:
        raise UserError(f"to be copied, {SPEC_FILE} needs each top-level key on a line of its own")
    lines = text.split("\n")
    for key, value in reversed(root.value):
        span = slice(key.start_mark.line, _last(value).end_mark.line + _ends_in_a_line(value))
        indent = " " * key.start_mark.column
        if key.value == "seed":
            lines[span] = []
        elif key.value == "late":
            note = "# To penalise late work, set the new deadline and remove the # signs."
            lines[span] = [note, *(f"# {line}" for line in lines[span])]
        elif key.value == "grader":
            note = "# keep it from students: the hidden cases follow from it"
            lines.insert(span.stop, f'{indent}seed: "{secrets.token_hex(16)}"  {note}')
    return "\n".join(lines)


def withdrawing_only(text: str, ids: Collection[str]) -> str:
    """Drop the withdrawals of cases that the new seed did not draw."""
    found = [
        (key, value)
        for _, functions in _entries(_root(text), "functions")
        for _, function in functions.value
        for key, value in _entries(function, "withdraw")
    ]
    for key, value in reversed(found):
        kept = json.dumps([item.value for item in value.value if item.value in ids])
        text = f"{text[: key.end_mark.index]}: {kept}{text[_last(value).end_mark.index :]}"
    return text


def _root(text: str) -> yaml.MappingNode:
    root = yaml.compose(text, yaml.CSafeLoader)
    assert isinstance(root, yaml.MappingNode)
    return root


def _entries(mapping: yaml.Node, name: str) -> Iterator[tuple[yaml.Node, yaml.Node]]:
    return ((key, value) for key, value in mapping.value if key.value == name)


def _last(node: yaml.Node) -> yaml.Node:
    """The node where this one's text ends. A block's own end takes in the comments after it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return _last(node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1])
    return node


def _ends_in_a_line(node: yaml.Node) -> bool:
    """Text after ``|`` or ``>`` ends at the start of the next line instead."""
    return bool(_last(node).end_mark.column)
