"""Prove that a run from top to bottom would give a name nothing that its needed statements do not.

The proof does not lean on what the slice makes of objects. Any doubt costs only a second load, and
only to a name that has lost points.
"""

import ast
import sys
from collections.abc import Collection, Mapping

from grader.source import inert
from grader.source.bindings import assigned_values, is_scalar
from grader.source.effects import FILES
from grader.source.module import Module
from grader.source.needs import Needs
from grader.source.scope import imported_as
from grader.source.statements import Statement, imported_roots

# Calls of these leave nothing behind but draws, which are seeded afresh for each case.
PLAIN_LIBRARIES = {
    *("numpy", "math", "random", "statistics", "fractions", "numbers", "operator", "collections"),
    *("copy", "dataclasses", "functools", "itertools", "typing", "time", "__future__"),
}
_NUMPYS_SETTINGS = {"seterr", "seterrcall", "set_printoptions"}
# With these, code reaches names and attributes that it never spells out.
_REFLECTION = {"eval", "exec", "globals", "locals", "vars", "setattr", "delattr", "__import__"}
_REFLECTION |= {"__builtins__", "__dict__", "__globals__", "__setattr__"}
# To replace one of these changes what a function does.
_PARTS_OF_A_FUNCTION = {"__code__", "__defaults__", "__kwdefaults__"}


def is_certain(modules: Mapping[str, Module], needs: Mapping[str, Needs]) -> bool:
    """``needs`` holds what one graded name needs of each module."""
    run: list[Statement] = []
    left_out: list[Statement] = []
    for name, module in modules.items():
        for position, statement in enumerate(module.statements):
            (run if position in needs[name].positions else left_out).append(statement)
    if any(each.is_spare or "__name__" in each.reads for each in run):
        return False
    looked_up = {name: {use.name for use in needs[name].final_uses} for name in modules}
    if all(
        _is_fixed(name, module, needs[module_name].positions)
        for module_name, module in modules.items()
        for name in looked_up[module_name]
    ):
        return not _may_reach(set[str]().union(*looked_up.values()), run, left_out)
    if any(module.stars for module in modules.values()):
        return False
    read = set[str]().union(*looked_up.values(), *(each.reads for each in run))
    bound = [name for each in (*run, *left_out) for name in each.binds if name in read]
    return len(bound) == len(set(bound)) and all(map(_does_nothing, left_out))


def _is_fixed(name: str, module: Module, run: Collection[int]) -> bool:
    """Whether the name ends as a library, a function or a constant, whatever else is run."""
    statements = module.statements
    if name == FILES or any(name in b.binds for s in statements for b in s.scope.bodies):
        return False
    binders = [position for position, each in enumerate(statements) if name in each.binds]
    if not binders:
        return all(star in run for star in module.stars) or name.startswith("<")
    last = binders[-1]
    if last not in run or any(star > last for star in module.stars):
        return False
    return _declares(statements[last]) or (len(binders) == 1 and statements[last].node is None)


def _declares(statement: Statement) -> bool:
    """Whether it only names things that no call can change."""
    match statement.node:
        case ast.Import() | ast.ImportFrom():
            return not statement.is_star
        case ast.FunctionDef() | ast.Assign([ast.Name()], ast.Lambda()):
            return not (statement.scope.makes_objects or statement.scope.reads)
    values = assigned_values(statement.node)
    is_assignment = bool(values) and values.keys() == statement.binds.keys()
    return is_assignment and not statement.scope.stores and all(map(is_scalar, values.values()))


def _does_nothing(statement: Statement) -> bool:
    is_remark = isinstance(statement.node, ast.Expr) and is_scalar(statement.node.value)
    return is_remark or statement.node is None or _declares(statement)


def _may_reach(looked_up: set[str], run: list[Statement], left_out: list[Statement]) -> bool:
    """Whether what is left out may still change fixed names: by reflection, or in a library."""
    everything = [*run, *left_out]
    mentioned = looked_up.union(_PARTS_OF_A_FUNCTION, *(each.scope.mentions for each in run))
    if any(each.scope.assigned_attributes & mentioned for each in everything):
        return True
    if all(map(_does_nothing, left_out)):
        return False
    # What is left out may call any function.
    callable_code = [*left_out, *(each for each in run if each.scope.bodies)]
    words = set[str]().union(*(each.reads | each.scope.mentions for each in callable_code))
    if words & (_REFLECTION | _NUMPYS_SETTINGS):
        return True
    used = imported_roots([each for each in everything if _imports_one_of(each, words)])
    # A library from outside keeps its settings to itself. `sys` and `warnings` set everyone's.
    shared = imported_roots(run) | sys.stdlib_module_names
    return bool(used & shared - PLAIN_LIBRARIES - inert.PACKAGES)


def _imports_one_of(statement: Statement, names: set[str]) -> bool:
    if isinstance(statement.node, ast.Import | ast.ImportFrom):
        return statement.is_star or imported_as(statement.node.names[0]) in names
    return bool(statement.scope.imports)
