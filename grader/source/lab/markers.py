"""An instructor's notebook or script, read by the markers of otter, nbgrader and CoCalc.

Every line gets a role. The reference, the starter and the search for leaks all follow from those.
"""

import importlib.util
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

import yaml

from grader.errors import UserError
from grader.source.lines import indent_of
from grader.source.notebook import Pictures, SavedCell, parse_notebook


class Role(Enum):
    GIVEN = auto()
    # Students write these lines. A placeholder stands for a block, and `name = ...` for a line.
    SOLUTION = auto()
    SOLUTION_LINE = auto()
    # The same without a placeholder, since the instructor has written a prompt.
    SILENT = auto()
    # Otter's tests leave the starter too, but its students saw those that are not hidden.
    TEST = auto()
    HIDDEN_TEST = auto()
    # Mark schemes and whatever else is for the staff alone.
    STAFF = auto()


SOLUTIONS = (Role.SOLUTION, Role.SOLUTION_LINE, Role.SILENT)


@dataclass(frozen=True)
class Part:
    """An otter question, or a cell that nbgrader grades."""

    name: str
    points: float | None
    by_hand: bool
    settings: dict[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Cell:
    """A script is one cell. ``kind`` is "code", "markdown" or "raw"."""

    label: str
    kind: str
    lines: tuple[str, ...]
    roles: tuple[Role, ...]
    part: Part | None = None
    attachments: Pictures = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)
    # What it printed and returned when it was saved, or None if it had not been run.
    output: str | None = None
    # What students get for the lines under ### TEMPLATE, by their numbers.
    template: dict[int, str] = field(default_factory=dict)

    def text(self, *roles: Role) -> str:
        """Return the lines that have these roles, with the others left blank."""
        kept, opens_block = [], False
        for line, role in zip(self.lines, self.roles, strict=True):
            code = line.partition("#")[0].rstrip() if self.kind == "code" else ""
            if role in roles:
                kept.append(line)
            elif code and opens_block:
                kept.append(f"{indent_of(line)}pass")
            else:
                kept.append("")
            if code:
                opens_block = role in roles and code.endswith(":")
        return "\n".join(kept)

    @property
    def has_solution(self) -> bool:
        return any(role in SOLUTIONS for role in self.roles)

    @property
    def nbgrader(self) -> dict[str, Any]:
        """nbgrader's flags and settings for the cell, such as "grade" and "points"."""
        return self.metadata.get("nbgrader") or {}

    def all_as(self, role: Role) -> "Cell":
        """Return the cell with this role for every line that was given, or was a solution."""
        roles = (role if old in (Role.GIVEN, *SOLUTIONS) else old for old in self.roles)
        return replace(self, roles=tuple(roles))


@dataclass(frozen=True)
class MarkedFile:
    """A notebook or script. ``settings`` are otter's, from the cells that only configure it."""

    cells: list[Cell]
    settings: dict[str, Any] = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)


