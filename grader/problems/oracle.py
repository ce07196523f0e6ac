"""A callable argument, held as data so that it can be stored, evaluated and printed."""

import inspect
import math
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cached_property
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.errors import UserError
from grader.problems import scalar_numpy

# What Python's arithmetic raises where NumPy's would give nan or infinity.
OUTSIDE_THE_DOMAIN = (ArithmeticError, ValueError)
# A public oracle runs beside the student's code, which may assign to NumPy's own names.
_NUMPY = ModuleType("numpy")
vars(_NUMPY).update(vars(np))


@dataclass(frozen=True, eq=False)
class Oracle:
    """The function ``name`` that ``source`` defines, given ``constants``, ``np`` and ``math``.

    The judge runs the very text that a failure prints, so a pasted example agrees
    with the grade. With a ``dimension``, it takes one vector and returns an array of ``shape``,
    where ``()`` is a float. A ``scalar`` one takes a tuple too, which is several times faster.
    """

    name: str
    source: str
    constants: dict[str, Any] = field(default_factory=dict)
    dimension: int | None = None
    shape: tuple[int, ...] = ()
    scalar: bool = False

    @cached_property
    def function(self) -> Callable[..., Any]:
        namespace = {"np": scalar_numpy if self.scalar else _NUMPY, "math": math, **self.constants}
        exec(self.code, namespace)
        function: Callable[..., Any] = namespace[self.name]
        return function

    @cached_property
    def code(self) -> CodeType:
        return compile(self.source, f"<oracle {self.name}>", "exec")

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function)

    def __getstate__(self) -> dict[str, Any]:
        """What was compiled does not pickle."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def uses_numpy(self) -> bool:
        return not self.scalar or bool(self.constants) or "np." in self.source

    @property
    def first_parameter(self) -> str:
        return next(iter(self.function.__code__.co_varnames), "x")

    @property
    def undefined(self) -> Any:
        """The value outside the domain."""
        return np.full(self.shape, np.nan)

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        if self.dimension is None:
            return self.function(*arguments, **keywords)
        x = np.asarray(arguments[0] if arguments else keywords[self.first_parameter], dtype=float)
        try:
            value = self.function(x.tolist() if self.scalar else x)
        except OUTSIDE_THE_DOMAIN:
            value = self.undefined
        return np.array(value, dtype=float) if self.shape else float(value)


def oracle(function: Callable[..., Any], *, dimension: int | None = None) -> Oracle:
    """Capture a ``def`` together with the values, functions and modules that it uses.

    Give ``dimension`` if it takes one vector: calls get faster and their argument is checked.
    """
    lines: dict[str, str] = {}
    constants: dict[str, Any] = {}
    _capture(function.__name__, function, lines, constants)
    shape: tuple[int, ...] = ()
    if dimension is not None:
        with np.errstate(all="ignore"):
            shape = np.shape(function(np.ones(dimension)))
    return Oracle(function.__name__, "\n".join(lines.values()), constants, dimension, shape)


def _capture(name: str, value: Any, lines: dict[str, str], constants: dict[str, Any]) -> None:
    if name in lines:
        return
    if inspect.ismodule(value):
        if (name, value) not in (("np", np), ("math", math)):
            lines[name] = f"import {value.__name__} as {name}"
    elif isinstance(value, FunctionType):
        if value.__name__ != name or name == "<lambda>":
            raise UserError(f"the oracle {name} must be written with def, under that name")
        lines[name] = ""
        source, used = _definition(value)
        for used_name, used_value in used.items():
            _capture(used_name, used_value, lines, constants)
        del lines[name]
        lines[name] = source
    elif callable(value) and not isinstance(value, Oracle):
        raise UserError(f"an oracle must reach {name} through its module, as in np.{name}")
    else:
        constants[name] = value


def _definition(function: FunctionType) -> tuple[str, dict[str, Any]]:
    """Return a function's source without annotations or docstring, and the names that it reads."""
    import ast

    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
            if ast.get_docstring(node) and len(node.body) > 1:
                del node.body[0]
        elif isinstance(node, ast.arg):
            node.annotation = None
    visible = {**function.__globals__, **inspect.getclosurevars(function).nonlocals}
    own = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
    names = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} - own)
    return ast.unparse(tree), {name: visible[name] for name in names if name in visible}
