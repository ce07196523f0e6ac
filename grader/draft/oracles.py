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
from numpy.typing import ArrayLike, NDArray

from grader.source.lab.lab import Lab
from grader.source.lab.markers import Role

_MOST_ENTRIES = 200
# A strongly convex function of any number of variables, for those whose own would give an answer
# away or needs a data set.
_CENTRE = "u = np.asarray(x, float) - np.linspace(-1, 2, np.size(x)).reshape(np.shape(x))"
_STAND_INS = {
    "objective": f"{_CENTRE}\nreturn np.sum(np.sqrt(1 + u**2) + u**2 / 4) + u.sum() ** 2 / 8",
    "gradient": f"{_CENTRE}\nreturn u / np.sqrt(1 + u**2) + u / 2 + u.sum() / 4",
    "hessian": f"{_CENTRE}\nreturn np.diag((1 + u**2) ** -1.5 + 1 / 2) + 1 / 4",
    "linear": "x = np.asarray(x, float)\nreturn x * np.linspace(0.5, 1, len(x)) + x.sum() / 4",
    "projection": "return np.clip(x, -1.0, 1.5)",
}


class _CannotShare(Exception):
    """The function cannot be written out as text, or holds something that students must not see."""


class OraclesModule:
    """The draft's oracles.py, which gains a function for each that the notebook passes."""

    def __init__(self, module: str) -> None:
        self.module = module
        # By the text of its definition, each function's name.
        self._names: dict[str, str] = {}

    def name_of(self, parameter: str, text: str) -> str:
        """Return module:name for a definition, which is named after the parameter if it is new."""
        if text not in self._names:
            taken = set(self._names.values())
            names = (parameter, *(f"{parameter}_{n}" for n in range(2, len(taken) + 2)))
            self._names[text] = next(name for name in names if name not in taken)
        return f"{self.module}:{self._names[text]}"

    def function(self, value: object) -> FunctionType | None:
        """Return the function that a case's value names, or None."""
        if not (isinstance(value, str) and value.startswith(f"{self.module}:")):
            return None
        names: dict[str, FunctionType] = {}
        exec(self.text(value), names)
        return names[value.partition(":")[2]]

    def text(self, used: str) -> str:
        """Return the file, with the functions that ``used`` names, or "" if there are none."""
        definitions = [
            re.sub(r"\boracle\(", f"{name}(", text)
            for text, name in self._names.items()
            if re.search(rf"{self.module}:{name}\b", used)
        ]
        opening = '"""The functions that cases pass. A failure shows them."""\n\n'
        imports = "import math\n\nimport numpy as np"
        return opening + "\n\n\n".join([imports, *definitions]) + "\n" if definitions else ""


class Callback:
    """A function that was passed to a graded one. It passes calls on, and remembers the first."""

    def __init__(self, function: Callable[..., Any], text: str) -> None:
        self.function = function
        # A definition called ``oracle`` that needs only np and math, or "" if there can be none.
        self.text = text
        self.first_call: tuple[tuple[object, ...], ArrayLike] | None = None

    @classmethod
    def around(cls, function: Callable[..., Any], lab: Lab) -> "Callback":
        if isinstance(function, Callback):
            return function
        try:
            text = _definition("oracle", inspect.unwrap(function), lab, set())
        except (_CannotShare, SyntaxError):
            return cls(function, "")
        # An oracle gives the same value whenever it is asked about the same point.
        return cls(function, "" if re.search(r"random|_rng\b", text) else text)

    def __call__(self, *arguments: object, **keywords: object) -> object:
        if self.first_call is not None:
            return self.function(*arguments, **keywords)
        before = copy.deepcopy((*arguments, *keywords.values()))
        result = self.function(*arguments, **keywords)
        self.first_call = before, copy.deepcopy(result)
        return result

    def __getattr__(self, name: str) -> object:
        return getattr(vars(self).get("function"), name)

    def stand_in(self) -> str:
        """Return the definition of a fixed function that fits in this one's place, or ""."""
        body = _STAND_INS.get(self._role())
        return f"def oracle(x):\n{textwrap.indent(body, '    ')}" if body else ""

    def _role(self) -> str:
        match self.first_call:
            case ((np.ndarray() as x,), result) if x.size > 1:
                if np.ndim(result) == 0:
                    return "objective"
                if np.shape(result) == x.shape:
                    return self._kind_of_map(x + 1, result)
                if x.ndim == 1 and np.shape(result) == x.shape * 2:
                    return "hessian"
        return ""

    def _kind_of_map(self, x: NDArray[np.number[Any]], image: ArrayLike) -> str:
        if np.allclose(self.function(np.array(image)), image):
            return "projection"
        is_linear = x.ndim == 1 and np.allclose(self.function(-2 * x), -2 * self.function(x + 0))
        return "linear" if is_linear else "gradient"


