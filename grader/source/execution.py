"""Statements compiled as steps, and the namespace in which they run one by one."""

import __future__

import ast
import builtins
import linecache
import warnings
from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from inspect import CO_COROUTINE
from traceback import clear_frames
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from grader.source.bindings import How
from grader.source.effects import SETTINGS, effects_of
from grader.source.inert import Inert
from grader.source.lines import source_lines
from grader.source.module import Module
from grader.source.program import Source
from grader.source.statements import COMPILE_ERRORS, Statement, describe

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
    # How far from sure it is that it is needed, as a ``Doubt``.
    doubt: int = 0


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
        is_declaration=statement.is_definition or How.IMPORTED in statement.binds.values(),
    )


def sliced_step(module: Module, position: int, starred: Iterable[str]) -> Step:
    """Return a step that also follows the rules for reused names."""
    statement = module.statements[position]
    hows = {name: module.how(position, name) for name in statement.binds}
    star = None
    if isinstance(statement.node, ast.ImportFrom) and statement.is_star:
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
        or position in effects_of(module, "").changers.get(SETTINGS, ()),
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


class NotRun(Exception):
    """Raised in place of running a step. Its message says why."""


# Encloses the running of the step at a position.
Guard = Callable[[int], AbstractContextManager[object]]


class Namespace:
    """A module's globals, in which a later reuse of a name does not undo an answer.

    The graded code calls the names in ``functions`` and fills those in ``containers``. A value
    of another kind that one of them is given lasts only until the last step has run.
    """

    def __init__(
        self, values: dict[str, Any], functions: Collection[str], containers: Collection[str]
    ) -> None:
        self.values = values
        # The step that gave each name its value, and the one that took a function's name.
        self.origins: dict[str, Step] = {}
        self.reused: dict[str, Step] = {}
        self._functions, self._containers = functions, containers
        # The values that reuses pushed aside, which come back after the last step.
        self._displaced: dict[str, object] = {}

    def load(
        self,
        steps: Mapping[int, Step],
        guard: Guard = nullcontext,
        fatal: tuple[type[BaseException], ...] = (KeyboardInterrupt,),
        *,
        as_written: bool = False,
    ) -> dict[int, BaseException]:
        """Run the steps, and return by position what those that failed raised, unless ``fatal``.

        One that only might be needed must not leave things half done. So if such a step fails,
        all starts again without it.
        """
        initial = dict(self.values)
        dropped: dict[int, BaseException] = {}
        while True:
            left = {position: step for position, step in steps.items() if position not in dropped}
            errors = self._run_all(left, guard, fatal)
            for position in [] if as_written else list(errors):
                if self._came_too_early(steps[position], errors[position]):
                    del errors[position]
                    errors |= self._run_all({position: steps[position]}, guard, fatal)
            spoilers = {p: error for p, error in errors.items() if _may_spoil(steps[p], error)}
            if not spoilers:
                break
            dropped |= spoilers
            for record in self.values, self.origins, self.reused, self._displaced:
                record.clear()
            self.values.update(initial)
        for name, old in self._displaced.items():
            if old is _UNBOUND:
                self.values.pop(name, None)
            else:
                self.values[name] = old
        return dict(sorted((errors | dropped).items()))

    def _run_all(
        self, steps: Mapping[int, Step], guard: Guard, fatal: tuple[type[BaseException], ...]
    ) -> dict[int, BaseException]:
        errors = {}
        for position, step in steps.items():
            # A call may assign to any name.
            watched = (*step.binds, *self._functions) if step.may_take_long else step.binds
            before = {name: self.values.get(name, _UNBOUND) for name in watched}
            try:
                with guard(position):
                    self._execute(step)
            except fatal:
                raise
            except BaseException as error:
                # Its frames would keep their memory.
                clear_frames(error.__traceback__)
                errors[position] = error
                for name in step.defines:
                    self.values.pop(name, None)
                    self._displaced.pop(name, None)
            for name, old in before.items():
                self._settle(name, old, step)
        return errors

    def _came_too_early(self, step: Step, error: BaseException) -> bool:
        """A notebook's cells are often run in another order than they stand in."""
        is_found = missing_name(error, step) in self.values
        return is_found and not any(name in self.values for name in step.binds)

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

    def _settle(self, name: str, old: object, step: Step) -> None:
        """After a step, decide whether the name's new value counts or is only a reuse."""
        new = self.values.get(name, _UNBOUND)
        if new is old or (new is _UNBOUND and name in step.defines):
            return
        origin = self.origins.get(name)
        had_value = origin is not None and name not in (*origin.borrows, *origin.stubs)
        earlier = vars(builtins).get(name) if old is _UNBOUND else old
        was_wanted = self._is_as_wanted(name, earlier)
        # A widget's stand-in can be called, though the widget cannot.
        is_widget = isinstance(new, Inert) and not isinstance(old, Inert)
        is_wanted = self._is_as_wanted(name, new) and (name in step.defines or not is_widget)
        if name in step.borrows and had_value and old is not _UNBOUND:
            self.values[name] = old
        elif was_wanted and not is_wanted:
            self._displaced.setdefault(name, old)
            self.reused.setdefault(name, step)
        elif name not in self._displaced or is_wanted:
            self._displaced.pop(name, None)
            self.reused.pop(name, None)
            self.origins[name] = step

    def _is_as_wanted(self, name: str, value: object) -> bool:
        """Whether it is the function or the container that calls will take the name for."""
        if name in self._functions:
            return callable(value) or isinstance(value, ModuleType)
        return name in self._containers and isinstance(value, list | dict | set | deque)


def _may_spoil(step: Step, error: BaseException) -> bool:
    has_begun = not (step.error or step.is_declaration or isinstance(error, NotRun))
    return bool(step.doubt) and has_begun


def missing_name(error: BaseException, step: Step) -> str:
    """The name whose absence, here or in an imported module, made the step fail."""
    if isinstance(error, NameError | AttributeError) and isinstance(error.name, str):
        return error.name
    if type(error) is ImportError and step.code:
        # The code of `from module import name` spells the module, and then the name.
        return "".join(step.code.co_names[1:2])
    return ""


def remember(sources: Iterable[Source]) -> None:
    """Let debuggers, tracebacks and `inspect` find source that is in no file."""
    for source in sources:
        lines = [f"{line}\n" for line in source_lines(source.text)]
        linecache.cache[source.label] = (len(source.text), None, lines, source.label)
