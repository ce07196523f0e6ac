"""Work out which names a top-level statement binds, and which statements a function needs."""

import ast
from collections.abc import Iterable, Iterator, Sequence

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def bound_names(statement: ast.stmt) -> set[str]:
    """Return the global names that a statement binds; "*" for a star import."""
    return {name for node in _in_scope([statement]) for name in _binds(node)}


def needed(statements: Sequence[ast.stmt | None], functions: Iterable[str]) -> set[int]:
    """Return the positions of the statements that may affect what these functions do."""
    nodes = {index: node for index, node in enumerate(statements) if node}
    reads = {index: _free_names(node) for index, node in nodes.items()}
    changes = {index: _changed_names(node, nodes.values()) for index, node in nodes.items()}
    wanted, chosen = {"*", *functions}, set[int]()
    while fresh := [i for i in nodes if i not in chosen and changes[i] & wanted]:
        chosen.update(fresh)
        wanted.update(*(reads[index] for index in fresh))
    return chosen


def _in_scope(roots: Sequence[ast.AST]) -> Iterator[ast.AST]:
    waiting = list(roots)
    while waiting:
        node = waiting.pop()
        yield node
        if not isinstance(node, _SCOPES):
            waiting += ast.iter_child_nodes(node)


def _binds(node: ast.AST) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
        return [node.id]
    return []


def _declared_global(root: ast.AST) -> set[str]:
    return {name for node in ast.walk(root) if isinstance(node, ast.Global) for name in node.names}


def _local_names(root: ast.AST) -> set[str]:
    if not isinstance(root, ast.FunctionDef):
        return set()
    parameters = {node.arg for node in ast.walk(root.args) if isinstance(node, ast.arg)}
    assigned = {name for node in _in_scope(root.body) for name in _binds(node)}
    return (parameters | assigned) - _declared_global(root)


def _names(roots: Iterable[ast.AST]) -> set[str]:
    return {node.id for root in roots for node in ast.walk(root) if isinstance(node, ast.Name)}


def _free_names(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef):
        outside = [statement.args, *statement.decorator_list, statement.returns or ast.Pass()]
        return _names(outside) | (_names(statement.body) - _local_names(statement))
    return _names([statement])


def _mutated_names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return `table` for `table[0] = 1`, `table.size = 1` and `table.append(1)`."""
    names = set()
    for node in nodes:
        match node:
            case (
                ast.Expr(ast.Call(ast.Attribute(target)))
                | ast.Attribute(target, ctx=ast.Store())
                | ast.Subscript(target, ctx=ast.Store())
            ):
                while isinstance(target, (ast.Attribute, ast.Subscript)):
                    target = target.value
                if isinstance(target, ast.Name):
                    names.add(target.id)
    return names


def _handed_over(statement: ast.stmt) -> set[str]:
    """Return `table` for `fill(table)`, a call that can only be there for its effect."""
    names: set[str] = set()
    for node in _in_scope([statement]):
        match node:
            case ast.Expr(ast.Call(callee, arguments)) if _names([callee]) != {"print"}:
                names.update(each.id for each in arguments if isinstance(each, ast.Name))
    return names


def _changed_names(statement: ast.stmt, module: Iterable[ast.stmt]) -> set[str]:
    """Return what a statement binds or mutates, itself or through the functions that it calls."""
    changed = bound_names(statement) | _mutated_names(_in_scope([statement]))
    if isinstance(statement, ast.FunctionDef):
        called = _names(statement.decorator_list)
    else:
        called = _names([statement])
    waiting = [node for node in module if isinstance(node, _DEFINITIONS)]
    changed |= _handed_over(statement) - {definition.name for definition in waiting}
    while reached := [node for node in waiting if node.name in called]:
        for definition in reached:
            waiting.remove(definition)
            called |= _free_names(definition)
            changed |= _declared_global(definition)
            changed |= _mutated_names(ast.walk(definition)) - _local_names(definition)
    return changed
