"""Mutants: the reference or an alternative, with one edit made by a program.

A mutant is one function's code with an edit. It is swapped in for the length of a call, so an edit
in a helper, a method or another module of the reference needs no copy of the rest.
"""

import ast
import inspect
import itertools
import linecache
import random
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, TypeVar

from grader.cases.mutants import runtime
from grader.cases.mutants.edits import Edit, condition_edits, edits_of, habits_of, loop_edits
from grader.source.reach import reachable

Node = TypeVar("Node", bound=ast.AST)

_HABITS = "_habits"
_UNGRADED = (ast.Raise, ast.Assert, ast.Import, ast.ImportFrom, ast.arguments, ast.JoinedStr)
_WITH_A_VALUE = (ast.Assign, ast.AnnAssign, ast.Return)
_STEP_CALL = ast.parse(f"{_HABITS}.step()", mode="eval").body
_STEP = ast.copy_location(ast.Expr(_STEP_CALL), _STEP_CALL)
_watched_places = itertools.count()


@dataclass(frozen=True)
class _Place:
    """Where a node hangs in its tree."""

    parent: ast.AST
    field: str
    index: int | None

    def get(self) -> Any:
        held = getattr(self.parent, self.field)
        return held if self.index is None else held[self.index]

    def put(self, node: ast.AST) -> None:
        if self.index is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.index] = node


