"""Text as students save it, turned into Python in which every line keeps its number."""

import ast
import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

_LINE_END = re.compile(r"\r\n|\r|\n")
_STRINGS = "|".join(
    [rf"{q * 3}[^{q}\\]*(?:(?:\\.?|{q}(?!{q * 2}))[^{q}\\]*)*(?:{q * 3}|\Z)" for q in "\"'"]
    + [rf"{q}[^{q}\\\n]*(?:\\.[^{q}\\\n]*)*{q}?" for q in "\"'"]
)
_TOKEN = re.compile(rf"{_STRINGS}|#[^\n]*|\\\n|\n|\Z", re.S)
# These cannot stand inside brackets, so a bracket left open above them ends there.
_FRESH_START = re.compile(r"(?:def|class|import) |from \S+ import ")
# A line for IPython or its shell, whose quotes and brackets need not pair up.
_ESCAPED = re.compile(r"[ \t]*(?:[\w,]+ *= *)?(?:[!?]|%{1,2}[A-Za-z])(?:\\\n|[^\n])*\n?")

CELL_MAGIC = re.compile(r"(\s*)%%(\w+)(.*)")
_MAGICS_THAT_RUN_THE_BODY = {"time", "capture", "prun", "writefile", "file"}
_RUN_FILE = re.compile(r"""%run (?:-\w )*["']?(?:\./)?(\w+)(?:\.py)?["']?""")
_TIMED = re.compile(r"^([ \t]*(?:[\w, ()]+= *)?)%time[ \t]+(?=\S)")
_NOT_PYTHON = re.compile(
    r"(?:[\w,]+ ?= ?)?(?:[!?%]|get_ipython\(\)\.(?!run_cell_magic))"
    r"|[\w.]+\?{1,2}$|(?:pip3?|conda) install "
)
# Colab's export turns a magic into a comment, and with a cell's magic the whole cell.
_COMMENTED_PYLAB = re.compile(r"(?m)^(# Commented out IPython magic.*\n(?:.*\n){0,20}?)# (%pylab)")
_COMMENTED_CELL = re.compile(
    r"(?m)^(# Commented out IPython magic.*\n# %%(?:time|capture|prun)\b.*\n)((?:#.*\n?)+)"
)
_FIRST_PROMPT = re.compile(r">>>(?: |$)|In \[\d*\]: ?", re.M)
_NEXT_PROMPT = re.compile(r"^(?:\.\.\.(?: |$)| +\.\.\.: ?)", re.M)

_PLAIN_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_FIELD = rf"""\{{(?!\{{)(?:{_PLAIN_STRING}|\{{[^{{}}"']*\}}|[^{{}}"'\n]){{1,200}}\}}"""
_FORMATTED = re.compile(rf"""\b[fF](["'])(?:\{{\{{|{_FIELD}|\\.|(?!\1)[^{{\\\n]){{0,500}}\1""")


class Line(NamedTuple):
    """A logical line. In ``code``, comments are gone, and so is the text of each string."""

    text: str
    code: str

    @property
    def indent(self) -> str:
        return indent_of(self.text)


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def source_lines(text: str) -> list[str]:
    """Split where Python does, which unlike ``splitlines`` is not at form feeds."""
    return _LINE_END.split(text.removeprefix("\ufeff").replace("\0", "\ufffd"))


