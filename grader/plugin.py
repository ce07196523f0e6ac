"""The pytest plugin. Every pytest run loads it, so it imports nothing until it has work."""

import gc
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from grader.confinement.probe import Confinement


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("convex-grader")
    group.addoption("--submission", metavar="FILE", help="grade this file, notebook or folder")
    group.addoption("--report", metavar="FILE", help="write a report with pictures, as HTML")
    group.addoption(
        "--explore", action="store_true", help="also search for new failing cases, and shrink them"
    )
    group.addoption(
        "--case", metavar="ID", help="run only this case, unconfined, as --in-process does"
    )
    group.addoption(
        "--explore-seconds", metavar="N", type=float, default=3, help="for each test (default 3)"
    )
    group.addoption(
        "--in-process",
        action="store_true",
        help="run the solution inside pytest, unconfined and without limits, for breakpoint() "
        "and --pdb",
    )
    group.addoption(
        "--unconfined",
        action="store_true",
        help="outside a kit, let the submission do whatever you can",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    # Another project's assignment.yaml has no such key. UTF-16 has a zero beside each letter.
    if file_path.name != "assignment.yaml" or not re.search(
        rb"(?m)^\W*grader\W*:\W*\d", file_path.read_bytes().replace(b"\0", b"")
    ):
        return None
    # Importing makes many objects and no garbage. Frozen, they are not searched for any, neither
    # now nor in the several collections with which pytest ends.
    was_collecting = gc.isenabled()
    gc.disable()
    from grader.student.pytest_items import AssignmentFile

    gc.freeze()
    if was_collecting:
        gc.enable()
    return AssignmentFile.from_parent(parent, path=file_path, confine=_confinement)


def _confinement(private: Sequence[Path]) -> "Confinement":
    from grader.errors import UserError

    try:
        from grader.confinement.probe import Confinement
    except ModuleNotFoundError:
        raise UserError(
            "A kit's copy of the grader cannot confine a submission. Install the whole grader "
            "or, if you trust the submission with your files, add --unconfined."
        ) from None
    return Confinement(private=private)
