"""``grader new``: a small working assignment, a copy of one, or a draft from a notebook."""

import json
import secrets
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

import yaml
from yaml.reader import Reader

from grader.assignment.assignment import Assignment, load_assignment, staff_files
from grader.assignment.document import read_document
from grader.assignment.folder import LOCK_FILE, SPEC_FILE, find_folder
from grader.assignment.lockfile import read_lock, refuse_sealed
from grader.assignment.modules import Modules
from grader.assignment.reader import json_schema, spec_of
from grader.assignment.spec import python_names
from grader.assignment.staleness import answer_files
from grader.authoring.function_jobs import counted
from grader.authoring.lock import lock_assignment
from grader.draft.writer import write_draft
from grader.errors import UserError
from grader.gate.leaks import leaks_in_assignment
from grader.reports.text import points, printable
from grader.source.lab.lab import Lab
from grader.source.lab.read_own_tests import otter_test_files

_TEMPLATE = Path(__file__).with_name("new_assignment")
_SLIPS = 0.75
_SCHEMA_FILE = "assignment.schema.json"
_SCHEMA_LINE = f"# yaml-language-server: $schema={_SCHEMA_FILE}\n"


def new_assignment(folder: Path, source: str | None, say: Callable[[str], None] = print) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder} already exists and is not an empty folder")
    lab = Path(source) if source and _is_a_lab(Path(source)) else None
    # Built aside, so that a failure leaves no half-made folder in the way of the next try.
    with tempfile.TemporaryDirectory() as scratch:
        draft, notes = Path(scratch, "draft").resolve(), []
        draft.mkdir()
        if lab:
            notes = [note.replace(str(draft), str(folder)) for note in write_draft(lab, draft, say)]
        else:
            _copy(find_folder(source) if source else _TEMPLATE, draft)
        text = _renew(draft)
        shutil.copytree(draft, folder, dirs_exist_ok=True)
    try:
        lock_assignment(folder.absolute(), say)
    except UserError as error:
        message = f"{folder} is written, but does not lock yet: {error}"
        raise UserError("\n- ".join([message, *notes])) from None
    functions = read_lock(folder / LOCK_FILE).tests.values()
    ids = {case.id for tests in functions for t in tests.values() for case in t.public + t.hidden}
    (folder / SPEC_FILE).write_text(_withdrawing_only(text, ids), "utf-8")
    assignment = load_assignment(folder)
    notes += leaks_in_assignment(assignment) if lab else []
    say(printable("\n".join(_summary(assignment, notes))))


def _is_a_lab(path: Path) -> bool:
    return path.suffix.lower() in (".ipynb", ".py") and not path.is_dir()


def _summary(assignment: Assignment, notes: list[str]) -> Iterator[str]:
    spec = assignment.spec
    if notes:
        yield from ["", "For you to decide:", *(f"- {note}" for note in notes)]
    rows = [
        (name, sum(test.points for test in function.tests), _how_graded(assignment, name))
        for name, function in spec.functions.items()
    ]
    rows += [(name, each.points, "a person marks it") for name, each in spec.questions.items()]
    rows.append(("total", assignment.max_score, ""))
    width = max(len(name) for name, _, _ in rows)
    yield from ["", "What is graded:"]
    yield from (f"  {name:<{width}}  {points(n):>5}  {how}".rstrip() for name, n, how in rows)


def _how_graded(assignment: Assignment, name: str) -> str:
    function = assignment.spec.functions[name]
    own = sum(test.own for test in function.tests)
    cases = sum(
        len(assignment.cases(name, test, hidden=hidden))
        for test in function.tests
        for hidden in (False, True)
    )
    if own:
        beside = f", and {cases} generated cases for no points" if cases else ""
        return f"{own} of the notebook's own tests{beside}"
    if function.variable:
        can = "cannot" if function.secret else "can"
        return f"compared with your value, which students {can} see"
    return counted(cases, "case")


def _copy(origin: Path, draft: Path) -> None:
    if (origin / LOCK_FILE).exists():
        refuse_sealed(origin, read_lock(origin / LOCK_FILE))
    for path in {*_used_files(origin), origin / SPEC_FILE}:
        inside = path.is_relative_to(origin)
        copy = draft / (path.relative_to(origin) if inside else Path("reference", path.name))
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def _renew(draft: Path) -> str:
    """Write the YAML with a new seed and a link to its schema, and return its text."""
    spec = draft / SPEC_FILE
    text = spec.read_text(Reader(spec.read_bytes()).encoding).removeprefix("\N{BOM}")
    text = _SCHEMA_LINE + _renewed(text.replace(_SCHEMA_LINE, ""))
    spec.write_text(text, "utf-8")
    (draft / _SCHEMA_FILE).write_text(json_schema(), "utf-8")
    return text


def _used_files(origin: Path) -> set[Path]:
    """What the assignment uses, and not last year's submissions or results that lie beside it."""
    document = read_document(origin / SPEC_FILE)
    spec = spec_of(document)
    used = Modules(origin, spec.source).own_files(python_names(spec))
    used |= {origin / spec.source} if spec.source else set()
    used |= {*answer_files(origin), *document.part_files, *staff_files(origin, spec.files).values()}
    if spec.own_tests:
        used |= {*staff_files(origin, spec.own_tests.files).values()}
        used |= {*otter_test_files(Lab(origin / spec.source))}
    if (origin / LOCK_FILE).exists():
        # These include the data that strategies read.
        locked = (origin / name for name in read_lock(origin / LOCK_FILE).files)
        used |= {path for path in locked if path.is_file()}
    return used


def _renewed(text: str) -> str:
    """Return the YAML with a new seed and `slips`, and with last year's deadline commented out."""
    root = _root(text)
    if root.flow_style:
        raise UserError(f"to be copied, {SPEC_FILE} needs each top-level key on a line of its own")
    lines = text.split("\n")
    for key, value in reversed(root.value):
        span = slice(key.start_mark.line, _line_after(value))
        indent = " " * key.start_mark.column
        if key.value == "seed":
            lines[span] = []
        elif key.value == "late":
            note = "# To penalise late work, set the new deadline and remove the # signs."
            lines[span] = [note, *(f"# {line}" for line in lines[span])]
        elif key.value == "grader":
            if not any(_entries(root, "slips")):
                note = "# the share of the points for an answer that is right but for its form"
                lines.insert(span.stop, f"{indent}slips: {_SLIPS}  {note}")
            note = "# keep it from students: the hidden cases follow from it"
            lines.insert(span.stop, f'{indent}seed: "{secrets.token_hex(16)}"  {note}')
    return "\n".join(lines)


def _withdrawing_only(text: str, ids: Collection[str]) -> str:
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


def _line_after(node: yaml.Node) -> int:
    end = _last(node).end_mark
    # Text after `|` or `>` ends at the start of the next line already.
    return end.line + 1 if end.column else end.line