def _definition(name: str, function: object, lab: Lab, outer: set[str]) -> str:
    """Write out a function, with the values and functions that it reads inside it."""
    if library := _library_name(function):
        return f"def {name}(x):\n    return {library}(x)"
    if not isinstance(function, FunctionType):
        raise _CannotShare
    node = _node(function)
    lines = range(node.lineno, (node.end_lineno or 0) + 1)
    if lab.roles(function.__code__.co_filename, lines) - {Role.GIVEN, Role.TEST}:
        raise _CannotShare
    parameters = _parameters(function, node)
    enclosing = {*outer, name}
    bindings = [
        _binding(read, value, lab, enclosing)
        for read, value in _reads(function, node).items()
        if read not in enclosing
    ]
    text = "\n".join([*filter(None, bindings), *map(ast.unparse, _body(node))])
    return f"def {name}({parameters}):\n{textwrap.indent(text, '    ')}"


def _parameters(function: FunctionType, node: ast.Lambda | ast.FunctionDef) -> str:
    """Return them without annotations, and with the values of their defaults."""
    if node.args.kwonlyargs:
        raise _CannotShare
    arguments = copy.deepcopy(node.args)
    for argument in ast.walk(arguments):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    arguments.defaults = [_expression(value) for value in function.__defaults__ or ()]
    return ast.unparse(arguments)


def _body(node: ast.Lambda | ast.FunctionDef) -> list[ast.stmt]:
    if isinstance(node, ast.Lambda):
        return [ast.Return(node.body)]
    return node.body[1:] if ast.get_docstring(node) and len(node.body) > 1 else node.body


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
        raise _CannotShare
    return found[0]


def _compiles_to(node: ast.AST, function: FunctionType) -> bool:
    code = function.__code__
    outer = f"lambda {', '.join(code.co_freevars)}: {ast.unparse(node)}"
    other = eval(outer, dict(function.__globals__))(*code.co_freevars).__code__
    parts = ("co_code", "co_consts", "co_names", "co_varnames")
    return all(getattr(other, part) == getattr(code, part) for part in parts)


def _reads(function: FunctionType, node: ast.AST) -> Mapping[str, object]:
    """Return the globals and enclosing variables that a function names, with their values."""
    visible = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    own = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
    names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)} - own
    return {name: visible[name] for name in sorted(names) if name in visible}


def _binding(name: str, value: object, lab: Lab, outer: set[str]) -> str:
    """Return the statement that gives a name this value inside an oracle, or "" if it has it."""
    if isinstance(value, Callback):
        value = value.function
    if isinstance(value, ModuleType):
        if value.__name__.partition(".")[0] not in ("numpy", "math"):
            raise _CannotShare
        is_provided = (name, value) in (("np", np), ("math", math))
        return "" if is_provided else f"import {value.__name__} as {name}"
    if library := _library_name(value):
        return f"{name} = {library}"
    if callable(value):
        return _definition(name, inspect.unwrap(value), lab, outer)
    if name in lab.solved_names:
        raise _CannotShare
    return f"{name} = {ast.unparse(_expression(value))}"


def _library_name(value: object) -> str:
    name = getattr(value, "__name__", "")
    for prefix, module in (("np", np), ("np.linalg", np.linalg), ("math", math)):
        if callable(value) and vars(module).get(name) is value:
            return f"{prefix}.{name}"
    return ""


def _expression(value: object) -> ast.expr:
    if isinstance(value, np.ndarray) and value.size > _MOST_ENTRIES:
        raise _CannotShare
    text = repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError):
        raise _CannotShare from None
    if isinstance(value, np.ndarray):
        text = f"np.array({text})"
    return ast.parse(text, mode="eval").body
