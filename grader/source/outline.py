"""What a file offers and imports, by which one is chosen among a student's files or compared."""

import ast
import builtins
import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from grader.source.bindings import How, assigned_values, holds_placeholder, is_data
from grader.source.module import Module
from grader.source.needs import Doubt, Needs, needed
from grader.source.program import Program, Source
from grader.source.statements import Statement, statements_of

# The fields of a syntax tree that hold a name which its author chose.
_CHOSEN_NAMES = {"id", "arg", "name", "asname"}
_IGNORED_FIELDS = {"annotation", "returns", "type_comment", "ctx", "kind"}


class Outline:
    """One file's top level. Of the ``graded`` names, the ``variables`` need not be functions."""

    def __init__(
        self,
        sources: Sequence[Source],
        graded: Collection[str] = (),
        variables: Collection[str] = (),
        starter: tuple[str, ...] = (),
    ) -> None:
        self.statements = statements_of(sources)
        mark_untouched(self.statements, starter, graded)
        self._graded, self._variables = graded, variables
        # The names that may hold an answer, and those that have only a stub.
        self.written: set[str] = set()
        self.stubs: set[str] = set()
        self.imports = [found for each in self.statements for found in each.scope.imports]
        for statement in self.statements:
            self._add(statement)
        self.stubs -= self.written

    def _add(self, statement: Statement) -> None:
        values = assigned_values(statement.node)
        self.stubs |= statement.stubs
        for name, how in statement.binds.items():
            is_number = name in values and is_data(values[name], name)
            is_defined_in_branch = any(body.name == name for body in statement.scope.bodies)
            if name in statement.stubs or (is_number and name not in self._variables):
                continue
            if how >= How.ASSIGNED or is_defined_in_branch:
                self.written.add(name)

    @cached_property
    def _module(self) -> Module:
        return Module(self.statements, self._graded, self._variables)

    def code_of(self, name: str) -> list[str]:
        """What a name needs, in a form that comments, layout and experiments do not change."""
        needs = Needs(self._module, name, Doubt.SOME)
        needs.want([name])
        # Work may be hidden in what does not parse.
        broken = [position for position, each in enumerate(self.statements) if each.error]
        positions = {*needs.positions, *(p for p in broken if "def " in self.statements[p].text)}
        return sorted({_form(self.statements[position]) for position in positions})

    @cached_property
    def whole(self) -> set[str]:
        """Every statement but the stubs, in that form."""
        return {_form(statement) for statement in self.statements if not statement.stubs}


def outline_of(texts: Iterable[str]) -> Outline:
    return Outline([Source("", text) for text in texts])


def _form(statement: Statement) -> str:
    return " ".join(_tokens(statement.node)) if statement.node else statement.text.strip()


def _tokens(root: ast.AST, names: dict[str, str] | None = None) -> Iterator[str]:
    """A tree without docstrings and annotations. ``names`` numbers the names as they appear."""
    waiting: list[tuple[str, object]] = [("", root)]
    while waiting:
        field, value = waiting.pop()
        if isinstance(value, ast.AST):
            yield type(value).__name__
            for inner in reversed(value._fields):
                if inner not in _IGNORED_FIELDS:
                    waiting.append((inner, getattr(value, inner, None)))
        elif isinstance(value, list):
            items = [(field, item) for item in value if not _is_remark(item)]
            yield str(len(items))
            waiting += reversed(items)
        elif names is not None and field in _CHOSEN_NAMES and value not in vars(builtins):
            yield names.setdefault(str(value), f"name{len(names)}")
        else:
            yield repr(value)


def _is_remark(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def mark_untouched(
    statements: Sequence[Statement], starter: tuple[str, ...], graded: Collection[str]
) -> None:
    """Mark as stubs the definitions that are just as the ``starter`` has them."""
    for statement in statements if starter else ():
        names = statement.binds.keys() & graded
        if names and _form(statement) in _starter_forms(starter):
            statement.stubs |= names


@lru_cache(maxsize=4)
def _starter_forms(starter: tuple[str, ...]) -> set[str]:
    """One without a placeholder might be right as it stands, and so has to be graded."""
    statements = _starter_statements(starter)
    return {_form(each) for each in statements if each.node and holds_placeholder(each.node)}


@lru_cache(maxsize=4)
def _starter_statements(starter: tuple[str, ...]) -> list[Statement]:
    return outline_of(starter).statements


def starter_names(starter: tuple[str, ...]) -> set[str]:
    return {name for statement in _starter_statements(starter) for name in statement.binds}


def fingerprint(program: Program, functions: Collection[str]) -> str:
    """Return a digest that is equal for answers that differ only in names, comments and layout.

    It is "" where nothing is written. Experiments and imports do not count.
    """
    statements = statements_of([*program.modules.values(), *program.main])
    chosen = [each for each in needed(statements, functions) if each.node and not each.stubs]
    if not any(each.binds.keys() & functions for each in chosen):
        return ""
    forms = sorted(
        " ".join(_tokens(each.node, {}))
        for each in chosen
        if each.node and (each.is_definition or not each.scope.imports)
    )
    return hashlib.sha256("\n".join(forms).encode()).hexdigest()[:16]
