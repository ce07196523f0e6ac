"""Needed statements compiled as steps, and the namespace in which they run one by one."""

import __future__

import ast
import builtins
import linecache
import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from inspect import CO_COROUTINE
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from grader.source import effects
from grader.source.bindings import How
from grader.source.inert import Inert
from grader.source.lines import source_lines
from grader.source.needs import Module, Needs, is_star
from grader.source.program import Source
from grader.source.statements import COMPILE_ERRORS, Statement, describe, statements_of

# No annotation is evaluated, so none can fail.
_FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_SHOWN_CHARACTERS = 200
_UNBOUND = object()


class Step(NamedTuple):
    """A statement as plain data. It has ``code``, a ``star`` to import, or a syntax ``error``."""

    label: str
    first_line: int
    last_line: int
    # The line that a message shows, and its text.
    line: int
    text: str
    binds: tuple[str, ...]
    # If it fails, these are left without a value, so that no draft is taken for the answer.
    defines: tuple[str, ...] = ()
    # These get their earlier values back once it has run.
    borrows: tuple[str, ...] = ()
    stubs: tuple[str, ...] = ()
    code: CodeType | None = None
    # The module and level of `from module import *`, which gives only ``binds``.
    star: tuple[str, int] | None = None
    error: str = ""
    may_take_long: bool = False
    is_declaration: bool = False
    # Its failure is worth telling only to someone who then misses one of its names.
    is_optional: bool = False


def plain_step(statement: Statement) -> Step:
    """Return a step that does just what Python does."""
    line, error, code = statement.first_line, statement.error, None
    if statement.node is None:
        line = statement.error_line
    else:
        try:
            code = _compile(statement.node, statement.source.label)
        except COMPILE_ERRORS as problem:
            line, error = describe(problem, line)
    return Step(
        label=statement.source.label,
        first_line=statement.first_line,
        last_line=statement.last_line,
        line=line,
        text=_line_text(statement, line),
        binds=tuple(statement.binds),
        stubs=tuple(statement.stubs),
        code=code,
        error=error,
        may_take_long=statement.scope.may_take_long,
        is_declaration=effects.is_definition(statement) or How.IMPORTED in statement.binds.values(),
    )


def compile_step(module: Module, position: int, starred: Iterable[str] = ()) -> Step:
    """Return a step that also follows the rules for reused names."""
    statement = module.statements[position]
    hows = {name: module.how(position, name) for name in statement.binds}
    star = None
    if isinstance(statement.node, ast.ImportFrom) and is_star(statement):
        star = statement.node.module or "", statement.node.level
    return plain_step(statement)._replace(
        binds=(*hows, *sorted(starred)),
        defines=tuple(
            name
            for name, how in hows.items()
            if how == How.DEFINED or (how == How.ASSIGNED and name in module.variables)
        ),
        borrows=tuple(name for name, how in hows.items() if how == How.BORROWED),
        star=star,
        is_optional=bool(star)
        or (statement.is_spare and How.IMPORTED in hows.values())
        or position in module.changers(effects.SETTINGS, None),
    )


def _compile(node: ast.stmt, label: str) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code: CodeType = compile(ast.Module([node], []), label, "exec", _FLAGS, dont_inherit=True)
    return code


def _line_text(statement: Statement, line: int) -> str:
    index = max(0, line - statement.first_line)
    if index == 0:
        return statement.text[:_SHOWN_CHARACTERS].partition("\n")[0].strip()
    return "".join(statement.text.split("\n")[index : index + 1]).strip()[:_SHOWN_CHARACTERS]


