"""How a top-level statement binds each name: for good, in a branch, or only to try it out."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from grader.source.reach import reachable
from grader.source.scope import RESULT, Scope, path_of, scope_of, target_names

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
Loop = ast.For | ast.AsyncFor | ast.While

_DATA_BUILTINS = {"abs", "bool", "dict", "float", "input", "int", "len", "list", "max", "min"}
_DATA_BUILTINS |= {"range", "round", "set", "sorted", "str", "sum", "tuple"}
OUTPUT = {"print", "display", "plt", "plot", "pyplot", "ax", "sns", "check"}
_RECORDING = OUTPUT | {"append", "format", "str", "round"}
_NUMPY_CALLABLES = {"vectorize", "frompyfunc", "poly1d", "polynomial"}


class How(IntEnum):
    """From the weakest claim to be a name's value, to the strongest."""

    # A loop's target, a name that each round overwrites, `with ... as f`, or `del`.
    BORROWED = 1
    # `tol *= 10` in a loop, or `k = i` in a search: a computation, or else a series of trials.
    STEPPED = 2
    # Perhaps not bound at all: in a branch, or by a loop that builds on the earlier value.
    BRANCH = 3
    IMPORTED = 4
    ASSIGNED = 5
    DEFINED = 6


def bindings(node: ast.stmt, scope: Scope) -> dict[str, How]:
    """Return how the statement binds each name. ``scope`` is the statement's own."""
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            # A default or a class's body may bind others.
            return dict.fromkeys(scope.binds, How.BRANCH) | {name: How.DEFINED}
        case ast.Assign([ast.Name(name)], ast.Lambda()):
            return dict.fromkeys(scope.binds, How.BRANCH) | {name: How.DEFINED}
        case ast.Import() | ast.ImportFrom():
            return dict.fromkeys(scope.binds, How.IMPORTED)
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            return dict.fromkeys(scope.binds, How.ASSIGNED)
        case ast.Delete():
            return dict.fromkeys(scope.binds, How.BORROWED)
        case ast.For() | ast.AsyncFor() | ast.While():
            return _Loop(node, scope).bindings()
    in_blocks: dict[str, How] = {}
    for inner in _statements_in(node):
        for name, how in bindings(inner, scope_of(inner)).items():
            in_blocks[name] = max(in_blocks.get(name, How.BORROWED), min(how, How.BRANCH))
    in_heading = How.BORROWED if isinstance(node, ast.With | ast.Try) else How.BRANCH
    return dict.fromkeys(scope.binds, in_heading) | in_blocks


def inner_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Yield the statements that a compound one holds directly, in all of its branches."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield child
        elif isinstance(child, ast.excepthandler | ast.match_case):
            yield from inner_statements(child)


def _statements_in(node: ast.stmt) -> list[ast.stmt]:
    """The same, but looking through every `if`: a long chain of `elif` is too deep to recurse."""

    def opened(each: ast.stmt) -> Iterable[ast.stmt]:
        return inner_statements(each) if isinstance(each, ast.If) else ()

    found = reachable(inner_statements(node), opened)
    return [each for each in found if not isinstance(each, ast.If)]


class _Loop:
    """Tells a loop that computes a name's value from one that uses the name for its trials."""

    def __init__(self, node: Loop, scope: Scope) -> None:
        self._bound = scope.binds
        # Those whose value comes into the loop, or from one round into the next.
        self._carried = scope.binds & scope.reads
        self._targets: set[str] = set()
        # For each name, those that its values are made from.
        self._sources: dict[str, set[str]] = {name: set() for name in scope.binds}
        # Those that get a value from a call, an index or a matrix product.
        self._computed: set[str] = set()
        # For each name that is assigned under an `if`, the names in its conditions.
        self._guards: dict[str, set[str]] = {}
        # What decides when the loop ends.
        self._steering: set[str] = set()
        self._is_search = _is_search(node)
        self._add([node], [])

    def bindings(self) -> dict[str, How]:
        steering = set(reachable(self._steering, lambda name: self._sources.get(name, ())))
        builds = {name for name in self._carried if name in steering or not self._is_step(name)}
        made_from: dict[str, set[str]] = defaultdict(set)
        for name, sources in self._sources.items():
            for source in sources:
                made_from[source].add(name)
        results = set(reachable(builds, made_from.__getitem__))
        return {name: self._how(name, results, steering) for name in self._bound}

    def _how(self, name: str, results: set[str], steering: set[str]) -> How:
        if name in self._targets:
            return How.STEPPED if name in steering else How.BORROWED
        if name in results or not results.isdisjoint(self._guards.get(name, ())):
            return How.BRANCH
        may_be_result = self._is_search or name in self._carried or name in self._guards
        return How.STEPPED if may_be_result else How.BORROWED

    def _is_step(self, name: str) -> bool:
        """Whether it only moves by plain arithmetic, as in `tol *= 10`. `total += i` is a sum."""
        others = (self._sources[name] & self._bound) - {name}
        return name not in self._computed and not others

    def _add(self, block: Sequence[ast.stmt], conditions: list[ast.expr]) -> None:
        for node in block:
            match node:
                case ast.For(target) | ast.AsyncFor(target):
                    self._targets.update(target_names(target))
                    self._add([*node.body, *node.orelse], conditions)
                case ast.While(test):
                    self._steering |= _names(test)
                    self._add([*node.body, *node.orelse], conditions)
                case ast.If(test):
                    self._add([*node.body, *node.orelse], [*conditions, test])
                case ast.Break():
                    self._steering.update(*map(_names, conditions))
                case ast.Assign(targets, value):
                    self._assign(targets, value, conditions)
                case ast.AugAssign(target, _, value) | ast.AnnAssign(target, _, value) if value:
                    self._assign([target], value, conditions)
                case _ if not isinstance(node, Definition):
                    self._add(list(_statements_in(node)), conditions)

    def _assign(
        self, targets: Sequence[ast.expr], value: ast.expr, conditions: list[ast.expr]
    ) -> None:
        nodes = list(ast.walk(value))
        is_computed = any(isinstance(n, ast.Call | ast.Subscript | ast.MatMult) for n in nodes)
        for name in (name for target in targets for name in target_names(target)):
            self._sources[name].update(n.id for n in nodes if isinstance(n, ast.Name))
            if is_computed:
                self._computed.add(name)
            if conditions:
                self._guards.setdefault(name, set()).update(*map(_names, conditions))


