"""What a piece of code does with the names around it, found in one walk of its tree."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from grader.source.imports import Import, imports_of

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

# Stands for a call's result in a path: `a().b` is ("a", RESULT, "b").
RESULT = "()"

_SLOW_OPERATORS = (ast.Pow, ast.Mult, ast.MatMult, ast.LShift)
_SLOW_STATEMENTS = (ast.For, ast.AsyncFor, ast.While, ast.With, ast.Import, ast.ImportFrom)


class Scope:
    """The names that code uses while it runs, and the bodies that it leaves to be called later.

    A body is the scope of the function ``name``, in which only the outer names are left.
    """

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.binds: set[str] = set()
        # Without those that the same code is sure to have bound first.
        self.reads: set[str] = set()
        # `table` for `table[0] = 1`, `table.size = 1` and `class Wide(table)`.
        self.stores: set[str] = set()
        # Each as ("np", "linalg", "norm"). It begins with "" where no outer name is meant.
        self.calls: set[tuple[str, ...]] = set()
        # The names that are a call's arguments.
        self.passed: set[str] = set()
        # Attributes and imported names, which may be another module's globals.
        self.mentions: set[str] = set()
        self.imports: list[Import] = []
        self.bodies: list[Scope] = []
        # Whether it may make something that can be changed, as a call or a `[]` does.
        self.makes_objects = False
        # False only if it is sure to end at once, so that nobody need watch its time.
        self.may_take_long = False
        self._declared_global: set[str] = set()
        # The names that are sure to be bound so far, in order, so that a branch can undo its own.
        self._known: dict[str, None] = {}

    def add_statement(self, node: ast.stmt) -> None:
        if isinstance(node, _SLOW_STATEMENTS):
            self.may_take_long = True
        match node:
            case ast.Expr(value) | ast.Return(value):
                self._add_expressions([value])
            case ast.Assign(targets, value):
                self._assign(targets, value)
            case ast.AnnAssign(target, _, value):
                if value:
                    self._assign([target], value)
            case ast.AugAssign(target, _, value):
                self.may_take_long = True
                if isinstance(target, ast.Name):
                    self._read(target.id)
                self._assign([target], value)
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._decorate(node.decorator_list)
                self._add_function(node.name, node)
                self._bind(node.name)
            case ast.ClassDef():
                self._decorate(node.decorator_list)
                self._add_class(node)
                self._bind(node.name)
            case ast.Import() | ast.ImportFrom():
                self._add_imports(imports_of(node))
            case ast.Global(declared):
                self._declared_global.update(declared)
            case ast.For(target, values) | ast.AsyncFor(target, values):
                self._add_branch(node.body, target, values)
                self._add_branch(node.orelse)
            case _:
                self._add_compound(node)

    def _add_imports(self, imports: list[Import]) -> None:
        self.imports += imports
        for found in imports:
            self.mentions.add(found.member or found.module)
            if found.member != "*":
                self._bind(found.bound_name)

    def _add_compound(self, node: ast.AST) -> None:
        """Any other statement, or a part of one: its expressions, and then each of its blocks."""
        for field, value in ast.iter_fields(node):
            children = value if isinstance(value, list) else [value]
            if field in ("name", "rest") and isinstance(value, str):
                self._bind(value)
            elif children and isinstance(children[0], ast.stmt):
                self._add_branch(children)
            elif children and isinstance(children[0], ast.expr):
                self._add_expressions(children)
            else:
                for child in children:
                    if isinstance(child, ast.AST):
                        self._add_compound(child)

    def _add_branch(
        self,
        body: Sequence[ast.stmt],
        target: ast.expr | None = None,
        values: ast.expr | None = None,
    ) -> None:
        """What a block binds is known within it, but the block may not run."""
        known = len(self._known)
        if target and values:
            self._assign([target], values)
        for node in body:
            self.add_statement(node)
        while len(self._known) > known:
            self._known.popitem()

    def _assign(self, targets: Sequence[ast.expr], value: ast.expr) -> None:
        self._add_expressions([value])
        if isinstance(value, ast.Lambda) and isinstance(targets[0], ast.Name):
            self.bodies[-1].name = targets[0].id
        self._add_expressions(targets)

    def _bind(self, name: str) -> None:
        self.binds.add(name)
        self._known[name] = None

    def _read(self, name: str) -> None:
        if name not in self._known:
            self.reads.add(name)

    def _add_expressions(self, roots: Iterable[ast.AST | None]) -> None:
        # A sum of a thousand terms is a tree too deep for recursion.
        waiting = list(roots)
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.Name):
                if isinstance(node.ctx, ast.Load):
                    self._read(node.id)
                else:
                    self._bind(node.id)
            elif node is None or isinstance(node, ast.Constant):
                continue
            elif isinstance(node, ast.Attribute):
                self._note_store(node)
                self.mentions.add(node.attr)
                waiting.append(node.value)
            elif isinstance(node, ast.Subscript):
                self._note_store(node)
                waiting += node.value, node.slice
            elif isinstance(node, ast.BinOp):
                self.may_take_long |= isinstance(node.op, _SLOW_OPERATORS)
                waiting += node.left, node.right
            elif isinstance(node, ast.Call):
                arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
                self._add_call(node.func, arguments)
                waiting += node.func, *arguments
            elif isinstance(node, ast.Lambda):
                self._add_function("", node)
            elif isinstance(node, Comprehension):
                self._add_comprehension(node)
            else:
                self.makes_objects |= isinstance(node, ast.List | ast.Dict | ast.Set)
                self.may_take_long |= isinstance(node, ast.Starred | ast.Await)
                waiting += ast.iter_child_nodes(node)

    def _note_store(self, node: ast.Attribute | ast.Subscript) -> None:
        if not isinstance(node.ctx, ast.Load):
            self.stores.add(path_of(node)[0])

    def _add_call(self, callee: ast.expr, arguments: Sequence[ast.expr]) -> None:
        self.may_take_long = self.makes_objects = True
        self.passed.update(each.id for each in arguments if isinstance(each, ast.Name))
        path = path_of(callee)
        if path == ("setattr",) and arguments:
            self.stores.add(path_of(arguments[0])[0])
        # `table[key](x)` does not call the table.
        self.calls.add((*path, "get") if isinstance(callee, ast.Subscript) else path)

    def _decorate(self, decorators: Sequence[ast.expr]) -> None:
        self._add_expressions(decorators)
        for decorator in decorators:
            self._add_call(decorator, ())

    def _add_function(self, name: str, node: Function) -> None:
        arguments = node.args
        self._add_expressions([*arguments.defaults, *arguments.kw_defaults])
        listed = [*arguments.posonlyargs, *arguments.args, arguments.vararg]
        listed += [*arguments.kwonlyargs, arguments.kwarg]
        body = Scope(name)
        if isinstance(node, ast.Lambda):
            body._add_expressions([node.body])
        else:
            body._add_branch(node.body)
            if any(path_of(each)[-1] == "register" for each in node.decorator_list):
                # `singledispatch` goes by the annotation.
                self._add_expressions(each.annotation for each in arguments.args[:1])
        body._drop_local_names({parameter.arg for parameter in listed if parameter})
        self.bodies.append(body)
        self._add_words_of(body)

    def _add_class(self, node: ast.ClassDef) -> None:
        self._add_expressions([*node.bases, *(keyword.value for keyword in node.keywords)])
        # A class keeps a list of its subclasses.
        self.stores.update(base.id for base in node.bases if isinstance(base, ast.Name))
        inner = Scope()
        inner._add_branch(node.body)
        for field in node.body:
            # A dataclass looks these two up, though no annotation is evaluated.
            if isinstance(field, ast.AnnAssign):
                path = path_of(field.annotation)
                if {"ClassVar", "InitVar"} & set(path):
                    self._read(path[0])
        self._absorb(inner, inner.binds - inner.reads)
        self.binds |= inner.binds & inner._declared_global
        self._declared_global |= inner._declared_global

    def _add_comprehension(self, node: Comprehension) -> None:
        inner = Scope()
        for loop in node.generators:
            inner._assign([loop.target], loop.iter)
            inner._add_expressions(loop.ifs)
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        inner._add_expressions(results)
        own = {name for loop in node.generators for name in target_names(loop.target)}
        self._absorb(inner, own)
        self.binds |= inner.binds - own
        self.makes_objects = True
        for body in inner.bodies:
            body.reads -= own

    def _absorb(self, inner: "Scope", own: set[str]) -> None:
        """Take in a scope that runs at once, and whose ``own`` names mean nothing out here."""
        for name in inner.reads:
            self._read(name)
        self.stores |= inner.stores - own
        self.passed |= inner.passed - own
        self.calls |= inner._outer_calls(own)
        self.bodies += inner.bodies
        self.makes_objects |= inner.makes_objects
        self.may_take_long = True
        self._add_words_of(inner)

    def _add_words_of(self, inner: "Scope") -> None:
        self.mentions |= inner.mentions
        self.imports += inner.imports

    def _drop_local_names(self, parameters: set[str]) -> None:
        """Make this a function's body as it is seen from outside, with the functions within it."""
        own = (self.binds | parameters) - self._declared_global
        self.binds &= self._declared_global
        for body in self.bodies:
            self.binds |= body.binds
            self.reads |= body.reads
            self.stores |= body.stores
            self.passed |= body.passed
            self.calls |= body.calls
        self.bodies = []
        self.reads -= own
        self.stores -= own
        imported = {found.bound_name for found in self.imports}
        self.calls = self._outer_calls(own - imported)

    def _outer_calls(self, own: set[str]) -> set[tuple[str, ...]]:
        return {("", *path[1:]) if path[0] in own else path for path in self.calls}


def scope_of(node: ast.stmt) -> Scope:
    scope = Scope()
    scope.add_statement(node)
    return scope


def target_names(target: ast.expr) -> Iterator[str]:
    match target:
        case ast.Name(name):
            yield name
        case ast.Tuple(parts) | ast.List(parts):
            for part in parts:
                yield from target_names(part)
        case ast.Starred(part):
            yield from target_names(part)


def path_of(node: ast.expr) -> tuple[str, ...]:
    """Return ("a", "b", RESULT, "c") for `a.b()[0].c()`."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        if isinstance(node, ast.Attribute):
            attributes.append(node.attr)
        elif isinstance(node, ast.Call) and attributes:
            attributes.append(RESULT)
        node = node.func if isinstance(node, ast.Call) else node.value
    return (node.id if isinstance(node, ast.Name) else "", *reversed(attributes))