class Namespace:
    """A module's globals, in which a later reuse of a name does not undo an answer.

    ``functions`` are the names that will be used as functions once the last step has run.
    """

    def __init__(self, values: dict[str, Any], functions: Collection[str]) -> None:
        self.values = values
        # The step that gave each name its value, and the one that took a function's name.
        self.origins: dict[str, Step] = {}
        self.reused: dict[str, Step] = {}
        self._functions = functions
        self._displaced: dict[str, Any] = {}

    def run(self, step: Step) -> None:
        # A call may assign to any name.
        watched = (*step.binds, *self._functions) if step.may_take_long else step.binds
        before = {name: self.values.get(name, _UNBOUND) for name in watched}
        try:
            self._execute(step)
        except BaseException:
            self.abandon(step)
            raise
        finally:
            for name, old in before.items():
                self._settle(name, old, step)

    def abandon(self, step: Step) -> None:
        for name in step.defines:
            self.values.pop(name, None)
            self._displaced.pop(name, None)

    def in_order(self, steps: Sequence[Step], missed: dict[int, str]) -> Iterator[int]:
        """Yield each step's index, and then again those that ``missed`` a name that came later.

        A notebook's cells are often run in another order than they stand in.
        """
        yield from range(len(steps))
        for index, name in list(missed.items()):
            if name in self.values and not any(each in self.values for each in steps[index].binds):
                del missed[index]
                yield index

    def finish(self) -> None:
        for name, old in self._displaced.items():
            if old is _UNBOUND:
                self.values.pop(name, None)
            else:
                self.values[name] = old

    def _execute(self, step: Step) -> None:
        if step.star:
            self._import_star(*step.star, step.binds)
        elif step.code is None:
            raise SyntaxError(step.error, (step.label, step.line, 0, step.text))
        elif step.code.co_flags & CO_COROUTINE:
            import asyncio

            asyncio.run(eval(step.code, self.values))
        else:
            exec(step.code, self.values)

    def _import_star(self, name: str, level: int, wanted: Iterable[str]) -> None:
        """Taking every name would import each of NumPy's subpackages."""
        own_builtins = self.values.setdefault("__builtins__", vars(builtins))
        import_ = getattr(own_builtins, "__import__", None) or own_builtins["__import__"]
        module = import_(name, self.values, None, ("__name__",), level)
        public = getattr(module, "__all__", None) or [n for n in vars(module) if n[0] != "_"]
        self.values.update({each: getattr(module, each) for each in wanted if each in public})

    def _settle(self, name: str, old: Any, step: Step) -> None:
        new = self.values.get(name, _UNBOUND)
        if new is old or (new is _UNBOUND and name in step.defines):
            return
        origin = self.origins.get(name)
        had_value = origin is not None and name not in (*origin.borrows, *origin.stubs)
        was_function = _is_function(vars(builtins).get(name) if old is _UNBOUND else old)
        # A widget's stand-in can be called, though the widget cannot.
        is_widget = isinstance(new, Inert) and not isinstance(old, Inert)
        is_function = _is_function(new) and (name in step.defines or not is_widget)
        if name in step.borrows and had_value and old is not _UNBOUND:
            self.values[name] = old
        elif name in self._functions and not is_function and was_function:
            self._displaced.setdefault(name, old)
            self.reused.setdefault(name, step)
        elif name not in self._displaced or is_function:
            self._displaced.pop(name, None)
            self.reused.pop(name, None)
            self.origins[name] = step


def _is_function(value: object) -> bool:
    return callable(value) or isinstance(value, ModuleType)


def remember(sources: Iterable[Source]) -> None:
    """Let debuggers, tracebacks and `inspect` find source that is in no file."""
    for source in sources:
        lines = [f"{line}\n" for line in source_lines(source.text)]
        linecache.cache[source.label] = (len(source.text), None, lines, source.label)


def load(
    sources: Sequence[Source],
    names: Collection[str],
    values: dict[str, Any],
    variables: Collection[str] = (),
) -> None:
    """Run in ``values`` what these names of trusted code need, by the rules that students get.

    If a statement fails and a name is then missing, the first error is raised.
    """
    wanted = {*names, *variables}
    module = Module(statements_of(sources), wanted, variables)
    needs = Needs(module)
    needs.want(wanted)
    steps = [compile_step(module, p, needs.starred.get(p, ())) for p in sorted(needs.positions)]
    namespace = Namespace(values, {use.name for use in needs.final_uses if use.as_function})
    remember(sources)
    missed: dict[int, str] = {}
    errors: dict[int, Exception] = {}
    for index in namespace.in_order(steps, missed):
        errors.pop(index, None)
        try:
            namespace.run(steps[index])
        except Exception as error:
            errors[index] = error
            if isinstance(error, NameError) and error.name:
                missed[index] = error.name
    namespace.finish()
    looked_up = {use.name for use in needs.final_uses}
    for index, failure in errors.items():
        lost = {name for name in steps[index].binds if name not in values}
        if not wanted <= values.keys() or (lost & looked_up and not steps[index].star):
            raise failure
