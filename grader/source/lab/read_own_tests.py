"""Read a source notebook's tests, and their points, by the rules of otter 7 and nbgrader 0.9."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from grader.errors import UserError
from grader.source.lab.lab import Lab
from grader.source.lab.markers import SOLUTIONS, Cell, Part, Role
from grader.source.lab.own_tests import Form, marks_in
from grader.source.lines import python_text

_TEST_SETTINGS = re.compile(
    r"""(?is)\A\s*(?:.\s*=\s*)?"{1,3}\s*#\s*BEGIN\s*TEST\s*CONFIG(.*?)"""
    r"""\n\s*"{1,3};?\s*#\s*END\s*TEST\s*CONFIG[^\n]*"""
)
_AUTOTEST = re.compile(r"(?m)^\s*### (?:HASHED )?AUTOTEST")


@dataclass
class OwnCase:
    """One of otter's test cases, or one of nbgrader's cells."""

    form: Form
    public: str
    whole: str
    points: float | None = None
    message: str = ""


@dataclass
class OwnQuestion:
    """The cases that are run at one place. ``cell`` is the last cell that comes before them."""

    place: str
    cell: Cell
    cases: list[OwnCase] = field(default_factory=list)
    all_or_nothing: bool = False

    def tested_among(self, names: Iterable[str]) -> list[str]:
        code = "\n".join(case.whole for case in self.cases)
        return [name for name in names if re.search(rf"(?<![\w.]){name}\b", code)]


def read_questions(lab: Lab) -> list[OwnQuestion]:
    """Return the notebook's tests in its order, each with its points."""
    in_cells = [*_otter_blocks(lab), *_nbgrader_cells(lab)]
    questions = in_cells or list(_otter_files(lab))
    for place, count in Counter(question.place for question in questions).items():
        if count > 1:
            raise UserError(f"{lab.path.name} has more than one test or question called {place}")
    order = {cell.label: position for position, cell in enumerate(lab.cells)}
    return sorted(questions, key=lambda question: order[question.cell.label])


def locked_cells(lab: Lab) -> dict[str, Cell]:
    """Return nbgrader's read-only code cells, which it restores before it grades."""
    return {
        str(cell.nbgrader["grade_id"]): cell
        for cell in lab.cells
        if cell.kind == "code"
        and cell.nbgrader.get("locked")
        and "grade_id" in cell.nbgrader
        and not any(map(cell.nbgrader.get, ("grade", "solution", "task")))
    }


def grading_seed(lab: Lab) -> tuple[int | None, str]:
    """Return the seed that otter sets before each cell, and the variable for it, if any."""
    match lab.settings:
        case {"seed": {"variable": str(variable), "autograder_value": int(seed)}}:
            return seed, variable
        case {"generate": {"seed": int(seed)} as generate}:
            return seed, str(generate.get("seed_variable") or "")
    return None, ""


def part_names(lab: Lab, questions: list[OwnQuestion]) -> dict[str, str]:
    """Name each place's points after the one name that it tests, or else after the place."""
    solved = _solved_by_cell(lab)
    cells_solving = Counter(name for names in solved.values() for name in names)
    parts = {}
    # The names that were solved since the tests before.
    latest: set[str] = set()
    is_tested = False
    for cell in lab.cells:
        if cell.has_solution and cell.kind == "code":
            latest = solved[cell.label] if is_tested else latest | solved[cell.label]
            is_tested = False
        for question in questions:
            if question.cell is cell:
                tested = question.tested_among(latest)
                is_clear = len(tested) == 1 and cells_solving[tested[0]] == 1
                parts[question.place] = tested[0] if is_clear else _identifier(question.place)
                is_tested = True
    return parts


def _solved_by_cell(lab: Lab) -> dict[str, set[str]]:
    """By each cell's label, the names that students are asked for and that its solutions bind."""
    solved: dict[str, set[str]] = {cell.label: set() for cell in lab.cells}
    for passage in lab.passages:
        if passage.has(*SOLUTIONS):
            solved[passage.cell.label].update(passage.statement.binds.keys() & lab.asked_for)
    return solved


def _identifier(place: str) -> str:
    name = re.sub(r"\W", "_", place)
    return name if name.isidentifier() else f"q{name}"


def _nbgrader_cells(lab: Lab) -> Iterator[OwnQuestion]:
    for cell in lab.cells:
        if cell.kind != "code" or not cell.nbgrader.get("grade"):
            continue
        if cell.part and not cell.part.by_hand:
            whole = "\n".join(cell.lines)
            if _AUTOTEST.search(whole):
                raise UserError(
                    f"{cell.label} has AUTOTEST lines, which only nbgrader can expand. Use the "
                    "notebook that `nbgrader generate_assignment --source_with_tests` writes."
                )
            public = re.sub(r"\n{3,}", "\n\n", cell.text(Role.GIVEN, Role.TEST)).strip("\n")
            is_split = Role.HIDDEN_TEST in cell.roles
            case = OwnCase("cell", public if is_split else whole, whole, cell.part.points or 0)
            if not re.search(r"(?m)^\s*[^#\s]", case.public) and is_split:
                case.public = ""
            yield OwnQuestion(cell.part.name, cell, [case])


def _otter_blocks(lab: Lab) -> Iterator[OwnQuestion]:
    tests = lab.settings.get("tests")
    are_functions = isinstance(tests, dict) and tests.get("ok_format") is False
    blocks: dict[str, tuple[Part, list[Cell]]] = {}
    for cell in lab.cells:
        if cell.part and not cell.nbgrader.get("grade"):
            _, cells = blocks.setdefault(cell.part.name, (cell.part, []))
            if cell.kind == "code":
                cells.append(cell)
    for part, cells in blocks.values():
        if cases := [_otter_cell(cell, are_functions) for cell in cells if _is_otter_test(cell)]:
            yield _question(part.name, cells[-1], cases, part.settings)


