"""The grade kept in each student's folder, with all that it depends on."""

import hashlib
import os
import sys
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from msgspec import Struct

import grader
from grader.judge.grade import Grade
from grader.reports.files import write_atomically


class Inputs(Struct, frozen=True):
    """Digests of what decides a grade. While they are the same, so is the grade."""

    submission: str
    assignment: str
    grader: str


class Stored(Struct, frozen=True):
    format: Literal[1]
    inputs: Inputs
    grade: Grade | None
    # The digest of the record that the reports show. Empty until all of them are written.
    reported: str = ""


def read_stored(path: Path) -> Stored | None:
    """Return None for a file that is missing, damaged or of another format."""
    try:
        return msgspec.json.decode(path.read_bytes(), type=Stored)
    except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return None


def write_stored(path: Path, stored: Stored) -> None:
    write_atomically(path, msgspec.json.encode(stored))


def digest(value: Any) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()


def grader_digest(*, confined: bool) -> str:
    """Digest the grader's own files, and what it runs students' code on."""
    files = []
    for folder, subfolders, names in os.walk(os.path.dirname(grader.__file__)):
        subfolders[:] = sorted(set(subfolders) - {"bundled", "__pycache__"})
        files += [Path(folder, name).read_bytes() for name in sorted(names)]
    return digest([files, sys.version, np.__version__, confined])
