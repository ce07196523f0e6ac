"""Turn the functions that a notebook passes as arguments into oracles that a kit may hold."""

import ast
import copy
import inspect
import linecache
import math
import re
import textwrap
from collections.abc import Callable, Mapping
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.source.lab.lab import Lab
from grader.source.lab.markers import Role

_MOST_ENTRIES = 200
# A strongly convex function of any number of variables, for those whose own would give an answer
# away or needs a data set.
_CENTRE = "u = np.asarray(x, float) - np.linspace(-1, 2, np.size(x)).reshape(np.shape(x))"
STAND_INS = {
    "objective": f"{_CENTRE}\nreturn np.sum(np.sqrt(1 + u**2) + u**2 / 4) + u.sum() ** 2 / 8",
    "gradient": f"{_CENTRE}\nreturn u / np.sqrt(1 + u**2) + u / 2 + u.sum() / 4",
    "hessian": f"{_CENTRE}\nreturn np.diag((1 + u**2) ** -1.5 + 1 / 2) + 1 / 4",
    "linear": "x = np.asarray(x, float)\nreturn x * np.linspace(0.5, 1, len(x)) + x.sum() / 4",
    "projection": "return np.clip(x, -1.0, 1.5)",
}


class _Private(Exception):
    """The function cannot be written out, or must not be."""


class Callback:
    """A function that was passed to a graded one. It passes calls on, and remembers the first."""

    def __init__(self, function: Callable[..., Any], text: str) -> None:
        self.function = function
        # A definition called ``oracle`` that needs only np and math, or "" if there can be none.
        self.text = text
        self.first_call: tuple[tuple[Any, ...], Any] | None = None

    @classmethod
    def around(cls, function: Callable[..., Any], lab: Lab) -> "Callback":
        if isinstance(function, Callback):
            return function
        try:
            text = _definition("oracle", inspect.unwrap(function), lab, set())
        except (_Private, SyntaxError):
            return cls(function, "")
        # An oracle gives the same value whenever it is asked about the same point.
        return cls(function, "" if re.search(r"random|_rng\b", text) else text)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self.first_call is not None:
            return self.function(*arguments, **keywords)
        before = copy.deepcopy((*arguments, *keywords.values()))
        result = self.function(*arguments, **keywords)
        self.first_call = before, copy.deepcopy(result)
        return result

    def __getattr__(self, name: str) -> Any:
        return getattr(vars(self).get("function"), name)

    def stand_in(self) -> str:
        """Return the name in ``STAND_INS`` of a function that fits in its place, or ""."""
        match self.first_call:
            case ((np.ndarray() as x,), result) if x.size > 1:
                if np.ndim(result) == 0:
                    return "objective"
                if np.shape(result) == x.shape:
                    return self._kind_of_map(x + 1, result)
                if x.ndim == 1 and np.shape(result) == x.shape * 2:
                    return "hessian"
        return ""

    def _kind_of_map(self, x: Any, image: Any) -> str:
        if np.allclose(self.function(np.array(image)), image):
            return "projection"
        is_linear = x.ndim == 1 and np.allclose(self.function(-2 * x), -2 * self.function(x + 0))
        return "linear" if is_linear else "gradient"


def stand_in_text(name: str) -> str:
    return f"def oracle(x):\n{textwrap.indent(STAND_INS[name], '    ')}"


def _definition(name: str, function: Any, lab: Lab, outer: set[str]) -> str:
    """Write out a function, with the values and functions that it reads inside it."""
    if library := _library_name(function):
        return f"def {name}(x):\n    return {library}(x)"
    if not isinstance(function, FunctionType):
        raise _Private
    node = _node(function)
    lines = range(node.lineno, (node.end_lineno or 0) + 1)
    if lab.roles(function.__code__.co_filename, lines) - {Role.GIVEN, Role.TEST}:
        raise _Private
    arguments = copy.deepcopy(node.args)
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    arguments.defaults = [_expression(value) for value in function.__defaults__ or ()]
    if arguments.kwonlyargs:
        raise _Private
    body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    if not isinstance(node, ast.Lambda) and ast.get_docstring(node):
        body = body[1:] or body
    parts = [
        _binding(read, value, lab, {*outer, name})
        for read, value in _reads(function, node).items()
        if read not in {*outer, name}
    ]
    text = "\n".join([*filter(None, parts), *map(ast.unparse, body)])
    return f"def {name}({ast.unparse(arguments)}):\n{textwrap.indent(text, '    ')}"


def _node(function: FunctionType) -> ast.Lambda | ast.FunctionDef:
    """Find a function's text. Of the lambdas on one line, it is the one that compiles alike."""
    code = function.__code__
    tree = ast.parse("".join(linecache.getlines(code.co_filename)))
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and node.lineno == code.co_firstlineno
        and getattr(node, "name", "<lambda>") == code.co_name
    ]
    if len(found) > 1:
        found = [node for node in found if _compiles_to(node, function)][:1]
    if not found:
        raise _Private
    return found[0]


def _compiles_to(node: Any, function: FunctionType) -> bool:
    code = function.__code__
    outer = f"lambda {', '.join(code.co_freevars)}: {ast.unparse(node)}"
    other = eval(outer, dict(function.__globals__))(*code.co_freevars).__code__
    parts = ("co_code", "co_consts", "co_names", "co_varnames")
    return all(getattr(other, part) == getattr(code, part) for part in parts)


def _reads(function: FunctionType, node: ast.AST) -> Mapping[str, Any]:
    visible = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    own = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - own
    return {name: visible[name] for name in sorted(names) if name in visible}


def _binding(name: str, value: Any, lab: Lab, outer: set[str]) -> str:
    if isinstance(value, Callback):
        value = value.function
    if isinstance(value, ModuleType):
        if value.__name__.partition(".")[0] not in ("numpy", "math"):
            raise _Private
        is_provided = (name, value) in (("np", np), ("math", math))
        return "" if is_provided else f"import {value.__name__} as {name}"
    if library := _library_name(value):
        return f"{name} = {library}"
    if callable(value):
        return _definition(name, inspect.unwrap(value), lab, outer)
    if name in lab.solved_names:
        raise _Private
    return f"{name} = {ast.unparse(_expression(value))}"


def _library_name(value: Any) -> str:
    name = getattr(value, "__name__", "")
    for prefix, module in (("np", np), ("np.linalg", np.linalg), ("math", math)):
        if callable(value) and vars(module).get(name) is value:
            return f"{prefix}.{name}"
    return ""


def _expression(value: Any) -> ast.expr:
    is_array = isinstance(value, np.ndarray)
    if is_array and value.size > _MOST_ENTRIES:
        raise _Private
    text = repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError):
        raise _Private from None
    return ast.parse(f"np.array({text})" if is_array else text, mode="eval").body