def _is_search(loop: Loop) -> bool:
    """Whether it runs until a condition holds, and not through a list of values."""

    def inside(node: ast.stmt) -> Iterable[ast.stmt]:
        return () if isinstance(node, Loop | Definition) else inner_statements(node)

    has_break = any(isinstance(node, ast.Break) for node in reachable(loop.body, inside))
    return has_break or isinstance(loop, ast.While)


def tries_out(loop: ast.stmt, name: str) -> bool:
    """Whether it computes anything else from the name. To show or record it is not to try it."""
    for node in ast.walk(loop):
        match node:
            case ast.Assign([ast.Name(target)]) | ast.AugAssign(ast.Name(target)) if target == name:
                continue
            case ast.Assign(value=value) | ast.AugAssign(value=value) if name in _names(value):
                return True
            case ast.Call() if _RECORDING.isdisjoint(path_of(node)) and name in _names(node):
                return True
    return False


def _names(node: ast.expr) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def assigned_values(node: ast.stmt | None) -> dict[str, ast.expr]:
    """The expression that a plain assignment gives each name, where it has one of its own."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            pairs = list(zip(targets, values, strict=True))
        case ast.Assign(targets, value):
            pairs = [(target, value) for target in targets]
        case ast.AnnAssign(target, _, value) if value:
            pairs = [(target, value)]
        case ast.AugAssign(target, operator, value):
            pairs = [(target, ast.BinOp(target, operator, value))]
        case _:
            pairs = []
    return {target.id: value for target, value in pairs if isinstance(target, ast.Name)}


def operands(node: ast.stmt) -> set[str]:
    """The names that it does arithmetic with."""
    operations = (each for each in ast.walk(node) if isinstance(each, ast.BinOp))
    sides = (side for each in operations for side in (each.left, each.right))
    return {side.id for side in sides if isinstance(side, ast.Name)}


def is_data(value: ast.expr, name: str) -> bool:
    """Whether what is assigned to ``name`` is surely no function."""
    if isinstance(value, ast.Call):
        path = path_of(value)
        if path[0] in ("np", "numpy", "math"):
            return not _NUMPY_CALLABLES.intersection(path)
        return path == (name,) or (len(path) == 1 and path[0] in _DATA_BUILTINS)
    may_be_function = ast.Name | ast.Attribute | ast.Subscript | ast.Lambda | ast.IfExp
    return not isinstance(value, may_be_function | ast.BoolOp | ast.NamedExpr | ast.Await)


def is_array_or_scalar(value: ast.expr) -> bool:
    """Whether it is surely no list, dict or set."""
    if isinstance(value, ast.Call):
        return path_of(value)[0] in ("np", "numpy") and RESULT not in path_of(value)
    return is_scalar(value)


def is_scalar(value: ast.expr) -> bool:
    """Whether it is a number or string written out, which cannot fail to load or be changed."""
    plain = ast.Constant | ast.BinOp | ast.UnaryOp | ast.operator | ast.unaryop
    return all(isinstance(node, plain) for node in ast.walk(value))


def is_placeholder(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Tuple):
        return all(map(is_placeholder, value.elts))
    return value is None or (isinstance(value, ast.Constant) and value.value in (None, ...))


def is_stub(node: ast.stmt | None) -> bool:
    """Whether it is a function, or a class of functions, that does nothing yet."""
    if isinstance(node, ast.ClassDef):
        # A base or a decorator may supply the body.
        if node.decorator_list or any(path_of(base) != ("object",) for base in node.bases):
            return False
        return all(_is_idle(each, set()) or _has_idle_body(each) for each in node.body)
    return isinstance(node, ast.FunctionDef) and not node.decorator_list and _has_idle_body(node)


def _has_idle_body(node: ast.stmt) -> bool:
    placeholders: set[str] = set()
    return isinstance(node, ast.FunctionDef) and all(
        _is_idle(each, placeholders) for each in node.body
    )


def _is_idle(node: ast.stmt, placeholders: set[str]) -> bool:
    """Names that are given a placeholder are added to ``placeholders``."""
    match node:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return True
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
        case ast.Assign(targets, value) if is_placeholder(value):
            placeholders.update(name for target in targets for name in target_names(target))
            return True
        case ast.Return(ast.Name() | ast.Tuple() as value) if not is_placeholder(value):
            parts = value.elts if isinstance(value, ast.Tuple) else [value]
            return all(isinstance(each, ast.Name) and each.id in placeholders for each in parts)
        case ast.Return(returned):
            return is_placeholder(returned)
    return False


def holds_placeholder(node: ast.stmt) -> bool:
    """Whether there is a starter's `...` or `raise NotImplementedError` anywhere in it."""
    for each in ast.walk(node):
        match each:
            case ast.Raise() if _is_idle(each, set()):
                return True
            case ast.Assign(value=value) | ast.Expr(value) | ast.Return(value):
                if isinstance(value, ast.Constant) and value.value is ...:
                    return True
    return False
