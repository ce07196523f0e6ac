"""One module's statements by the names that they bind, and the rules for a name that is reused."""

import ast
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from grader.source.bindings import (
    OUTPUT,
    How,
    Loop,
    assigned_values,
    is_array_or_scalar,
    is_data,
    is_scalar,
    operands,
    tries_out,
)
from grader.source.scope import RESULT, Scope
from grader.source.statements import Statement

_CONTAINER_METHODS = {"append", "extend", "clear", "pop", "setdefault", "update"}
# `import time` and `from time import time` give one name to different things.
_NAMED_AS_THEIR_FUNCTION = {"copy", "glob", "pprint", "random", "time", "timeit"}


class Use(NamedTuple):
    """A name that is looked up. No number or array can take a function's or a container's place."""

    name: str
    as_function: bool = False
    as_container: bool = False
    as_module: bool = False


class Module:
    """A script or a notebook, whose statements are known by their positions.

    ``helpers`` are the student's and the staff's other modules, by their top-level names.
    """

    def __init__(
        self,
        statements: Sequence[Statement],
        graded: Collection[str],
        variables: Collection[str] = (),
        helpers: Mapping[str, Sequence[Statement]] = {},
    ) -> None:
        self.statements = statements
        self.graded = graded
        self.variables = variables
        self.helpers = helpers
        # The dotted name of each imported name, which for a relative import begins with a dot.
        imports = (found for statement in statements for found in statement.scope.imports)
        self.imported = {found.bound_name: found.target for found in imports}
        # The names that are surely bound outside spare statements, each with its strongest claim.
        self.owned = _owned_names(statements)
        # The positions of the statements that bind each name, and of those with `import *`.
        self.binders: dict[str, list[int]] = defaultdict(list)
        self.stars = [position for position, each in enumerate(statements) if each.is_star]
        # For each statement, the bodies that may live on in the values that it makes or changes.
        self.code: list[frozenset[Scope]] = []
        # What each statement's scope and each body looks up.
        self.uses: dict[Scope, list[Use]] = {}
        self._code_by_binder: dict[str, list[frozenset[Scope]]] = defaultdict(list)
        self._defined: dict[str, frozenset[Scope]] = {}
        self._first_reader: dict[str, int] = {}
        self._operands = cache(operands)
        for position, statement in enumerate(statements):
            self._add(position, statement)

    def _add(self, position: int, statement: Statement) -> None:
        scope = statement.scope
        for each in scope, *scope.bodies:
            self.uses[each] = self._uses(each, position)
        for name in (name for body in scope.bodies for name in body.reads):
            self._first_reader.setdefault(name, position)
        code = frozenset(scope.bodies).union(*(self.code_of(n, position) for n in scope.reads))
        self.code.append(code)
        for name, how in statement.binds.items():
            # A spare import stands beside other imports. Any other spare gives way to them too.
            claim = How.IMPORTED if how == How.IMPORTED else How.BRANCH
            if not statement.is_spare or self.owned.get(name, How.BORROWED) <= claim:
                self._add_binder(position, name, how)

    def _add_binder(self, position: int, name: str, how: How) -> None:
        """Note the binding, with the functions that the name may hold after it."""
        code, is_stub = self.code[position], name in self.statements[position].stubs
        if how == How.DEFINED and not is_stub:
            self._defined[name] = code
        elif how == How.BORROWED and name in self._defined:
            code = self.code_of(name, position)
        elif how <= How.BRANCH or is_stub:
            code |= self.code_of(name, position)
        self.binders[name].append(position)
        self._code_by_binder[name].append(code | self._defined.get(name, frozenset()))

    def _uses(self, scope: Scope, position: int) -> list[Use]:
        called = {path[0] for path in scope.calls if path[1:2] in ((), (RESULT,))}
        filled = {p[0] for p in scope.calls if len(p) == 2 and p[1] in _CONTAINER_METHODS}
        dotted = {path[0] for path in scope.calls} - called
        passed = scope.passed | dotted
        return [
            Use(
                name,
                as_function=name in called or (name in passed and self._is_code(name, position)),
                as_container=name in filled,
                as_module=name in dotted and name in _NAMED_AS_THEIR_FUNCTION,
            )
            for name in scope.reads
        ]

    def _is_code(self, name: str, position: int) -> bool:
        """Whether the name stands for a function, a class or a module here."""
        binder = self.last_binder(name, position)
        if binder and binder.binds[name] <= How.BRANCH:
            binder = self.statements[self.binders[name][0]]
        return bool(binder and (binder.is_definition or isinstance(binder.node, ast.Import)))

    def code_of(self, name: str, position: int) -> frozenset[Scope]:
        """The bodies that may run when the name's value is used here."""
        count = bisect_left(self.binders.get(name, ()), position)
        return self._code_by_binder[name][count - 1] if count else frozenset()

    def last_binder(self, name: str, position: int) -> Statement | None:
        count = bisect_left(self.binders.get(name, ()), position)
        return self.statements[self.binders[name][count - 1]] if count else None

    def is_helper(self, dotted_name: str) -> bool:
        return dotted_name.startswith(".") or dotted_name.partition(".")[0] in self.helpers

    def is_from_helper(self, name: str) -> bool:
        return self.is_helper(self.imported.get(name, ""))

    def how(self, position: int, name: str) -> How:
        """How the statement binds the name, with ``STEPPED`` decided one way or the other.

        Such a loop is a series of trials if it shows results, and the name is in use.
        """
        statement = self.statements[position]
        how = statement.binds.get(name, How.ASSIGNED)
        if how != How.STEPPED:
            return how
        is_in_use = self._first_reader.get(name, position) < position
        if name in self.variables and statement.node:
            is_in_use = is_in_use or tries_out(statement.node, name)
        calls = statement.scope.calls
        has_results = any(path[0] in self._defined or OUTPUT.intersection(path) for path in calls)
        return How.BORROWED if is_in_use and has_results else How.BRANCH

    def is_reuse(self, position: int, use: Use) -> bool:
        """Whether this binding gives way to an earlier one, if there is any."""
        statement, name = self.statements[position], use.name
        how = self.how(position, name)
        if how == How.BORROWED or _imports_namesake(statement, use):
            return True
        if name in self.graded:
            is_from_library = how == How.IMPORTED and not self.is_from_helper(name)
            if name in statement.stubs or is_from_library:
                return True
        if use.as_function and name in self._defined and isinstance(statement.node, Loop):
            # A name that the loop does arithmetic with no longer holds the function.
            return name in self._operands(statement.node)
        value = assigned_values(statement.node).get(name)
        if value is None:
            return False
        if use.as_function:
            return is_data(value, name)
        return use.as_container and name not in self.variables and is_array_or_scalar(value)

    def is_final(self, position: int, use: Use, *, at_call: bool) -> bool:
        """Whether no earlier binding can matter. One does if this may fail, or be no function."""
        statement, how = self.statements[position], self.how(position, use.name)
        if how != How.ASSIGNED:
            return how == How.DEFINED
        if use.as_function:
            return False
        if use.name in self.variables or not at_call:
            return True
        value = assigned_values(statement.node).get(use.name)
        return value is not None and is_scalar(value)


def _imports_namesake(statement: Statement, use: Use) -> bool:
    """Whether it imports the function where its module is meant, or the other way round."""
    if use.name not in _NAMED_AS_THEIR_FUNCTION:
        return False
    if isinstance(statement.node, ast.ImportFrom):
        return use.as_module and statement.node.module == use.name
    return isinstance(statement.node, ast.Import) and use.as_function and not use.as_module


def _owned_names(statements: Sequence[Statement]) -> dict[str, How]:
    owned: dict[str, How] = {}
    for statement in statements:
        for name, how in statement.binds.items():
            if how > How.BRANCH and not statement.is_spare and name not in statement.stubs:
                owned[name] = max(how, owned.get(name, how))
    return owned
