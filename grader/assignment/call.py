"""A test's ``call``: the author's function that uses the student's, and returns what it saw."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.util import decode_source
from typing import Any

from grader.assignment.modules import Modules
from grader.errors import UserError
from grader.source.imports import imports_within
from grader.source.needs import needed
from grader.source.program import Source
from grader.source.statements import statements_of


@dataclass(frozen=True, eq=False)
class AuthorsCall:
    """``source`` defines ``function`` under ``name``, and is all that a worker is sent of it.

    The student's object goes to the parameter ``subject``, and a case's values to the ``inputs``.
    """

    name: str
    function: Callable[..., Any]
    source: str
    subject: str
    inputs: tuple[str, ...] = ()
    optional: frozenset[str] = frozenset()

    @property
    def imports(self) -> set[str]:
        return {found.root for found in imports_within([ast.parse(self.source)])}


# A variable is graded like any other name, by a call that hands its value back.
VALUE_OF = AuthorsCall("value_of", lambda name: name, "def value_of(name): return name", "name")


@cache
def load_call(rule: str, graded_name: str, modules: Modules) -> AuthorsCall:
    function = modules.function(rule)
    parameters = inspect.signature(function).parameters
    if graded_name not in parameters:
        raise UserError(f"{rule} needs a parameter {graded_name}, which gets the student's")
    home, module, name = modules.resolve(rule)
    path = home.path(module)
    assert path
    return AuthorsCall(
        name,
        function,
        _source_of(name, decode_source(path.read_bytes())),
        subject=graded_name,
        inputs=tuple(each for each in parameters if each != graded_name),
        optional=frozenset(p.name for p in parameters.values() if p.default is not p.empty),
    )


def _source_of(name: str, text: str) -> str:
    """The definition and what it needs, without the checks that may share its file."""
    statements = needed(statements_of([Source(name, text)]), [name])
    return "\n\n".join(ast.unparse(each.node) for each in statements if each.node)
