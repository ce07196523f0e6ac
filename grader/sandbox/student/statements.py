"""Compile a module's sources into statements that can be run, or skipped, one by one."""

import __future__

import ast
import marshal
import warnings
from collections.abc import Iterator, Sequence
from types import CodeType
from typing import NamedTuple

from grader.sandbox import limits
from grader.sandbox.program import Source
from grader.sandbox.student.names import bound_names
from grader.sandbox.student.splitting import COMPILE_ERRORS, Broken, describe, source_lines, split

_MAY_TAKE_LONG = (ast.Call, ast.comprehension, ast.Starred, ast.Pow, ast.Mult, ast.LShift)


class Statement(NamedTuple):
    """``code`` is None if the statement has a syntax ``error``.

    One that ``is_inert`` only defines a function, so it can neither hang nor crash.
    """

    label: str
    line: int
    text: str
    names: tuple[str, ...]
    code: CodeType | None
    error: str = ""
    is_stub: bool = False
    is_inert: bool = False


def compile_sources(sources: Sequence[Source]) -> Iterator[tuple[Statement, ast.stmt | None]]:
    flags = 0
    for source in sources:
        lines = source_lines(source.text)
        # Advice on `is` or on escapes would be repeated for each attempt to parse.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compiled: list[tuple[Statement, ast.stmt | None]] = []
            for node in _separate_imports(split(lines)):
                if isinstance(node, Broken):
                    compiled.append((_broken(source.label, lines, node), None))
                    continue
                if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                    flags |= _future_flag(node)
                compiled.append((_compile(source.label, lines, node, flags), node))
        yield from compiled


def freeze(statements: list[Statement]) -> bytes:
    return marshal.dumps([tuple(statement) for statement in statements])


def thaw(data: bytes) -> list[Statement]:
    return [Statement(*fields) for fields in marshal.loads(data)]


def line_text(lines: list[str], line: int) -> str:
    return lines[line - 1].strip()[: limits.TEXT_CHARACTERS] if 0 < line <= len(lines) else ""


def _separate_imports(nodes: Iterator[ast.stmt | Broken]) -> Iterator[ast.stmt | Broken]:
    """In `import matplotlib, numpy`, the failure of one should not cost the other."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node)
        else:
            yield node


def _future_flag(node: ast.ImportFrom) -> int:
    is_annotations = node.names[0].name == "annotations"
    return __future__.annotations.compiler_flag if is_annotations else 0


def _compile(label: str, lines: list[str], node: ast.stmt, flags: int) -> Statement:
    names = tuple(sorted(bound_names(node)))
    try:
        code = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
    except COMPILE_ERRORS as error:
        return _broken(label, lines, Broken(*describe(error, node.lineno), names))
    text = line_text(lines, node.lineno)
    return Statement(
        label, node.lineno, text, names, code, is_stub=_is_stub(node), is_inert=_is_inert(node)
    )


def _broken(label: str, lines: list[str], broken: Broken) -> Statement:
    text = line_text(lines, broken.line)
    return Statement(label, broken.line, text, broken.names, None, broken.message)


def _is_inert(node: ast.stmt) -> bool:
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    header = [*ast.walk(node.args), *ast.walk(node.returns or ast.Pass())]
    return not any(isinstance(part, _MAY_TAKE_LONG) for part in header)


def _is_stub(node: ast.stmt) -> bool:
    # A decorator may supply the body.
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    return all(map(_does_nothing, node.body))


def _does_nothing(node: ast.stmt) -> bool:
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False