def enclosing_lines(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Yield a line, and then the heading of each block around it, with their numbers."""
    indent = len(text)
    for number, each in reversed(list(enumerate(source_lines(text)[:line], 1))):
        code = each.lstrip()
        if code and not code.startswith("#") and len(each) - len(code) < indent:
            indent = len(each) - len(code)
            yield number, code.rstrip()


def line_text(text: str, line: int) -> str:
    return "".join(source_lines(text)[line - 1 : line]).strip()


def logical_lines(text: str, start: int = 0) -> Iterator[Line]:
    """Split the text, losing none of it, at the line ends outside strings and brackets."""
    while start < len(text):
        if escaped := _ESCAPED.match(text, start):
            end, code = escaped.end(), escaped[0]
        else:
            end, code = _scan_line(text, start)
        yield Line(text[start:end], " ".join(code.split()))
        start = end


def _scan_line(text: str, position: int) -> tuple[int, str]:
    pieces, depth = [], 0
    for token in _TOKEN.finditer(text, position):
        code, position = text[position : token.start()], token.end()
        depth += sum(map(code.count, "([{")) - sum(map(code.count, ")]}"))
        pieces += [code, '""' if token[0].startswith(('"', "'")) else " "]
        if token[0] == "\n" and (depth <= 0 or _FRESH_START.match(text, position)):
            break
    return position, "".join(pieces)


def python_text(cell: str) -> str:
    """Return a cell or script without what only IPython, a shell or a prompt understands."""
    text = _COMMENTED_PYLAB.sub(r"\1\2", "\n".join(source_lines(cell)))
    text = _COMMENTED_CELL.sub(lambda found: found[1] + re.sub(r"(?m)^# ?", "", found[2]), text)
    if magic := CELL_MAGIC.match(text):
        if magic[2] not in _MAGICS_THAT_RUN_THE_BODY:
            return _blank(text)
        text = _blank(magic[0]) + text[magic.end() :]
    if text.lstrip("\n").startswith((" ", "\t")):
        text = textwrap.dedent(text)
    lines = list(logical_lines(text))
    if any(_FIRST_PROMPT.match(line.text) for line in lines):
        lines = list(logical_lines("".join(_without_prompts(lines))))
    return "".join(map(_python, lines))


def _without_prompts(lines: list[Line]) -> Iterator[str]:
    """After a pasted prompt, the lines up to the next blank one are input or else its output."""
    in_session = False
    for line in lines:
        prompt = _FIRST_PROMPT.match(line.text)
        if in_session and not prompt:
            prompt = _NEXT_PROMPT.match(line.text)
        if prompt:
            in_session = True
            first, *rest = line.text[prompt.end() :].split("\n")
            yield "\n".join([first, *(_NEXT_PROMPT.sub("", each) for each in rest)])
        elif in_session and line.code and not line.indent and not _FRESH_START.match(line.text):
            yield _blank(line.text)
        else:
            in_session = in_session and bool(line.indent and line.code)
            yield line.text


def _python(line: Line) -> str:
    if line.code.startswith("get_ipython().") and (magic := _exported_magic(line)):
        return line.indent + (python_text(magic).strip() or "pass") + _blank(line.text)
    if not _NOT_PYTHON.match(line.code) and "%time" not in line.code:
        return line.text
    if _TIMED.match(line.text):
        return _TIMED.sub(r"\1", line.text, count=1)
    if run := _RUN_FILE.fullmatch(line.text.strip()):
        return f"{line.indent}from {run[1]} import *{_blank(line.text)}"
    if line.code.startswith("%pylab"):
        return f"{line.indent}from pylab import *{_blank(line.text)}"
    if not _NOT_PYTHON.match(line.code):
        return line.text
    # An indented line may be all that its block holds.
    return (f"{line.indent}pass" if line.indent else "") + _blank(line.text)


def _exported_magic(line: Line) -> str:
    """Return `%time f()` for `get_ipython().run_line_magic('time', 'f()')`."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        match ast.parse(line.text.strip(), mode="eval").body:
            case ast.Call(ast.Attribute(attr="run_line_magic" | "magic"), arguments):
                words = (str(ast.literal_eval(each)) for each in arguments)
                return "%" + " ".join(words).replace("\n", " ")
    return ""


def exported_cell(node: ast.stmt) -> str:
    """Return the `%%time` cell that a notebook's export has turned into this call, if any."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(str(magic)), _, ast.Constant(str(body))],
            )
        ):
            return f"%%{magic}\n{body}"
    return ""


def _blank(text: str) -> str:
    return "\n" * text.count("\n")


def with_older_quoting(text: str) -> str:
    """Rewrite f"{d["u"]}", which Python reads only since 3.12, so that every Python reads it."""

    def without_quotes(string: re.Match[str]) -> str:
        # A formatted string within another is no literal, and stays as it is.
        with suppress(SyntaxError, ValueError, AttributeError):
            return f"bytes({list(ast.literal_eval(string[0]).encode())}).decode()"
        return string[0]

    def field(found: re.Match[str]) -> str:
        return re.sub(rf"\b\w+(?:{_PLAIN_STRING})|{_PLAIN_STRING}", without_quotes, found[0])

    return _FORMATTED.sub(lambda found: re.sub(rf"\{{\{{|{_FIELD}", field, found[0]), text)
