"""The request to load a program, and what comes of it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from grader.sandbox import limits
from grader.sandbox.outcome import BrokenRule
from grader.sandbox.values import Tagged
from grader.source.program import Program

# A top-level statement: its module's name, and its position there.
Place = tuple[str, int]


State = Literal["defined", "stub", "missing", "not callable"]

# Working out what to run is the grader's own time. This only ends a run on an absurd file.
PLANNING_SECONDS = 60.0


class LoadProblem(Struct, frozen=True):
    """A top-level statement that failed. ``reason`` completes the sentence "Line 3 ..."."""

    label: str
    line: int
    text: str
    reason: str
    # What the statement would have defined, and the name that it failed for want of.
    names: tuple[str, ...] = ()
    missing_name: str = ""
    # Worth telling only as the cause of another failure.
    is_optional: bool = False
    # An `import *`, which might not have given those names anyway.
    is_guess: bool = False
    is_syntax_error: bool = False
    broken_rule: BrokenRule = BrokenRule()

    def tidied(self, tidy: Callable[[str], str]) -> "LoadProblem":
        return replace(
            self,
            label=tidy(self.label),
            text=tidy(self.text),
            reason=tidy(self.reason),
            broken_rule=replace(self.broken_rule, name=tidy(self.broken_rule.name)),
        )


class Origin(Struct, frozen=True):
    """The statement that defines a graded name. Without one, there is no ``label``."""

    label: str = ""
    first_line: int = 0
    last_line: int = 0
    # The other graded names that it uses.
    uses: tuple[str, ...] = ()
    # The label, first line and last line of each other function or class that it uses.
    helpers: tuple[tuple[str, int, int], ...] = ()
    # The places of a definition before the last, and of one that the top level does not make.
    earlier: str = ""
    out_of_reach: str = ""


class Loading(Struct, frozen=True):
    """What running the needed statements came to. A stub is a starter that nobody has touched."""

    functions: dict[str, State]
    problems: tuple[LoadProblem, ...] = ()
    printed: str = ""
    used_randomness: bool = False
    origins: dict[str, Origin] = {}
    # The place at which each needed name is reused later, and those of unneeded syntax errors.
    reused: dict[str, str] = {}
    other_errors: tuple[str, ...] = ()
    # Whether Python's own `import`, or the notebook's kernel, gives the same values.
    is_plain: bool = True
    is_whole: bool = False
    # Whether the program, loaded ``whole``, might do better.
    may_differ: bool = False
    # If a graded name has no answer: the student's other names, a function's with its parameters.
    other_names: dict[str, tuple[str, ...] | None] = {}

    def tidied(self, tidy: Callable[[str], str]) -> "Loading":
        """Bound all that a worker wrote here, and pass each text through ``tidy``."""
        most = limits.LOAD_PROBLEMS
        origins = {
            name: replace(
                origin,
                label=tidy(origin.label),
                uses=tuple(other for other in self.functions if other in origin.uses),
                helpers=tuple(
                    (tidy(label), first, last)
                    for label, first, last in origin.helpers[: limits.HELPERS_SHOWN]
                ),
                earlier=tidy(origin.earlier),
                out_of_reach=tidy(origin.out_of_reach),
            )
            for name, origin in self.origins.items()
            if name in self.functions
        }
        return replace(
            self,
            problems=tuple(problem.tidied(tidy) for problem in self.problems[:most]),
            origins=origins,
            reused={tidy(name): tidy(self.reused[name]) for name in sorted(self.reused)[:most]},
            other_names={tidy(name): self.other_names[name] for name in [*self.other_names][:most]},
            other_errors=tuple(map(tidy, self.other_errors[:most])),
        )


class Load(Tagged, frozen=True):
    """Run what the ``functions`` need, or ``only`` one of them.

    The ``skipped`` statements stopped an earlier worker. If ``sparing``, experiments that only
    might matter are left out too: of a whole program, all that follow a skipped statement.
    """

    program: Program
    module_name: str
    functions: tuple[str, ...]
    only: str = ""
    forbidden: tuple[str, ...] = ()
    skipped: tuple[tuple[Place, str], ...] = ()
    sparing: bool = False
    compiled: bytes = b""

    def suits(self, name: str, loading: Loading) -> bool:
        """Whether a name is served by the load for all names, and not by one of its own.

        Variables are. A function is if that load is not kept for them, and cannot have left it
        state which its own would not.
        """
        if variables := self.program.variables:
            return name in variables
        return not loading.may_differ or self.functions == (name,)


class Compiled(Tagged, frozen=True):
    """The plan, for the session's later workers. The judge passes it on and never opens it."""

    data: bytes


class Running(Tagged, frozen=True):
    place: Place


class Loaded(Tagged, frozen=True):
    loading: Loading
