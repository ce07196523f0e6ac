"""Which statements may change what a name stands for, without binding it.

A statement may change an object if it, or anything that it calls, mentions that object or something
made from it. So all that one statement mentions or makes is one group from then on, and the
statements that touch a group form a chain. Constants, libraries and plain functions are in none.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from grader.source import inert
from grader.source.bindings import OUTPUT, How
from grader.source.module import Module
from grader.source.reach import reachable
from grader.source.scope import RESULT, Scope
from grader.source.statements import Statement

# State that no name holds is read and changed as if it were a global. So are a library's draws,
# such as "<numpy>". Every name needs the settings.
FILES, SETTINGS, HELPERS_STATE = "<files>", "<settings>", "<helpers>"
# The position from which the other modules' state is there.
BEFORE_ALL = -1

_GENERATORS = {"default_rng", "RandomState", "Generator", "Random"}
_STARRED_DRAWS = {"rand", "randn", "randint", "seed", "random"}
_USES_FILES = re.compile(
    r"open|(load|save|genfrom)(txt|z\w*)?|(from|to|copy)file|dump|(read|write)_\w+|to_csv"
    r"|mkdir|makedirs|extractall|unpack_archive"
)
_IS_A_SETTING = re.compile(r"\.set|filter|context|sys\.path|chdir")
# With these, code may bind any name.
_BINDS_BY_TEXT = {"exec", "globals"}


class _CallEffects(NamedTuple):
    """What one scope's own calls do, as far as their names tell."""

    # Those of FILES, HELPERS_STATE and the seeded libraries' draws that it uses.
    states: set[str]
    seeds: set[str]
    shows: bool


class UnnamedState:
    """How each piece of a module uses state that no name holds. All graded names share this."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self.stateful_in_helpers = _stateful_names(module.helpers.values())
        seeds = {scope: self._seeded_by(scope) for scope in module.uses}
        # Without a seed, any draws will do.
        seeded = set[str]().union(*seeds.values())
        self.of = {
            scope: _CallEffects(self._used_by(scope, seeded), seeds[scope], _shows(scope))
            for scope in module.uses
        }
        self.setting_statements = set(filter(self._is_setting, module.statements))

    def _used_by(self, scope: Scope, seeded: set[str]) -> set[str]:
        drawing = (path for path in scope.calls if not path[-1].endswith("seed"))
        states = seeded.intersection(map(self._draws, drawing)) if seeded else set()
        if any(_USES_FILES.fullmatch(path[-1]) for path in scope.calls):
            states.add(FILES)
        from_outside = scope.mentions | (scope.reads - self._module.owned.keys())
        if self.stateful_in_helpers & from_outside:
            states.add(HELPERS_STATE)
        return states

    def _dotted(self, path: Sequence[str]) -> list[str]:
        """The full name of the library's function that is called, if one is."""
        module, root = self._module, path[0]
        if root in module.imported:
            return [*module.imported[root].split("."), *path[1:]]
        if root in module.binders:
            return []
        # `%pylab` and `import *` give these.
        if root in _STARRED_DRAWS:
            return ["numpy", "random", *path]
        return ["numpy", *path[1:]] if root in ("np", "numpy") else []

    def _draws(self, path: Sequence[str]) -> str:
        """The library whose own generator a call may use. NumPy's is used only through `random`."""
        dotted = self._dotted(path)
        if not dotted or _GENERATORS.intersection(path):
            return ""
        return f"<{dotted[0]}>" if dotted[0] != "numpy" or "random" in dotted else ""

    def _seeded_by(self, scope: Scope) -> set[str]:
        return {self._draws(path) for path in scope.calls if path[-1].endswith("seed")} - {""}

    def _is_setting(self, statement: Statement) -> bool:
        if hasattr(statement.node, "body"):
            return False
        called = filter(None, map(self._dotted, statement.scope.calls))
        return any(
            dotted[0] not in inert.PACKAGES and _IS_A_SETTING.search(".".join(dotted))
            for dotted in called
        )


