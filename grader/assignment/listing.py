"""The title and size of a bundled assignment, without the cost of checking its YAML."""

from pathlib import Path

import yaml

from grader.assignment.locate import SPEC_FILE


def title_and_functions(folder: Path) -> tuple[str, int]:
    root = yaml.compose((folder / SPEC_FILE).read_bytes(), yaml.CSafeLoader)
    assert root is not None
    top = {key.value: node.value for key, node in root.value}
    return top["title"], len(top["functions"])