class _EditableFunction:
    """One function with its syntax tree, whose calls and loops now count their steps."""

    def __init__(self, function: FunctionType, node: ast.FunctionDef, owner: str) -> None:
        self.function, self.node, self._owner = function, node, owner
        arguments = node.args
        names = (
            each.arg for each in (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
        )
        self.parameters = [name for name in names if name not in ("self", "cls")]
        function.__globals__[_HABITS] = runtime
        # Each argument gets a line of its own, `x = x`, which a habit can then change.
        rebound = [ast.parse(f"{name} = {name}").body[0] for name in self.parameters]
        node.body[:0] = [_located(line, node) for line in rebound]
        self.arguments = [_Place(line, "value", None) for line in rebound]
        places = [place for line in node.body[len(rebound) :] for place in _places(line)]
        places += [_Place(node, "body", at) for at in range(len(rebound), len(node.body))]
        self.places = [place for place in places if not _is_a_print(place.get())]
        self.texts = {place: ast.unparse(place.get()) for place in self.places + self.arguments}
        self._watched: dict[_Place, int] = {}
        self.unedited = function.__code__ = self.compiled({})

    def compiled(self, changes: dict[_Place, ast.AST]) -> CodeType:
        """Raise SyntaxError or ValueError if the changed function is not one."""
        before = {place: place.get() for place in changes}
        for place, node in changes.items():
            place.put(node)
        nodes = list(ast.walk(self.node))
        bodies = [self.node.body, *(n.body for n in nodes if isinstance(n, ast.For | ast.While))]
        filters = [node.ifs for node in nodes if isinstance(node, ast.comprehension)]
        for body in bodies:
            body.insert(0, _STEP)
        for conditions in filters:
            conditions.insert(0, _STEP_CALL)
        try:
            return self._code()
        finally:
            for body in bodies:
                del body[0]
            for conditions in filters:
                del conditions[0]
            for place, node in before.items():
                place.put(node)

    def _code(self) -> CodeType:
        module = ast.parse(f"class {self._owner}: pass" if self._owner else "")
        holder: Any = module.body[0] if self._owner else module
        holder.body = [self.node]
        code = compile(module, self.function.__code__.co_filename, "exec")
        for name in filter(None, (self._owner, self.node.name)):
            code = next(c for c in _inner_code(code) if c.co_name == name)
        if code.co_freevars != self.function.__code__.co_freevars:
            raise ValueError("it closes over other names")
        return code

    def watching(self) -> CodeType:
        """Return code that notes the kind of each argument, result, and assigned or asked value."""
        changes: dict[_Place, ast.AST] = {}
        for place in self.arguments + self.places:
            is_value = place.field == "value" and isinstance(place.parent, _WITH_A_VALUE)
            if is_value or place.field == "iter" or self._asks_an_oracle(place.get()):
                number = self._watched[place] = next(_watched_places)
                watcher = "watch_loop" if place.field == "iter" else "watch"
                call: Any = _parsed(f"{_HABITS}.{watcher}({number}, None)", place.get())
                call.args[1] = place.get()
                changes[place] = call
        return self.compiled(changes)

    def _asks_an_oracle(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and ast.unparse(node.func) in self.parameters

    def edits(self, *, is_graded: bool) -> Iterator[tuple[_Place, Edit]]:
        """Only the function that ``is_graded`` gets every habit for its arguments and result."""
        for place in self.places + (self.arguments if is_graded else []):
            is_outer = place in self.arguments or isinstance(place.parent, ast.Return)
            found = [*self._habits(place, is_outer=is_graded and is_outer), *self._slips(place)]
            for edit in dict.fromkeys(found):
                if edit[0] != self.texts[place]:
                    yield place, edit

    def _habits(self, place: _Place, *, is_outer: bool) -> Iterator[Edit]:
        """Yield the edits that blur a value, which depend on what was seen at the place."""
        text, kinds = self.texts[place], self._kinds(place)
        yield from habits_of(text, kinds, self._most_items(place), is_inner=not is_outer)
        if is_outer and "floats" in kinds:
            for argument in self.arguments:
                other = self.texts[argument]
                if other != text and "floats" in self._kinds(argument):
                    yield (
                        f"{_HABITS}.if_close({text}, {other})",
                        f"taken for {other} if close to it",
                    )

    def _slips(self, place: _Place) -> Iterator[Edit]:
        """Yield the edits of a loop, a condition or any other piece of syntax."""
        text = self.texts[place]
        if place.field == "iter":
            yield from loop_edits(text, self._most_items(place))
        if place.field in ("test", "ifs"):
            yield from condition_edits(text, of_a_loop=isinstance(place.parent, ast.While))
        if place not in self.arguments and place.field != "func":
            yield from edits_of(place.get(), self.parameters, self.function.__globals__)

    def _kinds(self, place: _Place) -> set[str]:
        return runtime.kinds_seen[self._watched[place]] if place in self._watched else set()

    def _most_items(self, place: _Place) -> int:
        return runtime.most_items[self._watched[place]] if place in self._watched else 0


def _is_a_print(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and ast.unparse(node).startswith("print(")


def _places(node: ast.AST) -> Iterator[_Place]:
    if isinstance(node, _UNGRADED) or _is_a_print(node):
        return
    for field, held in ast.iter_fields(node):
        if field not in ("annotation", "returns", "decorator_list"):
            for index, child in enumerate(held) if isinstance(held, list) else [(None, held)]:
                if isinstance(child, ast.expr | ast.stmt):
                    yield _Place(node, field, index)
                if isinstance(child, ast.AST):
                    yield from _places(child)


def _located(tree: Node, at: ast.AST) -> Node:
    for node in ast.walk(tree):
        ast.copy_location(node, at)
    return tree


def _parsed(text: str, replaced: ast.AST) -> ast.AST:
    is_statement = isinstance(replaced, ast.stmt)
    tree = ast.parse(text).body[0] if is_statement else ast.parse(f"({text})", mode="eval").body
    return _located(tree, replaced)


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    return (constant for constant in code.co_consts if isinstance(constant, CodeType))


@dataclass(frozen=True, eq=False)
class Mutant:
    """``subject`` is what a test calls, and is the mutant while ``code`` is swapped in."""

    subject: object
    definition: _EditableFunction
    place: _Place
    edit: Edit

    @cached_property
    def code(self) -> CodeType | None:
        try:
            return self.definition.compiled({self.place: _parsed(self.edit[0], self.place.get())})
        except (SyntaxError, ValueError):
            return None

    def __enter__(self) -> object:
        assert self.code
        self.definition.function.__code__ = self.code
        return self.subject

    def __exit__(self, *exception: object) -> None:
        self.definition.function.__code__ = self.definition.unedited

    @property
    def line(self) -> str:
        file = Path(self.definition.function.__code__.co_filename).name
        return f"{file}, line {self.place.get().lineno}"

    @property
    def is_a_habit(self) -> bool:
        """Whether it only blurs a value, as by rounding it or by moving a threshold a little."""
        is_of_an_argument = self.place in self.definition.arguments
        return is_of_an_argument or _HABITS in self.edit[0] or "1e-" in self.edit[0]

    def __str__(self) -> str:
        text, name = self.edit
        change = name or f"to `{_shortened(ast.unparse(ast.parse(text)))}`"
        edit = f"{self.line}: `{_shortened(self.definition.texts[self.place])}` {change}"
        # A line may hold the same name or number several times.
        is_bare = isinstance(self.place.get(), ast.Name | ast.Constant)
        if is_bare and isinstance(self.place.parent, ast.expr | ast.keyword):
            return f"{edit} in `{_shortened(ast.unparse(self.place.parent))}`"
        return edit


def _shortened(text: str) -> str:
    return text if len(text) <= 40 else f"{text[:18]}...{text[-18:]}"


class Mutable:
    """A right answer, in a copy of its own, with all the functions of its own that it reaches."""

    def __init__(self, subject: object, staff_files: Collection[str] = ()) -> None:
        self.subject = subject
        self._graded = list(_functions_in(subject))
        self._definitions: list[_EditableFunction] = []
        for function in _reached(self._graded, staff_files):
            with suppress(SyntaxError, ValueError):
                self._definitions.append(_definition_of(function))

    def mutants(self, exercise: Callable[[], None]) -> list[Mutant]:
        """Return them in a fixed, mixed order. ``exercise`` calls the subject on a few cases."""
        for each in self._definitions:
            each.function.__code__ = each.watching()
        try:
            exercise()
        finally:
            for each in self._definitions:
                each.function.__code__ = each.unedited
        mutants = [
            Mutant(self.subject, each, place, edit)
            for each in self._definitions
            for place, edit in each.edits(is_graded=each.function in self._graded)
        ]
        random.Random(0).shuffle(mutants)
        return mutants


def _functions_in(value: object) -> Iterator[FunctionType]:
    """Yield a function without its decorators, or the methods of a class or of an object."""
    value = inspect.unwrap(value) if callable(value) else value
    if isinstance(value, FunctionType):
        yield value
    elif callable(value):
        for owner in (value if isinstance(value, type) else type(value)).__mro__:
            methods = (getattr(each, "__func__", each) for each in vars(owner).values())
            yield from (method for method in methods if isinstance(method, FunctionType))


def _reached(graded: list[FunctionType], staff_files: Collection[str]) -> list[FunctionType]:
    """Return the assignment's own functions that these use, but not those that students have."""

    def own(functions: Iterable[FunctionType]) -> list[FunctionType]:
        return [
            function
            for function in functions
            if str(function.__globals__.get("__name__")).startswith("_assignment_")
            and function.__code__.co_filename not in staff_files
        ]

    return reachable(own(graded), lambda function: own(_functions_used(function)))


def _functions_used(function: FunctionType) -> Iterator[FunctionType]:
    """Yield those that it names: as globals, or as members of modules that it names."""
    names = list(_names_used(function.__code__))
    used = [function.__globals__.get(name) for name in names]
    modules = [vars(value) for value in used if isinstance(value, ModuleType)]
    used += [module.get(name) for module in modules for name in names]
    for value in used:
        yield from _functions_in(value)


def _names_used(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in _inner_code(code):
        yield from _names_used(inner)


def _definition_of(function: FunctionType) -> _EditableFunction:
    code = function.__code__
    module = ast.parse("".join(linecache.getlines(code.co_filename)))
    classes = [node for node in module.body if isinstance(node, ast.ClassDef)]
    for owner, body in [("", module.body), *((node.name, node.body) for node in classes)]:
        for node in body:
            if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
                first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
                if first_line == code.co_firstlineno:
                    return _EditableFunction(function, node, owner)
    raise ValueError("it is not defined at the top of its file or in a class")
