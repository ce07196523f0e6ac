"""``grader new``: a small working assignment, or a copy of one with a fresh secret seed."""

import re
import secrets
import shutil
import tempfile
from pathlib import Path

from grader.assignment.json_schema import json_schema
from grader.assignment.locate import LOCK_FILE, SPEC_FILE, find_folder
from grader.assignment.lockfile import read_lock
from grader.assignment.modules import Modules
from grader.assignment.reading import read_spec
from grader.assignment.schema import python_names
from grader.assignment.staleness import answer_files
from grader.authoring.lock import lock_assignment
from grader.errors import UserError

_TEMPLATE = Path(__file__).with_name("new_assignment")
_SCHEMA_FILE = "assignment.schema.json"
_SCHEMA_LINE = f"# yaml-language-server: $schema={_SCHEMA_FILE}\n"


def new_assignment(folder: Path, source: str | None) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already exists and is not an empty folder")
    origin = find_folder(source) if source else _TEMPLATE
    if (origin / LOCK_FILE).exists() and read_lock(origin / LOCK_FILE).sealed_revision:
        raise UserError(f"{origin} belongs to a kit or an autograder, and has no reference to copy")
    # Built aside, so that a failure leaves no half-made folder in the way of the next try.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch).resolve()
        for place, path in _python_files(origin).items():
            (draft / place).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, draft / place)
        text = _reseeded((origin / SPEC_FILE).read_text("utf-8-sig"))
        (draft / SPEC_FILE).write_text(text, "utf-8")
        (draft / _SCHEMA_FILE).write_text(json_schema(), "utf-8")
        lock_assignment(draft, lambda line: None)
        shutil.copytree(draft, folder, dirs_exist_ok=True)


def _python_files(origin: Path) -> dict[Path, Path]:
    """What the assignment uses, and not last year's submissions or results that lie beside it."""
    modules = Modules(origin)
    paths = set(answer_files(origin))
    for name in python_names(read_spec(origin)):
        home, module, _ = modules.resolve(name)
        paths |= modules.files(module) if home is modules else set()
    return {
        path.relative_to(origin)
        if path.is_relative_to(origin)
        else Path("reference", path.name): path
        for path in paths
    }


def _reseeded(text: str) -> str:
    """Edit the text, since writing the YAML anew would lose its comments."""
    seed = (
        f'seed: "{secrets.token_hex(16)}"  # keep it from students: the hidden cases follow from it'
    )
    text = re.sub(r"(?m)^seed *:.*\n?", "", text.replace(_SCHEMA_LINE, ""))
    text, found = re.subn(r"(?m)^grader *:.*$", lambda match: f"{match[0]}\n{seed}", text)
    if not found:
        raise UserError(f"to be copied, {SPEC_FILE} needs `grader: 1` on a line of its own")
    return _SCHEMA_LINE + text
