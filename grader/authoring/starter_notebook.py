"""The notebook in which a student may begin instead."""

import json
from typing import Any

from grader.assignment.schema import Spec
from grader.authoring.handout import TEMPLATES, function_section
from grader.authoring.starter import imports_source, stub_source

SETUP_TAG = "grader-setup"
HOW_TO = (
    "Run the set-up cell, then fill in each function, run its cell, and run the `check` below it. "
    "On Colab, first upload `colab.zip` from the kit in the Files pane. "
    "Save the notebook before you hand it in. Corrections appear in the kit's README.md."
)


def starter_notebook(spec: Spec) -> str:
    """Return a notebook with one set-up cell, and each function's text, stub and check."""
    cells = [
        _markdown(f"# {spec.title}\n\n{HOW_TO}\n\n{spec.introduction}"),
        _code((TEMPLATES / "setup_cell.txt").read_text("utf-8"), tags=[SETUP_TAG]),
        _code(imports_source(spec)),
    ]
    for name, function in spec.functions.items():
        cells += [
            _markdown(function_section(name, function)),
            _code(stub_source(name, function)),
            _code(f'check("{name}")'),
        ]
    cells += [_markdown("## Everything"), _code("check()")]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "cells": [{"id": f"cell-{number}", **cell} for number, cell in enumerate(cells, 1)],
    }
    return json.dumps(notebook, indent=1) + "\n"


def _markdown(text: str) -> dict[str, Any]:
    return _cell("markdown", text, metadata={})


def _code(text: str, **metadata: object) -> dict[str, Any]:
    return _cell("code", text, metadata=metadata, execution_count=None, outputs=[])


def _cell(kind: str, text: str, **fields: object) -> dict[str, Any]:
    return {"cell_type": kind, "source": text.strip().splitlines(keepends=True), **fields}
