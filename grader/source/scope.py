"""What a piece of code does with the names around it, found in one walk of its tree."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp

RESULT = "()"

_COPYING_METHODS = {"copy", "astype", "tolist", "flatten"}
_PAIRING_BUILTINS = {"zip", "enumerate", "reversed"}
_SLOW_OPERATORS = (ast.Pow, ast.Mult, ast.MatMult, ast.LShift)
_SLOW_STATEMENTS = (ast.For, ast.AsyncFor, ast.While, ast.With, ast.Import, ast.ImportFrom)


class Call(NamedTuple):
    """``path`` is ("np", "linalg", "norm"). It begins with "" where no outer name is meant.

    ``arguments`` pairs a position or keyword with each name whose own object is passed there.
    """

    path: tuple[str, ...]
    arguments: tuple[tuple[int | str, str], ...] = ()


class Body(NamedTuple):
    """A function or method, with a scope in which only its parameters and outer names are left."""

    name: str
    parameters: tuple[str, ...]
    scope: "Scope"


class Scope:
    """The names that code uses while it runs, and the bodies that it leaves to be called later."""

    def __init__(self) -> None:
        self.binds: set[str] = set()
        # Without those that the same code is sure to have bound first.
        self.reads: set[str] = set()
        # `table` for `table[0] = 1` and `table.size = 1`, and `total` for `total += 1`.
        self.stores: set[str] = set()
        self.updates: set[str] = set()
        # `np` for `np.float = float`, which is the only way to change a library.
        self.patches: set[str] = set()
        self.calls: list[Call] = []
        # For `row = table[0]`, a change to `row` is one to `table`.
        self.views: dict[str, set[str]] = {}
        # The names whose objects may live on in what the code makes.
        self.holds: set[str] = set()
        # Attributes and imported names, which may be another module's globals.
        self.mentions: set[str] = set()
        self.assigned_attributes: set[str] = set()
        self.imports: list[ast.Import | ast.ImportFrom] = []
        self.bodies: list[Body] = []
        self.declared_global: set[str] = set()
        self.may_take_long = False
        self._known: dict[str, None] = {}

    def with_views(self, names: Iterable[str]) -> set[str]:
        """These names, and those whose objects they are views of."""
        found, waiting = set[str](), list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.views.get(name, ())
        return found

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
                    self.updates.add(target.id)
                self.holds.update(_held(value))
                self._add_expressions([value])
                self._add_expressions([target])
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                self._decorate(node.decorator_list, node.name)
                self._add_function(node.name, node)
                self._bind(node.name)
            case ast.ClassDef():
                self._decorate(node.decorator_list, node.name)
                self._add_class(node)
                self._bind(node.name)
            case ast.Import(names) | ast.ImportFrom(names=names):
                self.imports.append(node)
                for alias in names:
                    self.mentions.add(alias.name)
                    if alias.name != "*":
                        self._bind(imported_as(alias))
            case ast.Global(declared):
                self.declared_global.update(declared)
            case ast.For(target, values) | ast.AsyncFor(target, values):
                self._add_branch(node.body, target, values)
                self._add_branch(node.orelse)
            case _:
                self._add_compound(node)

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
        self.holds.update(_held(value))
        if viewed := set(_viewed(value)):
            for name in (name for target in targets for name in target_names(target)):
                self.views.setdefault(name, set()).update(viewed)
        if isinstance(value, ast.Lambda) and isinstance(targets[0], ast.Name):
            self.bodies[-1] = self.bodies[-1]._replace(name=targets[0].id)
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
            elif isinstance(node, ast.Attribute | ast.Subscript):
                if not isinstance(node.ctx, ast.Load):
                    root, *attributes = path_of(node)
                    self.stores.add(root)
                    if isinstance(node, ast.Attribute):
                        self.assigned_attributes.add(node.attr)
                    if attributes and RESULT not in attributes:
                        self.patches.add(root)
                waiting.append(node.value)
                if isinstance(node, ast.Attribute):
                    self.mentions.add(node.attr)
                else:
                    waiting.append(node.slice)
            elif isinstance(node, ast.BinOp):
                self.may_take_long |= isinstance(node.op, _SLOW_OPERATORS)
                waiting += node.left, node.right
            elif isinstance(node, ast.Call):
                self._add_call(node)
                waiting += node.func, *node.args, *(keyword.value for keyword in node.keywords)
            elif isinstance(node, ast.Lambda):
                self._add_function("", node)
            elif isinstance(node, Comprehension):
                self._add_comprehension(node)
            else:
                self.may_take_long |= isinstance(node, ast.Starred | ast.Await)
                waiting += ast.iter_child_nodes(node)

    def _add_call(self, node: ast.Call) -> None:
        self.may_take_long = True
        passed: list[tuple[int | str, ast.expr]] = [*enumerate(node.args)]
        passed += [(keyword.arg or "", keyword.value) for keyword in node.keywords]
        arguments = tuple((place, name) for place, value in passed for name in _viewed(value))
        self.holds.update(name for _, name in arguments)
        path = path_of(node.func)
        if isinstance(node.func, ast.Subscript):
            # `table[key](x)` does not call the table.
            path = (*path, "get")
        self.calls.append(Call(path, arguments))

    def _decorate(self, decorators: Sequence[ast.expr], name: str) -> None:
        self._add_expressions(decorators)
        for decorator in decorators:
            self.may_take_long = True
            self.holds.update(_held(decorator))
            self.calls.append(Call(path_of(decorator), ((0, name),)))

    def _add_function(self, name: str, node: Function) -> None:
        arguments = node.args
        defaults = [*arguments.defaults, *filter(None, arguments.kw_defaults)]
        self._add_expressions(defaults)
        self.holds.update(name for default in defaults for name in _held(default))
        listed = [*arguments.posonlyargs, *arguments.args, arguments.vararg]
        listed += [*arguments.kwonlyargs, arguments.kwarg]
        parameters = tuple(parameter.arg for parameter in listed if parameter)
        inner = Scope()
        if isinstance(node, ast.Lambda):
            inner._add_expressions([node.body])
        else:
            inner._add_branch(node.body)
            if any(path_of(each)[-1] == "register" for each in node.decorator_list):
                # `singledispatch` goes by the annotation.
                self._add_expressions(each.annotation for each in arguments.args[:1])
        self.bodies.append(Body(name, parameters, inner._seen_from_outside(parameters)))
        self.mentions |= inner.mentions
        self.assigned_attributes |= inner.assigned_attributes
        self.imports += inner.imports

    def _add_class(self, node: ast.ClassDef) -> None:
        bases = [*node.bases, *(keyword.value for keyword in node.keywords)]
        self._add_expressions(bases)
        self.holds.update(name for base in bases for name in _held(base))
        inner = Scope()
        inner._add_branch(node.body)
        for field in node.body:
            # A dataclass looks these two up, though no annotation is evaluated.
            if isinstance(field, ast.AnnAssign):
                path = path_of(field.annotation)
                if {"ClassVar", "InitVar"} & set(path):
                    self._read(path[0])
        self._absorb(inner, inner.binds - inner.reads)
        self.may_take_long = True
        for body in inner.bodies:
            name = node.name if body.name in ("__init__", "__call__") else body.name
            self.bodies.append(body._replace(name=name, parameters=body.parameters[1:]))

    def _add_comprehension(self, node: Comprehension) -> None:
        inner = Scope()
        for loop in node.generators:
            inner._assign([loop.target], loop.iter)
            inner._add_expressions(loop.ifs)
        results = [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]
        inner._add_expressions(results)
        inner.holds.update(name for result in results for name in _held(result))
        own = {name for loop in node.generators for name in target_names(loop.target)}
        self._absorb(inner, own)
        self.binds |= inner.binds - own
        self.may_take_long = True
        for body in inner.bodies:
            body.scope.reads -= own
            self.bodies.append(body)

    def _absorb(self, inner: "Scope", own: set[str]) -> None:
        """Take in a scope that runs at once, and whose ``own`` names mean nothing out here."""
        for name in inner.reads:
            self._read(name)
        self.stores |= inner.with_views(inner.stores) - own
        self.patches |= inner.patches - own
        self.holds |= inner.holds - own
        self.calls += inner._outer_calls(own)
        self.mentions |= inner.mentions
        self.assigned_attributes |= inner.assigned_attributes
        self.imports += inner.imports

    def _seen_from_outside(self, parameters: Sequence[str]) -> "Scope":
        """A function's scope, with the functions within it, and without its local names."""
        own = self.binds - self.declared_global - set(parameters)
        for body in self.bodies:
            self.reads |= body.scope.reads
            self.stores |= body.scope.stores - set(body.parameters)
            self.patches |= body.scope.patches - set(body.parameters)
            self.calls += body.scope._outer_calls(set(body.parameters))
            self.binds |= body.scope.binds
            self.declared_global |= body.scope.binds
        outside = Scope()
        outside.binds = self.binds & self.declared_global
        outside.reads = self.reads - own - set(parameters)
        outside.stores = self.with_views(self.stores | self.updates) - own
        outside.stores -= outside.binds - self.stores
        outside.patches = self.patches - own
        outside.calls = self._outer_calls(own)
        return outside

    def _outer_calls(self, own: set[str]) -> list[Call]:
        calls = []
        for path, arguments in self.calls:
            passed = tuple(
                (place, outer)
                for place, name in arguments
                for outer in self.with_views([name]) - own
            )
            for root in self.with_views(path[:1]) - own or [""]:
                calls.append(Call((root, *path[1:]), passed))
        return calls