class Effects:
    """The changes that one module's statements may make, by position.

    To call the function ``tried`` changes nothing, since that is only to try it out.
    """

    def __init__(self, module: Module, state: UnnamedState, tried: str) -> None:
        self._module, self.state, self._tried = module, state, tried
        # Every name that running the module may look up.
        self.mentioned: set[str] = set()
        # By name, the statements that assign to it through `global`, store into it, or use it up.
        self.changers: dict[str, list[int]] = defaultdict(list)
        # By library, the statements that start its draws afresh.
        self.seeds: dict[str, list[int]] = defaultdict(list)
        # The statements that print or plot, and those that call the function that is tried.
        self.showing: set[int] = set()
        self.tries: set[int] = set()
        # Each statement's successor in its chain, and a short cut towards the chain's end.
        self._next: dict[int, int] = {}
        self._later: dict[int, int] = {}
        # A statement of each name's group, and by a group's last one, the functions that it holds.
        self._group_of: dict[str, int] = {HELPERS_STATE: BEFORE_ALL}
        self._code_in_group: dict[int, frozenset[Scope]] = {BEFORE_ALL: frozenset()}
        for position, statement in enumerate(module.statements):
            self._add(position, statement)

    def has_chain(self, start: int) -> bool:
        return start in self._next

    def chain(self, start: int, end: int) -> Iterator[int]:
        """Yield the statements before ``end`` that may change what the one at ``start`` made."""
        while (start := self._next.get(start, end)) < end:
            yield start

    def _add(self, position: int, statement: Statement) -> None:
        scopes, names = self._reached(position, statement)
        self.mentioned |= names
        assigned, stored, states, seeded = set[str](), set[str](), set[str](), set[str]()
        for scope in scopes:
            calls = self.state.of[scope]
            if scope is not statement.scope:
                assigned |= scope.binds
            stored |= scope.stores
            states |= calls.states
            seeded |= calls.seeds
            if calls.shows:
                self.showing.add(position)
        for name in assigned | stored | seeded | (states - {HELPERS_STATE}):
            self.changers[name].append(position)
        patches_helper = any(map(self._module.is_from_helper, stored))
        if patches_helper or names & _BINDS_BY_TEXT or statement in self.state.setting_statements:
            self.changers[SETTINGS].append(position)
        if isinstance(statement.node, ast.Expr) and not statement.is_spare:
            for draws in self.state.of[statement.scope].seeds:
                self.seeds[draws].append(position)
        self._join(position, statement, names | states, assigned)

    def _reached(self, position: int, statement: Statement) -> tuple[set[Scope], set[str]]:
        """The code that may run with a statement, and the names that it mentions."""
        own = statement.scope
        waiting = [own] if statement.is_definition else [own, *own.bodies]
        scopes, names = set(waiting), set[str]()
        while waiting:
            scope = waiting.pop()
            for name in scope.reads - names:
                if name == self._tried and not _calls_a_method_of(name, scope):
                    self.tries.add(position)
                    continue
                names.add(name)
                code = self._module.code_of(name, position)
                if name in self._group_of:
                    code |= self._code_in_group[self._last_in_group(name)]
                waiting += code - scopes
                scopes |= code
        return scopes, names

    def _join(
        self, position: int, statement: Statement, mentioned: set[str], assigned: set[str]
    ) -> None:
        """Make one group of all that a statement mentions and binds."""
        # Such a name may still have its earlier value afterwards.
        kept = {n for n, how in statement.binds.items() if how <= How.BRANCH or statement.is_spare}
        names = (mentioned | assigned | kept | statement.stubs) & self._group_of.keys()
        groups = set(map(self._last_in_group, names))
        if not (groups or statement.scope.makes_objects):
            for name in statement.binds:
                self._group_of.pop(name, None)
            return
        for last in groups:
            self._next[last] = self._later[last] = position
        earlier_code = map(self._code_in_group.pop, groups)
        self._code_in_group[position] = self._module.code[position].union(*earlier_code)
        imported = self._module.imported if HELPERS_STATE not in mentioned else {}
        for name in (statement.binds.keys() | assigned) - imported.keys():
            self._group_of[name] = position

    def _last_in_group(self, name: str) -> int:
        passed, last = [], self._group_of[name]
        while last in self._later:
            passed.append(last)
            last = self._later[last]
        self._later.update(dict.fromkeys(passed, last))
        return last


@lru_cache(maxsize=32)
def effects_of(module: Module, tried: str) -> Effects:
    """``tried`` is "" where every call counts."""
    if not tried:
        return Effects(module, UnnamedState(module), "")
    general = effects_of(module, "")
    return Effects(module, general.state, tried) if tried in general.mentioned else general


def is_unnamed_state(name: str) -> bool:
    return name.startswith("<")


def _shows(scope: Scope) -> bool:
    return any(not OUTPUT.isdisjoint(path) for path in scope.calls)


def makes_generator(statement: Statement) -> bool:
    return any(path[-1] in _GENERATORS for path in statement.scope.calls)


def _calls_a_method_of(name: str, scope: Scope) -> bool:
    return any(path[0] == name and path[1:2] not in ((), (RESULT,)) for path in scope.calls)


def _stateful_names(modules: Iterable[Sequence[Statement]]) -> set[str]:
    """The names in these modules that stand for an object, or lead to one or to a `global`."""
    readers: dict[str, set[str]] = defaultdict(set)
    stateful: list[str] = []
    for statement in (statement for module in modules for statement in module):
        for name in statement.reads:
            readers[name].update(statement.binds)
        assigned = [name for body in statement.scope.bodies for name in body.binds]
        if assigned or statement.scope.makes_objects:
            stateful += *assigned, *statement.binds
    return set(reachable(stateful, readers.__getitem__))
