"""Run a submission a statement at a time, as a kernel would, with its notebook's tests between."""

import ast
import base64
import inspect
import io
import random
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np

from grader.sandbox import limits
from grader.sandbox.worker.calls import describe_exception
from grader.source.execution import remember
from grader.source.lines import python_text
from grader.source.program import Source
from grader.source.statements import COMPILE_ERRORS, statements_of

# The name by which the judge calls a ``Kernel``. No Python name has a space.
KERNEL = "the kernel"
# What tracebacks call the code of the test that is running.
TEST = "the test"

_MOST_OUTPUT = 25 * limits.PRINTED_BYTES


class Kernel:
    """The main module's ``names``. ``sources`` has the text that tracebacks quote, by its label."""

    def __init__(self, names: dict[str, Any], sources: dict[str, str]) -> None:
        self._names = names
        self._sources = sources
        self._statements: list[tuple[str, ast.stmt | SyntaxError]] = []

    def __call__(self, method: str, *arguments: Any) -> Any:
        return getattr(self, method)(*arguments)

    def write(self, name: str, content: str) -> None:
        """Save a file that is for grading alone, in the place of any that students were given."""
        path = Path(name)
        # The staff's folders are read-only links, so the way to the file is made anew.
        for folder in reversed(path.parents):
            if folder.is_symlink():
                entries = list(folder.resolve().iterdir())
                folder.unlink()
                folder.mkdir()
                for entry in entries:
                    (folder / entry.name).symlink_to(entry)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        path.write_bytes(base64.b64decode(content))

    def read(self, label: str, text: str) -> list[int]:
        """Add a cell's statements to those that can be run, and return the first line of each."""
        self._register(label, text)
        found: list[ast.stmt | SyntaxError]
        try:
            found = [*ast.parse(python_text(text)).body]
        except COMPILE_ERRORS:
            found = [
                each.node or SyntaxError(each.error, (label, each.error_line, 0, ""))
                for each in statements_of([Source(label, text)])
            ]
        self._statements += [(label, each) for each in found]
        return [each.lineno or 1 for each in found]

    def statement(self, position: int) -> None:
        label, node = self._statements[position]
        if isinstance(node, SyntaxError):
            raise node
        self._run(ast.Module([node], []), label)

    def seed(self, seed: int, variable: str) -> None:
        if variable:
            self._names[variable] = seed
        else:
            np.random.seed(seed)
            random.seed(seed)

    def cell(self, code: str) -> tuple[str, str]:
        """Return the value that the cell would show, and what it writes to stderr."""
        self._register(TEST, code)
        body = ast.parse(python_text(code)).body
        last = body[-1] if body and not code.rstrip().endswith(";") else None
        value = None
        with redirect_stderr(io.StringIO()) as errors:
            if isinstance(last, ast.Expr):
                self._run(ast.Module(body[:-1], []), TEST)
                value = self._run(ast.Expression(last.value), TEST)
            else:
                self._run(ast.Module(body, []), TEST)
        shown = repr(value) if isinstance(value, int | float) else ""
        return shown, errors.getvalue()[: limits.TEXT_CHARACTERS]

    def function(self, code: str) -> None:
        """Call the last function of the code, with each parameter's namesake, or else None."""
        self._register(TEST, code)
        tree, names = ast.parse(code), {"__builtins__": self._names["__builtins__"]}
        exec(compile(tree, TEST, "exec"), names)
        test: Callable[..., object] = names[getattr(tree.body[-1], "name", "")]
        known = {**self._names, "env": self._names}
        test(**{name: known.get(name) for name in inspect.signature(test).parameters})

    def examples(self, examples: list[str]) -> list[tuple[str, str, str]]:
        """Return what each example prints and raises, and where. The names it binds do not last."""
        names, results = dict(self._names), []
        hook, sys.displayhook = sys.displayhook, sys.__displayhook__
        for example in examples:
            raised = place = ""
            with redirect_stdout(io.StringIO()) as output:
                try:
                    exec(compile(example, TEST, "single"), names)
                except (Exception, SystemExit) as error:
                    raised = traceback.format_exception_only(error)[-1]
                    for frame in describe_exception(error, self._sources).frames:
                        if frame.label != TEST:
                            place = frame.described
            results.append((output.getvalue()[:_MOST_OUTPUT], raised[:_MOST_OUTPUT], place))
        sys.displayhook = hook
        return results

    def _register(self, label: str, text: str) -> None:
        self._sources[label] = text
        remember([Source(label, text)])

    def _run(self, tree: ast.Module | ast.Expression, label: str) -> Any:
        mode = "exec" if isinstance(tree, ast.Module) else "eval"
        code = compile(tree, label, mode, ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
        value = eval(code, self._names)
        if code.co_flags & inspect.CO_COROUTINE:
            import asyncio

            return asyncio.run(value)
        return value