def scope_of(node: ast.stmt) -> Scope:
    scope = Scope()
    scope.add_statement(node)
    return scope


def imported_as(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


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


def _parts(node: ast.expr) -> Sequence[ast.expr]:
    """The expressions of which this one's value may be made, unchanged."""
    match node:
        case ast.Attribute(value) | ast.Subscript(value) | ast.Starred(value):
            return [value]
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts) | ast.Dict(values=parts):
            return parts
        case ast.BoolOp(values=parts):
            return parts
        case ast.IfExp(_, first, second):
            return [first, second]
    return []


def _viewed(node: ast.expr) -> Iterator[str]:
    """The names whose objects change when this value is changed in place."""
    match node:
        case ast.Name(name):
            yield name
        case ast.Call(ast.Attribute(value, method)) if method not in _COPYING_METHODS:
            yield from _viewed(value)
        case ast.Call(ast.Name(name), arguments) if name in _PAIRING_BUILTINS:
            for argument in arguments:
                yield from _viewed(argument)
        case _:
            for part in _parts(node):
                yield from _viewed(part)


def _held(node: ast.expr) -> Iterator[str]:
    """The names whose objects this value may keep. A call may keep its callee's globals."""
    match node:
        case ast.Name(name):
            yield name
        case ast.Call(callee, arguments, keywords):
            for part in (callee, *arguments, *(keyword.value for keyword in keywords)):
                yield from _held(part)
        case _:
            for part in _parts(node):
                yield from _held(part)
