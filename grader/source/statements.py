"""Scripts and cells as top-level statements, so that a syntax error costs only its own."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import NamedTuple

from grader.source.bindings import (
    How,
    assigned_values,
    bindings,
    is_placeholder,
    is_scalar,
    is_stub,
)
from grader.source.lines import (
    exported_cell,
    logical_lines,
    python_text,
    source_lines,
    with_older_quoting,
)
from grader.source.program import Source
from grader.source.scope import Scope, scope_of

COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
TOO_DEEP = "it is too long or too deeply nested"

_CONTINUES = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
_DECLARES = re.compile(r"@|(async def|def|class|import)\s|from \S+ import\b")
_DEFINES = re.compile(r"\s*(?:async\s+)?(?:def|class)\s+(\w+)")
_ASSIGNS = re.compile(r"\s*(\w+)\s*(?::[^=]+)?=(?!=)\s*(lambda\b)?")
_CHANGES = re.compile(r"\s*(\w+)[\[.]")
# Valid Python that still stands for a magic.
_EXPORTED = re.compile(r"get_ipython\(\)|# Commented out IPython magic|^\s*(?:%%|In \[)", re.M)
# An open bracket costs a scan to the next definition. After this many errors the file is mostly
# prose, and only a definition may have lines at the margin within it.
_PATIENCE = 50


@dataclass(eq=False)
class Statement:
    """One top-level statement, or one name of an import. With an ``error`` it has no ``node``.

    A spare one counts only for names that nothing else binds. It stands under
    `if __name__ == "__main__"`, or is an import taken out of a block that may not reach it.
    """

    source: Source
    first_line: int
    last_line: int
    text: str
    node: ast.stmt | None = None
    binds: dict[str, How] = field(default_factory=dict)
    scope: Scope = field(default_factory=Scope)
    # The names that it gives only a stub or a placeholder.
    stubs: frozenset[str] = frozenset()
    is_spare: bool = False
    error: str = ""
    error_line: int = 0

    @property
    def reads(self) -> set[str]:
        """The global names that it looks up, as it runs or when its functions are called."""
        return self.scope.reads.union(*(body.reads for body in self.scope.bodies))

    @property
    def place(self) -> str:
        return f"{self.source.label}, line {self.first_line}"

    @property
    def is_star(self) -> bool:
        return isinstance(self.node, ast.ImportFrom) and self.node.names[0].name == "*"

    @property
    def is_definition(self) -> bool:
        """Whether it makes functions and calls none of them."""
        return isinstance(self.node, ast.ClassDef) or self.parameters is not None

    @property
    def parameters(self) -> tuple[str, ...] | None:
        """Those of the function that it defines, if it defines one."""
        match self.node:
            case (
                ast.FunctionDef(args=arguments)
                | ast.AsyncFunctionDef(args=arguments)
                | ast.Assign(value=ast.Lambda(args=arguments))
            ):
                listed = *arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs
                return tuple(parameter.arg for parameter in listed)
        return None


class _Broken(NamedTuple):
    first_line: int
    last_line: int
    error_line: int
    error: str
    is_indentation: bool = False


def statements_of(sources: Sequence[Source], *, as_written: bool = False) -> list[Statement]:
    """Parse a script, or a notebook's cells in order, in time linear in their length.

    Unless they are wanted ``as_written``, spare statements are taken out of their blocks.
    """
    # Advice on `is` or on escapes would be repeated for each attempt to parse.
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [statement for source in sources for statement in _statements(source, as_written)]


def imported_roots(statements: Sequence[Statement]) -> set[str]:
    return {found.root for statement in statements for found in statement.scope.imports}


def describe(error: Exception, line: int) -> tuple[int, str]:
    """Return the line and message of a compiler's error, which is at ``line`` if it has none."""
    if isinstance(error, SyntaxError):
        return error.lineno or line, error.msg
    return line, TOO_DEEP


