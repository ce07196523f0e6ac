"""A marked cell as students get it, with placeholders where its solutions were."""

import ast
import copy
import itertools
import re
import textwrap
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from grader.errors import UserError
from grader.source.bindings import Definition, inner_statements
from grader.source.lab.lab import (
    Lab,
    assigned_names,
    last_line,
    top_level_nodes,
)
from grader.source.lab.markers import SOLUTIONS, Cell, Role
from grader.source.lines import indent_of, python_text
from grader.source.notebook import Pictures

YOUR_CODE = "# YOUR CODE HERE"
_UNWRITTEN = "raise NotImplementedError"
_NO_PROMPT = re.compile(r"#\s*SOLUTION NO PROMPT")
_HEADER = re.compile(r"\s*(?:(?:el)?if|while|for\b.*?\bin)\b")


def starter_cells(lab: Lab, graded: Collection[str]) -> list[tuple[Cell, str]]:
    """Return each code cell, with its text in the starter."""
    wanted = {*graded, *lab.asked_for}
    return [(cell, _stripped(cell, wanted)) for cell in lab.cells if cell.kind == "code"]


def stripped_prose(cell: Cell, placeholder: str) -> str:
    lines: list[str] = []
    for role, run in runs_of(cell):
        if role is Role.GIVEN:
            lines += cell.lines[run.start - 1 : run.stop - 1]
        elif role is Role.SOLUTION:
            lines.append(placeholder)
        else:
            lines += [cell.template[number] for number in run if number in cell.template]
    return "\n".join(lines)


def shown_pictures(cell: Cell) -> Pictures:
    """Return a cell's attachments, but for those that only a solution or a mark scheme showed."""
    text = unquote(stripped_prose(cell, ""))
    return {name: each for name, each in cell.attachments.items() if f"attachment:{name}" in text}


def runs_of(cell: Cell) -> Iterator[tuple[Role, range]]:
    """Yield each run of lines that share a role, by their numbers."""
    start = 1
    for role, run in itertools.groupby(cell.roles):
        stop = start + len(list(run))
        yield role, range(start, stop)
        start = stop


def _stripped(cell: Cell, wanted: Collection[str]) -> str:
    solved = cell.text(Role.GIVEN, *SOLUTIONS)
    # What each line becomes. A line for the staff leaves at most the `pass` that its block needs.
    lines = {
        number: [line] if role is Role.GIVEN or (line and role not in SOLUTIONS) else []
        for number, (line, role) in enumerate(zip(solved.split("\n"), cell.roles, strict=True), 1)
    }
    tree = _parsed(cell, solved) if cell.has_solution else ast.Module([], [])
    for role, run in runs_of(cell):
        if role is Role.SOLUTION:
            lines[run.start] = _for_block(cell, tree, run, wanted)
        elif role in SOLUTIONS:
            for number in run:
                lines |= _for_line(cell, tree, number)
    lines |= {number: [line] for number, line in cell.template.items()}
    return "\n".join(line for kept in lines.values() for line in kept).strip("\n")


def _parsed(cell: Cell, solved: str) -> ast.Module:
    try:
        return ast.parse(python_text(solved))
    except SyntaxError as error:
        raise UserError(f"{cell.label}, line {error.lineno}: {error.msg}") from None


def _within(node: ast.AST, lines: range) -> Iterator[tuple[ast.stmt, list[ast.AST]]]:
    """Yield the largest statements that lie wholly on these lines, each with what holds it."""
    for child in inner_statements(node):
        if child.lineno in lines and last_line(child) in lines:
            yield child, [node]
        else:
            yield from ((found, [node, *holders]) for found, holders in _within(child, lines))


