"""``grader new``: a small working assignment, or a copy of one with a fresh secret seed."""

import shutil
import tempfile
from pathlib import Path

from yaml.reader import Reader

from grader.assignment.json_schema import json_schema
from grader.assignment.locate import LOCK_FILE, SPEC_FILE, find_folder
from grader.assignment.lockfile import read_lock
from grader.assignment.modules import Modules
from grader.assignment.reading import read_spec
from grader.assignment.schema import python_names
from grader.assignment.staleness import answer_files
from grader.authoring.lock import lock_assignment
from grader.authoring.renewing import renewed, withdrawing_only
from grader.authoring.seal import refuse_sealed
from grader.errors import UserError

_TEMPLATE = Path(__file__).with_name("new_assignment")
_SCHEMA_FILE = "assignment.schema.json"
_SCHEMA_LINE = f"# yaml-language-server: $schema={_SCHEMA_FILE}\n"


def new_assignment(folder: Path, source: str | None) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already exists and is not an empty folder")
    origin = find_folder(source) if source else _TEMPLATE
    if (origin / LOCK_FILE).exists():
        refuse_sealed(origin, read_lock(origin / LOCK_FILE))
    # Built aside, so that a failure leaves no half-made folder in the way of the next try.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "draft").resolve()
        draft.mkdir()
        try:
            _copy_and_lock(origin, draft)
        except UserError as error:
            raise UserError(str(error).replace(str(draft), f"the copy of {origin}")) from error
        shutil.copytree(draft, folder, dirs_exist_ok=True)


def _copy_and_lock(origin: Path, draft: Path) -> None:
    # What the assignment uses, and not last year's submissions or results that lie beside it.
    used = Modules(origin).own_files(python_names(read_spec(origin)))
    for path in {*used, *answer_files(origin)}:
        inside = path.is_relative_to(origin)
        copy = draft / (path.relative_to(origin) if inside else Path("reference", path.name))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    spec = origin / SPEC_FILE
    text = spec.read_text(Reader(spec.read_bytes()).encoding).removeprefix("\N{BOM}")
    text = _SCHEMA_LINE + renewed(text.replace(_SCHEMA_LINE, ""))
    (draft / SPEC_FILE).write_text(text, "utf-8")
    (draft / _SCHEMA_FILE).write_text(json_schema(), "utf-8")
    lock_assignment(draft, lambda line: None)
    functions = read_lock(draft / LOCK_FILE).tests.values()
    ids = {case.id for tests in functions for t in tests.values() for case in t.public + t.hidden}
    (draft / SPEC_FILE).write_text(withdrawing_only(text, ids), "utf-8")