_REGIONS = {
    "SOLUTION": Role.SOLUTION,
    "HIDDEN TEST": Role.HIDDEN_TEST,
    "TEST": Role.HIDDEN_TEST,
    "MARK SCHEME": Role.STAFF,
    "IGNORE": Role.STAFF,
    "PLUGIN": Role.STAFF,
}
_EDGE = rf"(BEGIN|END)[ _]+({'|'.join(_REGIONS)})S?"
# In capitals a marker may have text around it. Otherwise it stands alone, unlike a sentence.
_LOUD_EDGE = re.compile(rf"(?:^[^\w`]*|#\s*){_EDGE}\b(?!`)")
_QUIET_EDGE = re.compile(rf"^\s*[#=%<][^\w`]*{_EDGE}(?: NO PROMPT)?\W*$", re.I)
# In its own cells, nbgrader takes these words for a marker wherever they stand.
_NBGRADER_EDGE = re.compile(r"(BEGIN|END) (SOLUTION|HIDDEN TEST(?=S)|MARK SCHEME)")
# The form of ### SOLUTION, ### TEMPLATE and ### END SOLUTION.
_BARE_BEGIN = re.compile(r"\s*#+ ?SOLUTION\s*$")
_TEMPLATE = re.compile(r"\s*#+ ?TEMPLATE\s*$")
_IGNORED_LINE = re.compile(r"#\s*IGNORE\s*$")
_CODE_LINE_ROLES = [
    (re.compile(r"#\s*SOLUTION NO PROMPT\s*$"), Role.SILENT),
    # Students never see this seed, so no answer may depend on it.
    (re.compile(r"#\s*SEED\s*$"), Role.STAFF),
    (re.compile(r"^\s*[^#\s].*#\s*SOLUTION\b"), Role.SOLUTION_LINE),
    (re.compile(r"\w.*#\s*SOLUTION\b|^\s*### (?:HASHED )?AUTOTEST"), Role.STAFF),
    # The quotes on these lines keep the prompt between them from running for the instructor.
    (re.compile(r"#\s*(?:BEGIN|END) PROMPT\s*$"), Role.SILENT),
]
_BLOCK = re.compile(r"\s*#\s+(begin|end)\s+(question|prompt|solution|tests)", re.I)
_CONFIGURATION = re.compile(r"\s*(?:#\s+assignment\s+config|```\s*BEGIN ASSIGNMENT)", re.I)
_FENCED_BLOCK = re.compile(r"(?ms)^[ \t]*```otter[ \t]*\n(.*?)^[ \t]*```[ \t]*$")
_IGNORED_CELL = re.compile(r"\s*(?:##\s*ignore\s*##|#\s*ignore\s*(?:\n|$))", re.I)
_TEST_CELL = re.compile(
    r"\s*(?:(?i:##\s*(?:hidden\s*)?test\s*##|.*\"\s*#\s*begin\s*test\s*config)"
    r"|#\s*(?:HIDDEN\s*)?TEST\s*\n)"
)
_HIDDEN_TEST = re.compile(
    r"\A\s*#.*\bhidden\b|^#\s*hidden\s*$|^hidden: *(true|yes|on)\b", re.I | re.M
)
# Otter's first format, which has no blocks of cells.
_OLD_QUESTION = re.compile(r"(?ms)^```\s*BEGIN QUESTION\s*\n(.*?)^```[ \t]*$")
# Otter takes these for markers, but in any other notebook they may well be ordinary text.
_OTTERS_IGNORED_CELL = re.compile(r"#\s*ignore", re.I)
_OLD_TEST_CELL = re.compile(r"#\s*(?:hidden\s*)?test", re.I)
_OLD_ANSWER = re.compile(r"^\s*(?:<strong>|\*\*)solution:?(?:</strong>|\*\*)", re.I | re.M)


def read_marked(path: Path) -> MarkedFile:
    suffix = path.suffix.lower()
    if suffix not in (".ipynb", ".py"):
        raise UserError(f"{path} is neither a notebook (.ipynb) nor a script (.py)")
    if not path.is_file():
        raise UserError(f"there is no {path.name} in {path.parent}")
    try:
        if suffix == ".py":
            text = importlib.util.decode_source(path.read_bytes())
            return MarkedFile([_cell(path.name, "code", text)])
        saved = parse_notebook(path.read_text("utf-8-sig"))
    except (ValueError, RecursionError, SyntaxError) as error:
        raise UserError(f"{path} cannot be read: {error}") from None
    pieces = [
        (f"{path.name}, cell {number}", piece)
        for number, cell in enumerate(saved.cells, 1)
        for piece in _without_fences(cell)
    ]
    blocks = _Blocks([piece for _, piece in pieces])
    for label, piece in pieces:
        blocks.add(label, piece)
    cells = [_with_students_seed(cell, blocks.settings) for cell in blocks.finished()]
    return MarkedFile(cells, blocks.settings, saved.metadata)


def _without_fences(cell: SavedCell) -> Iterator[SavedCell]:
    """Colab has no raw cells, so otter lets a fenced block in Markdown stand for one."""
    pieces = _FENCED_BLOCK.split(cell.text) if cell.kind == "markdown" else [cell.text]
    for position, piece in enumerate(pieces):
        if position % 2:
            yield SavedCell("raw", piece)
        elif piece.strip() or len(pieces) == 1:
            yield replace(cell, text=piece)


def _with_students_seed(cell: Cell, settings: dict[str, Any]) -> Cell:
    """Otter has one seed for grading and one for students. The reference works as theirs does."""
    seed = settings.get("seed")
    if not isinstance(seed, dict) or not seed.get("variable"):
        return cell
    assignment = re.compile(rf"^(\s*{re.escape(str(seed['variable']))})\s*=(?!=).*")
    lines = (assignment.sub(rf"\1 = {seed.get('student_value')}", line) for line in cell.lines)
    return replace(cell, lines=tuple(lines))


