"""Run an instructor's notebook, as trusted code, and record how it uses the graded names."""

import functools
import inspect
import sys
from collections.abc import Callable, Collection
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from types import FunctionType
from typing import Any
from unittest import mock

from grader.assignment.modules import Modules
from grader.cases.drawing.ranges import Values
from grader.cases.trusted_calls import Exhausted, watch
from grader.draft.oracles import Callback
from grader.draft.seen_values import is_same, snapshot
from grader.source.execution import remember
from grader.source.inert import Inert
from grader.source.lab.lab import Lab, Passage
from grader.source.lab.markers import SOLUTIONS, Role

# A statement that trains for minutes has made its first calls by then.
_STATEMENT_SECONDS = 60
# Of a method's calls on one object, the first few are replayed.
_REPEATS, _MOST_STEPS = 3, 7


@dataclass
class RecordedCall:
    """One call. ``method`` is "" for the graded name, and "__call__" for a function it returned."""

    method: str
    arguments: Values
    signature: inspect.Signature
    # The arguments themselves, and not copies: this call or a later one may change them.
    live: Values
    result: object = None


@dataclass
class RecordedUse:
    """A call of a graded name, and the calls on what it returned."""

    steps: list[RecordedCall]
    passage: Passage
    # Whether the notebook made the call itself, and not through another graded function.
    is_direct: bool
    # Each argument that was changed in place, as a step's position and a parameter.
    changed: set[tuple[int, str]] = field(default_factory=set)
    # The object that a class made, or that a function returned.
    made: object = None

    @property
    def is_private(self) -> bool:
        """Whether students never see this call."""
        return self.passage.has(Role.HIDDEN_TEST, *SOLUTIONS)


@dataclass(frozen=True)
class FailedStatement:
    passage: Passage
    # As in "raised ValueError: ...".
    how: str
    lacks_a_name: bool = False


@dataclass
class Recording:
    uses: dict[str, list[RecordedUse]]
    names: dict[str, object]
    # The files beside the notebook that were read, each with the statements that read it.
    files: dict[Path, list[Passage]] = field(default_factory=dict)
    failures: list[FailedStatement] = field(default_factory=list)
    # The statements that used a stand-in for a plot.
    drawing: set[Passage] = field(default_factory=set)


def record(lab: Lab, graded: Collection[str]) -> Recording:
    """Run every statement, in the notebook's folder, and go on after those that fail."""
    modules = Modules(lab.path.parent)
    names = modules.namespace("notebook") | {"__name__": "__main__"}
    recorder = _Recorder(lab, graded, names)
    remember(list(dict.fromkeys(passage.statement.source for passage in lab.passages)))
    # A hook cannot be removed, but this one does nothing once there is no passage.
    sys.addaudithook(recorder.notice_file)
    with modules.inside(), recorder.patches:
        recorder.watch_drawing()
        for passage in lab.passages:
            recorder.run(passage)
    return recorder.recording


