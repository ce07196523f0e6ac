"""The statements that a name needs.

It needs the statement that last bound it and those that may have changed it since. Each of those
needs what it reads, at its own position. A function needs its globals at each position where it is
called, and the grader calls it after the last statement.
"""

import ast
import builtins
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum

from grader.source.bindings import How, Loop
from grader.source.effects import (
    BEFORE_ALL,
    FILES,
    HELPERS_STATE,
    SETTINGS,
    Effects,
    effects_of,
    is_unnamed_state,
    makes_generator,
)
from grader.source.module import Module, Use
from grader.source.scope import Scope
from grader.source.statements import Statement

# Code that has these may look up a name that it never spells out.
_LOOKS_UP_BY_TEXT = {"eval", "exec", "globals"}


class Doubt(IntEnum):
    """How far from sure it is that a statement is needed."""

    # It binds a name that is needed.
    NONE = 0
    # It is there to change something that is needed, as `table.append(1)` is.
    SOME = 1
    # It is an experiment, which mentions something that is needed.
    MUCH = 2


class Needs:
    """Grows as names are wanted, up to the statements that have the ``most`` doubt.

    They are all for one ``graded`` name. If that is a function, the grader's calls do not need
    what the file's own calls of it leave behind.
    """

    def __init__(self, module: Module, graded: str, most: Doubt) -> None:
        # The statements that are needed so far.
        self.positions: dict[int, Doubt] = {}
        # What the grader's calls look up, and the later statement that reuses such a name.
        self.final_uses: set[Use] = set()
        self.reused: dict[str, int] = {}
        # The names to take from each `import *`.
        self.starred: dict[int, set[str]] = defaultdict(set)
        self._module, self._most = module, most
        self._function = "" if graded in module.variables else graded
        self._effects = effects_of(module, "")
        # The position of the grader's calls, after the last statement.
        self._end = len(module.statements)
        self._doubt = Doubt.NONE
        self._waiting: list[tuple[Use, int]] = []
        self._wanted: set[tuple[Use, int]] = set()
        # The statements that may have changed something, each with the position where it is used.
        self._changes: dict[Doubt, list[tuple[int, int]]] = {doubt: [] for doubt in Doubt}
        # How far each name's chains have been followed, and the code that they put into it.
        self._followed: dict[tuple[str, int, bool], int] = {}
        self._direct_seen: set[tuple[str, int, int, bool]] = set()
        self._code_put: dict[str, set[Scope]] = defaultdict(set)
        self._scopes_seen: set[tuple[Scope, int]] = set()
        self._looks_up_by_text = False

    def want(self, names: Iterable[str]) -> None:
        """Add what these names need, once the whole module has run."""
        module = self._module
        for name in (*names, SETTINGS):
            is_function = name in module.graded and name not in module.variables
            self._waiting.append((Use(name, is_function), self._end))
            if name in self._effects.state.stateful_in_helpers:
                self._waiting.append((Use(HELPERS_STATE), self._end))
        for doubt in list(Doubt)[: self._most + 1]:
            self._doubt, changes = doubt, self._changes[doubt]
            while self._waiting or changes:
                if changes:
                    changer, position = changes.pop()
                    self._add(changer)
                    if position == self._end:
                        # It may have put a function there.
                        self._want_uses(module.code[changer], position)
                elif (wanted := self._waiting.pop()) not in self._wanted:
                    self._wanted.add(wanted)
                    self._follow(*wanted)

    def _add(self, position: int) -> None:
        if position not in self.positions:
            self.positions[position] = self._doubt
            statement = self._module.statements[position]
            bodies = () if statement.is_definition else statement.scope.bodies
            self._want_uses([statement.scope, *bodies], position)

    def _want_uses(self, scopes: Iterable[Scope], position: int) -> None:
        for scope in scopes:
            if (scope, position) not in self._scopes_seen:
                self._scopes_seen.add((scope, position))
                states = self._effects.state.of[scope].states
                uses = [*self._module.uses[scope], *map(Use, states)]
                self._waiting += ((use, position) for use in uses)

    def _follow(self, use: Use, position: int) -> None:
        module, name = self._module, use.name
        if is_unnamed_state(name) and name not in (FILES, SETTINGS, HELPERS_STATE):
            self._add_draws(name, position)
            return
        if position == self._end:
            self.final_uses.add(use)
        binders = [BEFORE_ALL] if name == HELPERS_STATE else self._add_binders(use, position)
        since = min(binders, default=BEFORE_ALL)
        self._add_changers(name, binders, position)
        self._want_uses(module.code_of(name, position) | self._code_put[name], position)
        self._add_stars(use, since, position)
        if name in _LOOKS_UP_BY_TEXT and not self._looks_up_by_text:
            self._looks_up_by_text = True
            for other, positions in module.binders.items():
                if not any(map(self._is_experiment, positions)):
                    self._waiting += (Use(other), position), (Use(other), self._end)

    def _add_draws(self, draws: str, position: int) -> None:
        """Seeded data needs the draws since its seed. Each of the grader's calls has a new seed."""
        if position < self._end:
            seeds = self._effects.seeds[draws]
            count = bisect_left(seeds, position)
            last_seed = seeds[count - 1 : count]
            for seed in last_seed:
                self._add(seed)
            self._add_changers(draws, last_seed, position)

    def _add_binders(self, use: Use, position: int) -> list[int]:
        """Add those that may give the name its value here, and return their positions."""
        module, at_call = self._module, position == self._end
        binders = module.binders.get(use.name, [])
        count = bisect_left(binders, position)
        added, reuses = self._walk_back(use, binders[:count], at_call)
        is_builtin = use.name in vars(builtins) and use.name not in module.graded
        if not added and not (use.as_function and is_builtin):
            return self._add_last_resort(use, reuses, [] if count else binders)
        since = min(added, default=BEFORE_ALL)
        shown = [p for p in reuses if p > since and use.name not in module.statements[p].stubs]
        if at_call and shown:
            self.reused[use.name] = shown[-1]
        return added

    def _walk_back(
        self, use: Use, binders: list[int], at_call: bool
    ) -> tuple[list[int], list[int]]:
        """Add binders, last first, until one is final. Return them, and the reuses passed over."""
        module = self._module
        added, reuses = list[int](), list[int]()
        # A backup counts only if a later binding fails.
        is_backup = False
        for binder in reversed(binders):
            if module.is_reuse(binder, use):
                reuses.append(binder)
                continue
            if use.name in module.statements[binder].stubs and reuses and not added:
                break  # `best = None` is no value for a loop to give way to.
            if not (is_backup and self._is_experiment(binder)):
                self._add(binder)
                added.append(binder)
            if module.is_final(binder, use, at_call=at_call):
                break
            if module.how(binder, use.name) != How.BRANCH and not use.as_function:
                is_backup = True
        return added, reuses

    def _add_last_resort(self, use: Use, reuses: list[int], later: list[int]) -> list[int]:
        """A reuse counts where the name had no value. So does a cell that was run out of order."""
        statements = self._module.statements
        if use.as_function:
            imports = [p for p in reuses if statements[p].binds[use.name] == How.IMPORTED]
            reuses = imports or [p for p in reuses if use.name in statements[p].stubs] or reuses
        if reuses:
            self._add(reuses[0])
            return reuses[:1]
        is_undefined = use.name not in vars(builtins) and not self._module.stars
        if later and is_undefined and self._module.how(later[0], use.name) > How.BRANCH:
            self._add(later[0])
        return []

    def _add_changers(self, name: str, binders: list[int], position: int) -> None:
        """Add those that assign to the name or store into it, and those that mention its group."""
        statements, at_call = self._module.statements, position == self._end
        if name not in self._effects.changers and not any(map(self._effects.has_chain, binders)):
            return
        effects = effects_of(self._module, self._function if at_call else "")
        direct = self._add_direct_changers(name, effects, min(binders, default=0), position)
        if is_unnamed_state(name) and name != HELPERS_STATE:
            return
        if at_call and self._function and binders and makes_generator(statements[binders[0]]):
            return  # A function that draws must be right whatever was drawn before.
        for start in (*binders, *direct):
            followed = self._followed.get((name, start, at_call), start)
            for changer in effects.chain(followed, position):
                self._followed[name, start, at_call] = changer
                is_meant = _is_there_to_change(self._module, changer, name)
                self._add_changer(name, changer, position, is_meant=is_meant)

    def _add_direct_changers(
        self, name: str, effects: Effects, since: int, position: int
    ) -> list[int]:
        """Add and return the statements between two positions that change the name itself."""
        at_call = position == self._end
        changers = effects.changers.get(name, [])
        first, last = bisect_left(changers, since), bisect_left(changers, position)
        direct = changers[first:last]
        if at_call:
            direct = [changer for changer in direct if not self._is_sweep(changer, name)]
        for changer in reversed(direct):
            key = name, first, changer, at_call
            if key in self._direct_seen:
                break  # So are all before it.
            self._direct_seen.add(key)
            self._add_changer(name, changer, position, is_meant=True)
        return direct

    def _add_changer(self, name: str, changer: int, position: int, *, is_meant: bool) -> None:
        module, is_state = self._module, is_unnamed_state(name)
        if module.statements[changer].is_spare and (name in module.owned or is_state):
            return
        if module.how(changer, name) == How.BORROWED:
            return
        doubt = Doubt.SOME if is_meant and not self._is_experiment(changer) else Doubt.MUCH
        self._changes[max(doubt, self._doubt)].append((changer, position))
        if doubt == Doubt.SOME and not is_state:
            self._code_put[name] |= module.code[changer]

    def _is_sweep(self, position: int, name: str) -> bool:
        """Whether it tries values out: `for t in tols: set_tol(t); print(is_psd(H))`."""
        statement = self._module.statements[position]
        is_try = position in effects_of(self._module, self._function).tries
        is_set_by_a_call = name in self._module.owned and name not in statement.scope.stores
        return is_try and is_set_by_a_call and isinstance(statement.node, Loop)

    def _is_experiment(self, position: int) -> bool:
        tries = effects_of(self._module, self._function).tries
        return position in self._effects.showing or position in tries

    def _add_stars(self, use: Use, since: int, until: int) -> None:
        """Add each `import *` that may give the name its value.

        Only a helper's replaces a value of the student's own, and none replaces a graded one.
        """
        module, name = self._module, use.name
        if is_unnamed_state(name) or not module.stars:
            return
        is_own = since >= 0 and module.how(since, name) >= How.ASSIGNED
        is_own = is_own and not module.is_reuse(since, use)
        first = bisect_left(module.stars, since) if is_own else 0
        for star in module.stars[first : bisect_left(module.stars, until)]:
            is_helper = module.is_helper(module.statements[star].scope.imports[0].module)
            if name in module.graded:
                supplies = is_helper and not is_own
            else:
                supplies = is_helper or not is_own
            if supplies:
                self.positions.setdefault(star, self._doubt)
                self.starred[star].add(name)


def _is_there_to_change(module: Module, position: int, name: str) -> bool:
    """Whether it keeps no result, calls a method of the name, or does little but store."""
    statement = module.statements[position]
    if isinstance(statement.node, ast.Expr | ast.AugAssign) or statement.is_definition:
        return True
    if any(path[0] == name and len(path) > 1 for path in statement.scope.calls):
        return True
    repeats_own_code = isinstance(statement.node, Loop) and module.code[position]
    return bool(statement.scope.stores) and not repeats_own_code


def needed(
    statements: Sequence[Statement], names: Collection[str], variables: Collection[str] = ()
) -> list[Statement]:
    """Return, in order, what these functions, classes and variables need, but for experiments."""
    wanted = {*names, *variables}
    module = Module(statements, wanted, variables)
    positions: set[int] = set()
    for name in wanted:
        needs = Needs(module, name, Doubt.SOME)
        needs.want([name])
        positions.update(needs.positions)
    return [statements[position] for position in sorted(positions)]