def _statements(source: Source, as_written: bool) -> Iterator[Statement]:
    text = source.text
    lines = source_lines(text)
    parsed = None if _EXPORTED.search(text) else _parse(lines, 0, len(lines))
    if not isinstance(parsed, list):
        lines = python_text(text).split("\n")
        parsed = _parse(lines, 0, len(lines))
    for found in parsed if isinstance(parsed, list) else _Splitter(lines).split():
        if isinstance(found, _Broken):
            yield _broken(source, lines, found)
        elif cell := exported_cell(found):
            inner = Source(f"{source.label}, the cell in line {found.lineno}", cell)
            yield from _statements(inner, as_written)
        elif as_written and not isinstance(found, ast.Import | ast.ImportFrom):
            yield _analysed(source, lines, found, is_spare=False)
        else:
            for node, is_spare in _separate(found, is_spare=False):
                yield _analysed(source, lines, node, is_spare)


def _parse(lines: list[str], begin: int, end: int) -> list[ast.stmt] | _Broken:
    text = "\n".join(lines[begin:end]) + "\n"
    try:
        try:
            tree = ast.parse(text)
        except SyntaxError:
            if (requoted := with_older_quoting(text)) == text:
                raise
            tree = ast.parse(requoted)
    except COMPILE_ERRORS as error:
        line, message = describe(error, 1)
        # The message may name another line, as in "after 'if' statement on line 2".
        message = re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + begin), message)
        is_indentation = isinstance(error, IndentationError)
        return _Broken(begin + 1, end, min(begin + line, end), message, is_indentation)
    return (ast.increment_lineno(tree, begin) if begin else tree).body