class _Recorder:
    def __init__(self, lab: Lab, graded: Collection[str], names: dict[str, object]) -> None:
        self.recording = Recording({name: [] for name in graded}, names)
        self._lab, self._folder = lab, lab.path.parent
        self._passage: Passage | None = None
        self._watched: dict[str, object] = {}
        self._counts: dict[str, int] = {}
        self._depth = 0
        self._written: set[Path] = set()
        # By the object's id. Its use keeps it alive, so no other object can get that id.
        self._objects: dict[int, RecordedUse] = {}
        # The ids of the objects that are inside one of their methods.
        self._busy: set[int] = set()
        self._watched_classes: set[tuple[type, str]] = set()
        self.patches = ExitStack()

    def run(self, passage: Passage) -> None:
        names, failures = self.recording.names, self.recording.failures
        self._passage, self._counts = passage, {}
        try:
            with watch.limited(inf, _STATEMENT_SECONDS):
                exec(passage.compiled(), names)
        except Exhausted:
            failures.append(FailedStatement(passage, f"was stopped after {_STATEMENT_SECONDS} s"))
        except (Exception, SystemExit) as error:
            # An import inside a `try` is also run alone, and the notebook expects that it may fail.
            if not (passage.statement.is_spare and isinstance(error, ModuleNotFoundError)):
                raised = f"raised {type(error).__name__}: {error}".splitlines()[0][:160]
                failures.append(FailedStatement(passage, raised, isinstance(error, NameError)))
        finally:
            self._passage = None
        for name, uses in self.recording.uses.items():
            if callable(value := names.get(name)) and value is not self._watched.get(name):
                # Calls of an earlier definition may not fit this one.
                uses.clear()
                names[name] = self._watched[name] = self._watching(name, value)

    def notice_file(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or self._passage is None or not isinstance(arguments[0], str | Path):
            return
        path, mode = Path(arguments[0]).absolute(), arguments[1] or "r"
        if not path.is_relative_to(self._folder) or ".." in path.parts:
            return
        if not mode.startswith("r") and path not in self.recording.files:
            self._written.add(path)
        elif path not in self._written:
            self.recording.files.setdefault(path, []).append(self._passage)

    def watch_drawing(self) -> None:
        original = Inert.__getattr__

        def watched(stand_in: Inert, name: str) -> object:
            if self._passage and not name.startswith("_"):
                self.recording.drawing.add(self._passage)
            return original(stand_in, name)

        self.patches.enter_context(mock.patch.object(Inert, "__getattr__", watched))

    def _watching(self, name: str, value: Callable[..., object]) -> Callable[..., object]:
        """Return what stands in for a graded function or class, and records its calls."""
        if inspect.isclass(value):
            self._watch_methods(value, made_as=name)
            return value

        @functools.wraps(value)
        def watched(*arguments: object, **keywords: object) -> object:
            use = self._new_use(name)
            result = self._step(use, "", value, arguments, keywords)
            if use and isinstance(result, FunctionType | functools.partial):
                return lambda *a, **k: self._step(use, "__call__", result, a, k)
            is_notebooks = type(result).__module__ == "__main__"
            if use and hasattr(result, "__dict__") and (callable(result) or is_notebooks):
                self._objects[id(result)], use.made = use, result
                self._watch_methods(type(result))
            return result

        return watched

    def _watch_methods(self, kind: type, made_as: str = "") -> None:
        """If the class is graded, ``made_as`` is its name, and making an object begins a use."""
        if (kind, made_as) in self._watched_classes:
            return
        self._watched_classes.add((kind, made_as))
        for method in dir(kind):
            original = inspect.getattr_static(kind, method)
            if method == "__init__" and made_as:
                original = original if isinstance(original, FunctionType) else _no_arguments
            elif method.startswith("_") and method != "__call__":
                continue
            if isinstance(original, FunctionType):
                watched = self._method(kind, method, original, made_as)
                self.patches.enter_context(mock.patch.object(kind, method, watched))

    def _method(self, kind: type, method: str, original: FunctionType, name: str) -> object:
        @functools.wraps(original)
        def watched(this: object, *arguments: object, **keywords: object) -> object:
            # A student's class need not call its own methods as this one does.
            if id(this) in self._busy or type(this) is not kind:
                return original(this, *arguments, **keywords)
            if method == "__init__" and (new := self._new_use(name)):
                self._objects[id(this)], new.made = new, this
            use, step = self._objects.get(id(this)), "" if method == "__init__" else method
            self._busy.add(id(this))
            try:
                return self._step(use, step, original.__get__(this), arguments, keywords)
            finally:
                self._busy.discard(id(this))

        return watched

    def _new_use(self, name: str) -> RecordedUse | None:
        """Begin a use for a statement's first few calls, and then ever more rarely."""
        count = self._counts[name] = self._counts.get(name, 0) + 1
        is_power_of_two = count.bit_count() == 1
        if self._passage is None or not (count <= 6 or is_power_of_two):
            return None
        use = RecordedUse([], self._passage, is_direct=self._depth == 0)
        self.recording.uses[name].append(use)
        return use

    def _step(
        self,
        use: RecordedUse | None,
        method: str,
        function: Callable[..., object],
        arguments: tuple[object, ...],
        keywords: Values,
    ) -> object:
        """Make a call, and add it to the use if there is one with room for it."""
        step = None
        if use and _has_room(use, method):
            bound = inspect.signature(function).bind(*arguments, **keywords)
            for parameter, value in bound.arguments.items():
                if callable(value) and not inspect.isclass(value):
                    bound.arguments[parameter] = Callback.around(value, self._lab)
            live = dict(bound.arguments)
            step = RecordedCall(method, snapshot(live), bound.signature, live)
            arguments, keywords = bound.args, bound.kwargs
        self._depth += 1
        try:
            result = function(*arguments, **keywords)
        finally:
            self._depth -= 1
        if use and step:
            step.result = snapshot(result)
            use.steps.append(step)
            use.changed |= _changed(use)
        return result


def _no_arguments(self: object) -> None:
    """Stands for the ``__init__`` of a class that has none."""


def _has_room(use: RecordedUse, method: str) -> bool:
    if method and not use.steps:
        return False
    repeats = sum(step.method == method for step in use.steps)
    return repeats < _REPEATS and len(use.steps) < _MOST_STEPS


def _changed(use: RecordedUse) -> set[tuple[int, str]]:
    return {
        (position, name)
        for position, step in enumerate(use.steps)
        for name, before in step.arguments.items()
        if not is_same(before, snapshot(step.live[name]))
    }
