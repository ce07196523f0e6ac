"""An assignment's ``source``: which of its statements are solutions, and what students define."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType

from grader.source.bindings import Definition, inner_statements
from grader.source.lab.markers import SOLUTIONS, Cell, Role, read_marked
from grader.source.lines import python_text
from grader.source.needs import needed
from grader.source.program import Source
from grader.source.scope import target_names
from grader.source.statements import Statement, statements_of


@dataclass(frozen=True, eq=False)
class Passage:
    """A top-level statement, and the cell that it stands in."""

    cell: Cell
    statement: Statement

    @property
    def place(self) -> str:
        return self.statement.place

    @property
    def lines(self) -> list[tuple[str, Role]]:
        span = slice(self.statement.first_line - 1, self.statement.last_line)
        return list(zip(self.cell.lines[span], self.cell.roles[span], strict=True))

    def has(self, *roles: Role) -> bool:
        return any(role in roles for _, role in self.lines)

    def mentions(self, name: str) -> bool:
        """Whether the name is read here, outside the solutions."""
        shown = (line.partition("#")[0] for line, role in self.lines if role not in SOLUTIONS)
        word = re.compile(rf"(?<![\w.]){re.escape(name)}\b")
        return name in self.statement.reads and any(map(word.search, shown))

    def compiled(self) -> CodeType:
        if self.statement.node is None:
            raise SyntaxError(self.statement.error)
        return compile(ast.Module([self.statement.node], []), self.cell.label, "exec")


class Lab:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.is_notebook = path.suffix.lower() == ".ipynb"
        marked = read_marked(path)
        self.cells, self.settings, self.metadata = marked.cells, marked.settings, marked.metadata
        self._code = {cell.label: cell for cell in self.cells if cell.kind == "code"}

    def sources(self, *roles: Role) -> list[Source]:
        """The Python of each code cell's lines that have these roles, under their own numbers."""
        return [Source(label, python_text(cell.text(*roles))) for label, cell in self._code.items()]

    @cached_property
    def solved(self) -> list[Source]:
        """The code of a student who wrote the instructor's solutions: the reference."""
        return self.sources(Role.GIVEN, *SOLUTIONS)

    @cached_property
    def passages(self) -> list[Passage]:
        """The reference's statements and the tests', in order."""
        return self._passages(self.sources(Role.GIVEN, *SOLUTIONS, Role.TEST, Role.HIDDEN_TEST))

    @cached_property
    def solved_nodes(self) -> list[ast.stmt]:
        return [each.statement.node for each in self._solved_passages if each.statement.node]

    @cached_property
    def names(self) -> list[str]:
        """Every name that the reference binds."""
        return sorted({name for each in self._solved_passages for name in each.statement.binds})

    def variables(self, names: Iterable[str]) -> list[str]:
        """Those of the names that no ``def`` or ``class`` defines."""
        nodes = top_level_nodes(self.solved_nodes)
        defined = {node.name for node in nodes if isinstance(node, Definition)}
        return [name for name in names if name not in defined]

    def given_imports(self) -> Iterator[ast.AST]:
        """Yield the import statements that students see."""
        for passage in self._solved_passages:
            for node in ast.walk(passage.statement.node or ast.Pass()):
                if not isinstance(node, ast.Import | ast.ImportFrom):
                    continue
                if passage.cell.roles[node.lineno - 1] is Role.GIVEN:
                    yield node

    def holds(self, label: str) -> bool:
        return label in self._code

    def needed(self, name: str) -> list[Passage]:
        """The statements that the reference runs for one name."""
        statements = [passage.statement for passage in self._solved_passages]
        chosen = needed(statements, [name], self.variables([name]))
        return [Passage(self._code[statement.source.label], statement) for statement in chosen]

    def definition(self, name: str) -> Passage | None:
        """The statement that gives a name the value that is graded."""
        passages = reversed(self.needed(name))
        return next((passage for passage in passages if name in passage.statement.binds), None)

    def roles(self, label: str, lines: Iterable[int]) -> set[Role]:
        """The roles of some lines of a cell. Any other file has none."""
        return {self._code[label].roles[line - 1] for line in lines if label in self._code}

    @cached_property
    def solved_names(self) -> set[str]:
        """Every top-level name that a solution defines or assigns, in whole or in part."""
        return {name for passage in self._solved_passages for name, _ in self._solved_in(passage)}

    @cached_property
    def asked_for(self) -> list[str]:
        """The solved names that students must define: not a solution's own scratch values."""
        found = []
        for position, passage in enumerate(self.passages):
            if passage.has(Role.TEST, Role.HIDDEN_TEST) and not passage.has(*SOLUTIONS):
                continue
            for name, is_shown in self._solved_in(passage):
                if is_shown or passage.mentions(name) or self._is_read_after(name, position):
                    found.append(name)
        return list(dict.fromkeys(found))

    def _is_read_after(self, name: str, position: int) -> bool:
        for passage in self.passages[position + 1 :]:
            if passage.mentions(name):
                return True
            if name in passage.statement.binds:
                return False
        return False

    def _solved_in(self, passage: Passage) -> Iterator[tuple[str, bool]]:
        """Yield the names that a statement's solutions bind, and whether the starter shows each."""
        template = "\n".join(passage.cell.template.values())
        in_template = re.findall(r"(?m)^(?:def |class )?(\w+) *[=(:]", template)
        for node in top_level_nodes([passage.statement.node] if passage.statement.node else []):
            roles = self.roles(passage.cell.label, range(node.lineno, last_line(node) + 1))
            if not roles.intersection(SOLUTIONS):
                continue
            if isinstance(node, Definition):
                is_given = passage.cell.roles[node.lineno - 1] is Role.GIVEN
                yield node.name, is_given or node.name in in_template
            for name in assigned_names(node):
                yield name, Role.SOLUTION_LINE in roles or name in in_template

    @cached_property
    def _solved_passages(self) -> list[Passage]:
        return self._passages(self.solved)

    def _passages(self, sources: list[Source]) -> list[Passage]:
        # A cell that an exported script holds as a string has no lines here to be marked.
        statements = [each for each in statements_of(sources) if self.holds(each.source.label)]
        return [Passage(self._code[each.source.label], each) for each in statements]


def is_marked(path: Path) -> bool:
    """Whether this is a module with solutions in it, which is then the students' to write."""
    if path.suffix != ".py" or b"solution" not in path.read_bytes().lower():
        return False
    return any(cell.has_solution for cell in read_marked(path).cells)


def last_line(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def top_level_nodes(nodes: Iterable[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield these statements and those in their loops and branches, but not in definitions."""
    for node in nodes:
        yield node
        if not isinstance(node, Definition):
            yield from top_level_nodes(inner_statements(node))


def assigned_names(node: ast.stmt) -> Collection[str]:
    if not isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign):
        return ()
    targets = node.targets if isinstance(node, ast.Assign) else [node.target]
    return [name for target in targets for name in target_names(target)]
