"""Parse a source into top-level statements, so that a syntax error costs only its own."""

import ast
import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n|\r|\n")
_CONTINUES = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
_DEFINES = re.compile(r"\s*(?:async\s+)?(?:def|class)\s+(\w+)")
_ASSIGNS = re.compile(r"\s*(\w+)\s*=")
_DECLARES = re.compile(r"@|(def|class|import|from)\s")
_UNFINISHED = re.compile(r"unterminated triple|never closed")
# Each error costs a parse of the rest. After this many the file is mostly prose, and only
# definitions and imports are picked out of it.
_PATIENCE = 50

COMPILE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


class Broken(NamedTuple):
    """Lines that do not parse. ``line`` is where the error is."""

    line: int
    message: str
    names: tuple[str, ...]


def source_lines(text: str) -> list[str]:
    """Split where Python does, which unlike ``splitlines`` is not at form feeds."""
    return _LINE_END.split(text.removeprefix("\ufeff").replace("\0", "\ufffd"))


def describe(error: Exception, line: int) -> tuple[int, str]:
    """Return the line and message of a compiler's error, which is at ``line`` if it has none."""
    if isinstance(error, SyntaxError):
        return error.lineno or line, error.msg
    return line, "it is too long or too deeply nested"


def split(lines: list[str]) -> Iterator[ast.stmt | Broken]:
    starts = _statement_starts(lines)
    begin = errors = 0
    while begin < len(lines):
        end = failing = len(lines)
        failure = None
        # Back away from the error until what comes before it parses.
        while isinstance(parsed := _parse(lines, begin, end), Exception):
            line, message = describe(parsed, (begin + end) // 2 + 1)
            # Text at the margin of a docstring or a list only looks like a statement's start.
            at_margin = end < len(lines) and not _DECLARES.match(lines[end])
            end = max(begin, starts[bisect_right(starts, min(line, end) - 1) - 1])
            if not (at_margin and _UNFINISHED.search(message)):
                failure, failing = parsed, end
        yield from parsed
        if failure is None:
            return
        errors += 1
        later = starts[bisect_right(starts, failing) :]
        if errors > _PATIENCE:
            later = [i for i in later if _DECLARES.match(lines[i])]
        begin = later[0] if later else len(lines)
        yield from _salvage(lines, end, begin, failure)


def _statement_starts(lines: list[str]) -> list[int]:
    starts, decorated = [0], False
    for index, line in enumerate(lines):
        if not _CONTINUES.match(line):
            if index and not decorated:
                starts.append(index)
            decorated = line.startswith("@")
    return starts


def _parse(lines: list[str], begin: int, end: int) -> list[ast.stmt] | Exception:
    try:
        return ast.parse("\n" * begin + "\n".join(lines[begin:end]) + "\n").body
    except COMPILE_ERRORS as error:
        return error


def _salvage(
    lines: list[str], begin: int, end: int, failure: Exception
) -> Iterator[ast.stmt | Broken]:
    """Report a broken stretch. A stray indent does not belong to the statement above it."""
    line, message = describe(failure, begin + 1)
    if isinstance(failure, IndentationError) and begin < line - 1 < end:
        above = _parse(lines, begin, line - 1)
        if isinstance(above, list) and (
            _DEFINES.match(lines[line - 1]) or not any(hasattr(node, "body") for node in above)
        ):
            yield from above
            begin = line - 1
    definitions = [_ASSIGNS.match(lines[begin]), *map(_DEFINES.match, lines[begin:end])]
    yield Broken(line, message, tuple(match[1] for match in definitions if match))