class _Blocks:
    """Follows the raw cells with which otter opens and closes questions, solutions and tests."""

    def __init__(self, notebook: list[SavedCell]) -> None:
        self.settings: dict[str, Any] = {}
        self._is_old_otters = any(
            cell.kind == "markdown" and _OLD_QUESTION.search(cell.text) for cell in notebook
        )
        self._is_otters = self._is_old_otters or any(
            cell.kind == "raw" and (_BLOCK.match(cell.text) or _CONFIGURATION.match(cell.text))
            for cell in notebook
        )
        self._cells: list[Cell] = []
        # Each open block's name, the label of its opening cell, and where its cells begin.
        self._open: list[tuple[str, str, int]] = []
        self._part: Part | None = None
        self._has_prompt = False

    def add(self, label: str, saved: SavedCell) -> None:
        text, kind = saved.text, saved.kind
        if kind != "code" and (opening := _CONFIGURATION.match(text)):
            self.settings |= _settings(label, text[opening.end() :].partition("\n")[2])
            return
        edge = _BLOCK.match(text)
        closes_itself = kind == "raw" and len(_LOUD_EDGE.findall(text)) > 1
        if kind == "raw" and edge and not closes_itself:
            self._edge(label, edge[1].lower(), edge[2].lower(), text)
            return
        if kind == "markdown" and (question := _OLD_QUESTION.search(text)):
            self._part, text = _otter_part(label, question[1]), _OLD_QUESTION.sub("", text)
        nbgrader = saved.metadata.get("nbgrader") or {}
        is_nbgraders = any(map(nbgrader.get, ("solution", "grade", "task")))
        cell = replace(
            _cell(label, kind, text, is_nbgraders=is_nbgraders),
            part=_nbgrader_part(nbgrader) or self._part,
            attachments=saved.attachments,
            metadata=saved.metadata,
            output=_shown_by(saved) if saved.was_run else None,
        )
        self._cells.append(self._with_role(cell, text))

    def finished(self) -> list[Cell]:
        for name, label, _ in self._open:
            raise UserError(f"{label}: BEGIN {name.upper()} has no END {name.upper()}")
        return self._cells

    def _with_role(self, cell: Cell, text: str) -> Cell:
        """Apply whatever marks the cell as a whole."""
        if self._is_ignored(cell, text):
            role = Role.STAFF
        elif self._is_test(cell, text):
            is_hidden = _HIDDEN_TEST.search(text) or Role.HIDDEN_TEST in cell.roles
            role = Role.HIDDEN_TEST if is_hidden else Role.TEST
        elif solution := self._solution_role(cell, text):
            return cell.all_as(solution)
        else:
            return cell
        # Even a test's ignored lines are part of it: they are what calls it.
        return replace(cell, roles=(role,) * len(cell.lines), template={})

    def _is_inside(self, block: str) -> bool:
        return any(name == block for name, _, _ in self._open)

    def _is_ignored(self, cell: Cell, text: str) -> bool:
        by_otter = self._is_otters and _OTTERS_IGNORED_CELL.match(text)
        # CoCalc sets `remove` on its "instructor only" cells.
        return bool(by_otter or _IGNORED_CELL.match(text) or cell.nbgrader.get("remove"))

    def _is_test(self, cell: Cell, text: str) -> bool:
        is_marked = _TEST_CELL.match(text) or (self._is_old_otters and _OLD_TEST_CELL.match(text))
        return self._is_inside("tests") or (cell.kind == "code" and bool(is_marked))

    def _solution_role(self, cell: Cell, text: str) -> Role | None:
        """The role of a cell that is a solution from end to end."""
        tags = cell.metadata.get("tags", [])
        if cell.kind != "code" and "otter_include" not in tags:
            if self._is_inside("solution"):
                return Role.SILENT if self._has_prompt else Role.SOLUTION
            # In the autograder's copy of a notebook, otter has put a tag in the block's place.
            if "otter_assign_solution_cell" in tags:
                return Role.SILENT
        if cell.kind != "code" and self._is_old_otters and _OLD_ANSWER.search(text):
            return Role.SOLUTION
        if cell.nbgrader.get("solution") and "BEGIN SOLUTION" not in text:
            return Role.SOLUTION
        return None

    def _edge(self, label: str, side: str, name: str, text: str) -> None:
        if side == "begin":
            self._open.append((name, label, len(self._cells)))
            if name == "question":
                self._part, self._has_prompt = _otter_part(label, text), False
            elif name == "prompt":
                self._has_prompt = True
            return
        if not self._open or self._open[-1][0] != name:
            raise UserError(f"{label}: END {name.upper()} has no BEGIN {name.upper()}")
        _, _, start = self._open.pop()
        block = self._cells[start:]
        if name == "question":
            self._part = None
        elif name == "solution" and not any(c.has_solution for c in block if c.kind == "code"):
            # With no finer marker, all of the block's code is the solution.
            self._cells[start:] = [
                cell.all_as(Role.SOLUTION) if cell.kind == "code" else cell for cell in block
            ]


def _shown_by(cell: SavedCell) -> str:
    return "".join(output.printed + output.content("text/plain") for output in cell.outputs)