def _for_block(cell: Cell, tree: ast.Module, run: range, wanted: Collection[str]) -> list[str]:
    found = list(_within(tree, run))
    if not found:
        # The block is part of one statement, such as some rows of a matrix.
        indent = indent_of(cell.lines[run.start - 1])
        return [f"{indent}...  {YOUR_CODE}"]
    nodes, holders = [node for node, _ in found], found[0][1]
    scope = next((node for node in reversed(holders) if isinstance(node, Definition)), None)
    if isinstance(scope, ast.ClassDef):
        text = _methods(nodes)
    elif scope:
        text = f"{YOUR_CODE}\n{_UNWRITTEN}"
    else:
        text = _names(nodes, wanted)
    return textwrap.indent(text, indent_of(cell.lines[nodes[0].lineno - 1])).split("\n")


def _names(nodes: list[ast.stmt], wanted: Collection[str]) -> str:
    """Show what a top-level solution has to define, and nothing of how it does."""
    shown: dict[str, str] = {}
    for node in top_level_nodes(nodes):
        if isinstance(node, Definition) and node.name in wanted:
            shown[node.name] = f"{_stub(node)}\n"
        for name in assigned_names(node):
            if name in wanted:
                shown[name] = f"{name} = ...  {YOUR_CODE}"
    return "\n".join(shown.values()).rstrip() or f"...  {YOUR_CODE}"


def _methods(nodes: list[ast.stmt]) -> str:
    methods = [
        _stub(node)
        for node in nodes
        if isinstance(node, ast.FunctionDef) and not re.fullmatch(r"_[^_]\w*", node.name)
    ]
    return "\n\n".join(methods) or f"...  {YOUR_CODE}"


def _stub(node: Definition) -> str:
    """A definition's first line. Even its docstring was marked as part of the solution."""
    header = copy.copy(node)
    header.body = [ast.Pass()]
    body = _methods(node.body) if isinstance(node, ast.ClassDef) else f"{YOUR_CODE}\n{_UNWRITTEN}"
    return ast.unparse(header).removesuffix("    pass") + textwrap.indent(body, "    ")


def _for_line(cell: Cell, tree: ast.Module, number: int) -> dict[int, list[str]]:
    """Replace the whole statement that a marked line belongs to, however many lines it has."""
    holders = _holding(tree, number)
    line, is_silent = cell.lines[number - 1], cell.roles[number - 1] is Role.SILENT
    # Other silent lines are a block, or the quotes around a prompt, and go one by one.
    if not holders or (is_silent and not _NO_PROMPT.search(line)):
        return {}
    node = holders[-1]
    first_line = cell.lines[node.lineno - 1]
    body = next(inner_statements(node), None)
    if body and not isinstance(node, Definition) and body.lineno > node.lineno:
        # The condition of a branch or a loop, whose body stays.
        header = _HEADER.match(first_line)
        if is_silent or not header or number >= body.lineno:
            return {}
        last, text = number, f"{header[0]} ...:  {YOUR_CODE}"
    else:
        last = last_line(node)
        text = "" if is_silent else textwrap.indent(_placeholder(holders), indent_of(first_line))
    emptied: dict[int, list[str]] = {n: [] for n in range(node.lineno, last + 1)}
    return emptied | {node.lineno: text.splitlines()}


def _placeholder(holders: list[ast.stmt]) -> str:
    """What stands for the innermost of these statements."""
    node = holders[-1]
    if isinstance(node, Definition):
        return _stub(node)
    if isinstance(node, ast.Assign | ast.AnnAssign):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return f"{' = '.join(map(_target, targets))} = ...  {YOUR_CODE}"
    if any(isinstance(holder, ast.FunctionDef) for holder in holders):
        return f"{_UNWRITTEN}  {YOUR_CODE}"
    return f"...  {YOUR_CODE}"


def _holding(node: ast.AST, line: int) -> list[ast.stmt]:
    """The statements that a line is part of, outermost first."""
    for child in inner_statements(node):
        if child.lineno <= line <= last_line(child):
            inner = _holding(child, line)
            is_one_liner = inner and inner[0].lineno == child.lineno
            return [child] if is_one_liner else [child, *inner]
    return []


def _target(node: ast.expr) -> str:
    text = ast.unparse(node)
    return text[1:-1] if isinstance(node, ast.Tuple) and text.startswith("(") else text