class _Splitter:
    """Parses a text that has errors block by block. Positions count lines from 0."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._text = "\n".join(lines)
        self._offsets = [0, *accumulate(len(line) + 1 for line in lines)]
        self._errors = 0

    def split(self) -> Iterator[ast.stmt | _Broken]:
        begin = 0
        while begin < len(self._lines):
            end = self._block_end(begin)
            parsed = _parse(self._lines, begin, end)
            if isinstance(parsed, _Broken):
                self._errors += 1
                end = self._broken_end(begin, end, parsed.error_line)
                parsed = _parse(self._lines, begin, end)
            yield from self._salvage(parsed) if isinstance(parsed, _Broken) else parsed
            begin = end

    def _starts(self, begin: int, end: int) -> Iterator[int]:
        """The lines after ``begin`` that look as if they begin a statement."""
        is_decorated = False
        for index in range(begin, end):
            if not _CONTINUES.match(self._lines[index]):
                if index > begin and not is_decorated:
                    yield index
                is_decorated = self._lines[index].startswith("@")

    def _block_end(self, begin: int) -> int:
        count = len(self._lines)
        if self._errors > _PATIENCE and not _DECLARES.match(self._lines[begin]):
            return next(self._starts(begin, count), count)
        index, is_decorated = begin, False
        for line in logical_lines(self._text, self._offsets[begin]):
            if not _CONTINUES.match(line.text):
                if index > begin and not is_decorated:
                    return index
                is_decorated = line.text.startswith("@")
            index += line.text.count("\n")
        return count

    def _broken_end(self, begin: int, end: int, error_line: int) -> int:
        """An open quote or bracket makes a block swallow the statements after it."""
        for index in self._starts(begin, end):
            if index >= error_line or _DECLARES.match(self._lines[index]):
                is_entry = self._lines[index].rstrip().endswith(",")
                if not is_entry or self._errors > _PATIENCE:
                    return index
        return end

    def _salvage(self, broken: _Broken) -> Iterator[ast.stmt | _Broken]:
        """A stray indent does not belong to the statement above it."""
        begin, stray = broken.first_line - 1, broken.error_line - 1
        if broken.is_indentation and begin < stray:
            above = _parse(self._lines, begin, stray)
            if isinstance(above, list) and (
                _DEFINES.match(self._lines[stray]) or not any(hasattr(n, "body") for n in above)
            ):
                yield from above
                broken = broken._replace(first_line=broken.error_line)
        yield broken


def _separate(node: ast.stmt, *, is_spare: bool) -> Iterator[tuple[ast.stmt, bool]]:
    """Split a statement into those that can run, or fail, without each other."""
    match node:
        case ast.Import(names):
            for name in names:
                yield ast.copy_location(ast.Import([name]), node), is_spare
        case ast.ImportFrom(module, names, level):
            for name in names:
                yield ast.copy_location(ast.ImportFrom(module, [name], level), node), is_spare
        case ast.If(test, body, otherwise) if _is_main_guard(test):
            for inner in body:
                yield from _separate(inner, is_spare=True)
            for inner in otherwise:
                yield from _separate(inner, is_spare=is_spare)
        case ast.Try(body) | ast.With(_, body):
            for inner in _imports_in(body):
                yield inner, True
            yield node, is_spare
        case ast.If(test, body, otherwise):
            # The first statement of a block is reached anyway.
            for inner in _imports_in(body[1:]):
                yield ast.copy_location(ast.If(test, [inner], []), inner), True
            for inner in _imports_in(otherwise[1:]):
                nothing = ast.copy_location(ast.Pass(), inner)
                yield ast.copy_location(ast.If(test, [nothing], [inner]), inner), True
            yield node, is_spare
        case _:
            yield node, is_spare


def _imports_in(block: Sequence[ast.stmt]) -> Iterator[ast.stmt]:
    for node in block:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (single for single, _ in _separate(node, is_spare=True))


def constants_apart(statement: Statement) -> list[Statement]:
    """Split `tol, data = 1e-8, load()`, so that the constant does not fail with the call.

    It is assigned last, since the call may read its earlier value.
    """
    node = statement.node
    if not isinstance(node, ast.Assign) or statement.stubs or not statement.scope.calls:
        return [statement]
    values = assigned_values(node)
    constants = [name for name, value in values.items() if is_scalar(value)]
    if not (constants and isinstance(node.value, ast.Tuple)) or len(values) < len(node.value.elts):
        return [statement]
    parts = []
    for names in ([name for name in values if name not in constants], constants):
        targets = ast.Tuple([ast.Name(name, ast.Store()) for name in names], ast.Store())
        part = ast.Assign([targets], ast.Tuple([values[name] for name in names], ast.Load()))
        ast.fix_missing_locations(ast.copy_location(part, node))
        scope = scope_of(part)
        parts.append(replace(statement, node=part, binds=bindings(part, scope), scope=scope))
    return parts


def _is_main_guard(test: ast.expr) -> bool:
    match test:
        case ast.BoolOp(ast.And(), conditions):
            return any(map(_is_main_guard, conditions))
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
        case ast.Compare(ast.Constant("__main__"), [ast.Eq()], [ast.Name("__name__")]):
            return True
    return False


def _analysed(source: Source, lines: list[str], node: ast.stmt, is_spare: bool) -> Statement:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    last = node.end_lineno or first
    try:
        scope = scope_of(node)
        binds = bindings(node, scope)
    except RecursionError:
        return _broken(source, lines, _Broken(first, last, first, TOO_DEEP))
    stubs = {name for name, value in assigned_values(node).items() if is_placeholder(value)}
    if is_stub(node):
        stubs = set(binds)
    # Many statements may share one long line, which must not be copied for each.
    text = lines[first - 1] if first == last else "\n".join(lines[first - 1 : last])
    return Statement(source, first, last, text, node, binds, scope, frozenset(stubs), is_spare)


def _broken(source: Source, lines: list[str], broken: _Broken) -> Statement:
    first, last = broken.first_line, broken.last_line
    text = "\n".join(lines[first - 1 : last])
    statement = Statement(
        source, first, last, text, error=broken.error, error_line=broken.error_line
    )
    _guess_bindings(statement)
    return statement


def _guess_bindings(statement: Statement) -> None:
    """Fill in, from its words, what a statement that does not parse was meant to bind."""
    lines = (line.lstrip() for line in statement.text.split("\n"))
    code = [line for line in lines if line and not line.startswith(("#", "@"))]
    head = code[0] if code else ""
    if defined := _DEFINES.match(head):
        statement.binds[defined[1]] = How.DEFINED
        if len(code) == 1 and head.partition("#")[0].rstrip().endswith(":"):
            statement.stubs = frozenset([defined[1]])
    elif assigned := _ASSIGNS.match(head):
        statement.binds[assigned[1]] = How.DEFINED if assigned[2] else How.ASSIGNED
    elif _DECLARES.match(head):
        imported = re.findall(r"\w+", statement.text.partition("import")[2])
        statement.binds = dict.fromkeys(imported, How.BRANCH)
    else:
        statement.binds = {found[1]: How.BRANCH for found in map(_DEFINES.match, code) if found}
        statement.scope.stores = {found[1] for found in map(_CHANGES.match, code) if found}