def _settings(label: str, text: str) -> dict[str, Any]:
    try:
        return dict(yaml.safe_load(text.partition("\n```")[0]) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        raise UserError(f"{label}: otter's settings are not a YAML mapping") from None


def _otter_part(label: str, text: str) -> Part:
    settings = _settings(label, text)
    points = _points(settings.get("points"))
    return Part(str(settings.get("name", "")), points, bool(settings.get("manual")), settings)


def _nbgrader_part(settings: dict[str, Any]) -> Part | None:
    if not (settings.get("grade") or settings.get("task")):
        return None
    by_hand = bool(settings.get("solution") or settings.get("task"))
    return Part(str(settings.get("grade_id", "")), _points(settings.get("points")), by_hand)


def _points(value: object) -> float | None:
    if isinstance(value, list) and all(isinstance(item, int | float) for item in value):
        return float(sum(value))
    return float(value) if isinstance(value, int | float) else None


def _cell(label: str, kind: str, text: str, *, is_nbgraders: bool = False) -> Cell:
    lines = text.split("\n")
    roles = []
    # The open regions, innermost last: each one's name, role and first line.
    regions: list[tuple[str, Role, int]] = []
    edges = _edges(lines, is_nbgraders=is_nbgraders)
    for number, line in enumerate(lines, 1):
        side, name = edges.get(number, ("", ""))
        if side == "BEGIN":
            if regions and regions[-1][0] == name:
                raise UserError(f"{label}, line {regions[-1][2]}: BEGIN {name} has no END")
            role = Role.SILENT if "NO PROMPT" in line.upper() else _REGIONS[name]
            regions.append((name, role, number))
        roles.append(_role(line, kind, [role for _, role, _ in regions]))
        if side == "END":
            if not regions or regions[-1][0] != name:
                raise UserError(f"{label}, line {number}: END {name} has no BEGIN")
            regions.pop()
    for name, _, number in regions:
        raise UserError(f"{label}, line {number}: BEGIN {name} has no END")
    return _with_templates(Cell(label, kind, tuple(lines), tuple(roles)), edges)


def _edges(lines: list[str], *, is_nbgraders: bool) -> dict[int, tuple[str, str]]:
    """Return "BEGIN" or "END" and a region's name, by the number of each line that has them."""
    edges = {}
    # A bare ### SOLUTION begins a region only if that region is ended.
    bare, is_in_solution = 0, False
    for number, line in enumerate(lines, 1):
        edge = _LOUD_EDGE.search(line) or _QUIET_EDGE.match(line)
        edge = edge or (_NBGRADER_EDGE.search(line) if is_nbgraders else None)
        if edge is None:
            if not bare and _BARE_BEGIN.match(line):
                bare = number
            continue
        side, name = edge[1].upper(), edge[2].upper()
        # Anyone might write "# begin test" above a test that students are to see.
        if name == "TEST" and line.strip() != f"# {side} TESTS":
            continue
        edges[number] = side, name
        if name == "SOLUTION":
            if side == "END" and bare and not is_in_solution:
                edges[bare] = "BEGIN", name
            bare, is_in_solution = 0, side == "BEGIN"
    return edges


def _with_templates(cell: Cell, edges: dict[int, tuple[str, str]]) -> Cell:
    """What follows ### TEMPLATE in a solution is, less one # a line, what students start from."""
    roles = list(cell.roles)
    template: dict[int, str] = {}
    bounds = sorted(number for number, (_, name) in edges.items() if name == "SOLUTION")
    for begin, end in zip(bounds[::2], bounds[1::2], strict=True):
        middle = next((n for n in range(begin, end) if _TEMPLATE.match(cell.lines[n - 1])), None)
        if middle is None or roles[begin - 1] not in SOLUTIONS:
            continue
        lines = {n: re.sub(r"^(\s*)# ?", r"\1", cell.lines[n - 1]) for n in range(middle + 1, end)}
        template |= lines
        # A template of comments alone leaves the usual placeholder to keep the block whole.
        if any(line.partition("#")[0].strip() for line in lines.values()):
            roles[begin - 1 : middle - 1] = [Role.SILENT] * (middle - begin)
        roles[middle - 1 : end] = [Role.STAFF] * (end - middle + 1)
    return replace(cell, roles=tuple(roles), template=template)


def _role(line: str, kind: str, regions: list[Role]) -> Role:
    for role in (Role.STAFF, Role.HIDDEN_TEST):
        if role in regions:
            return role
    if regions:
        return regions[0]
    if _IGNORED_LINE.search(line):
        return Role.STAFF
    found = (role for pattern, role in _CODE_LINE_ROLES if kind == "code" and pattern.search(line))
    return next(found, Role.GIVEN)