def _is_otter_test(cell: Cell) -> bool:
    return set(cell.roles) <= {Role.TEST, Role.HIDDEN_TEST}


def _otter_cell(cell: Cell, is_function: bool) -> OwnCase:
    text, settings = "\n".join(cell.lines), {}
    try:
        if found := _TEST_SETTINGS.match(text):
            text, settings = text[found.end() :], dict(yaml.safe_load(found[1]) or {})
        statements = ast.parse(python_text(text)).body
    except (SyntaxError, yaml.YAMLError, TypeError, ValueError) as error:
        raise UserError(f"{cell.label}: this test cannot be read: {error}") from None
    if is_function:
        # What follows the definition is the call that lets the instructor try it.
        code = "\n".join(map(ast.unparse, statements[:1]))
    else:
        examples = [">>> " + ast.unparse(each).replace("\n", "\n... ") for each in statements]
        output = _likely_output(statements) if cell.output is None else cell.output
        lines = output.removesuffix("\n").split("\n") if output else []
        code = "\n".join([*examples, *(line if line.strip() else "<BLANKLINE>" for line in lines)])
    case = _case("function" if is_function else "doctest", code, settings)
    case.public = "" if Role.HIDDEN_TEST in cell.roles else code
    return case


def _likely_output(statements: list[ast.stmt]) -> str:
    """For a cell that was saved without having been run: a comparison is meant to hold."""
    match statements:
        case [*_, ast.Expr(ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()))]:
            return "True"
        case [*_, ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(attr=name)))]:
            return "True" if name in ("all", "allclose", "isclose", "isinstance") else ""
    return ""


def _case(form: Form, code: str, settings: Mapping[str, Any]) -> OwnCase:
    public = "" if settings.get("hidden") else code
    return OwnCase(
        form, public, code, settings.get("points"), settings.get("failure_message") or ""
    )


def _otter_files(lab: Lab) -> Iterator[OwnQuestion]:
    """Read the tests that `otter assign` wrote: in the notebook's metadata, or beside it."""
    tests: dict[str, Any] = dict((lab.metadata.get("otter") or {}).get("tests") or {})
    tests |= {path.stem: path.read_text("utf-8-sig") for path in otter_test_files(lab)}
    checks = {place: cell for cell in lab.cells for _, place in marks_in(list(cell.lines))}
    for name, test in tests.items():
        try:
            settings, cases = _ok_test(test) if isinstance(test, dict) else _test_file(test)
        except (SyntaxError, ValueError, LookupError, TypeError) as error:
            raise UserError(f"otter's test {name} cannot be read: {error!r}") from None
        yield _question(name, checks.get(name, lab.cells[-1]), cases, settings)


def otter_test_files(lab: Lab) -> list[Path]:
    paths = sorted(lab.path.parent.glob("tests/*.py")) if lab.is_notebook else []
    return [path for path in paths if re.search(rb"OK_FORMAT|(?m:^test = {)", path.read_bytes())]


def _ok_test(test: Mapping[str, Any]) -> tuple[Mapping[str, Any], list[OwnCase]]:
    return test, [
        _case("doctest", textwrap.dedent(case["code"]).strip("\n"), {"hidden": True, **case})
        for suite in test["suites"]
        for case in suite["cases"]
    ]


def _test_file(text: str) -> tuple[Mapping[str, Any], list[OwnCase]]:
    """Each function under `@test_case` becomes a case, with the rest of the file before it."""
    settings: dict[str, Any] = {}
    shared, functions = [], []
    for node in ast.parse(text).body:
        match node:
            case ast.Assign([ast.Name("test" | "points" | "all_or_nothing" as key)], value):
                settings[key] = ast.literal_eval(value)
            case ast.FunctionDef(decorator_list=[ast.Call(ast.Name("test_case"), _, keywords)]):
                node.decorator_list = []
                options = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                functions.append((ast.unparse(node), options))
            case ast.Assign([ast.Name("OK_FORMAT" | "name")]) | ast.ImportFrom("otter.test_files"):
                pass
            case _:
                shared.append(ast.unparse(node))
    if "test" in settings:
        return _ok_test(settings["test"])
    return settings, [_case("function", "\n".join([*shared, code]), how) for code, how in functions]


def _question(
    name: str, cell: Cell, cases: list[OwnCase], settings: Mapping[str, Any]
) -> OwnQuestion:
    try:
        _share_points(settings.get("points"), cases)
    except (TypeError, ValueError, KeyError) as error:
        raise UserError(f"the points of the question {name} cannot be shared: {error}") from None
    return OwnQuestion(name, cell, cases, bool(settings.get("all_or_nothing")))


def _share_points(total: Any, cases: list[OwnCase]) -> None:
    """Cases without points share what the others leave of the question's, which is 1 by default."""
    if isinstance(total, dict):
        total = total.get("each", 1) * len(cases)
    if isinstance(total, list):
        for case, points in zip(cases, total, strict=True):
            case.points = points
        total = None
    given = sum(case.points or 0 for case in cases)
    if total is None:
        total = given or 1
    if round(given - total, 6) > 0:
        raise ValueError(f"its tests have {given:g} points, and it has only {total:g}")
    others = [case for case in cases if case.points is None]
    for case in others:
        case.points = max(0, total - given) / len(others)
