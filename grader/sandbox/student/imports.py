"""The one rule for a student's imports. It holds in every front, confined or not."""

import builtins
import importlib
import importlib.util
import sys
from collections.abc import Callable, Collection, Sequence
from types import ModuleType
from typing import Any

from grader.sandbox.student.forbidden import Forbidden, ModuleView


class Importer:
    """Stands in for ``__import__`` in the student's modules, and only there."""

    def __init__(
        self,
        own_names: Collection[str],
        run_module: Callable[[ModuleType], None],
        packages: Sequence[str],
        forbidden: Forbidden,
    ) -> None:
        self.modules: dict[str, ModuleType] = {}
        self._packages = ("numpy", *packages)
        self._folders = {
            name[:index] for name in own_names for index, c in enumerate(name) if c == "."
        }
        self._own = {*own_names, *self._folders}
        self._run_module = run_module
        self._forbidden = forbidden
        self._builtins = forbidden.guard_builtins(vars(builtins))
        self._builtins.update(__import__=self._import, input=_no_input)

    def load(self, name: str) -> ModuleType:
        """Return one of the submission's own modules, which is run the first time."""
        parent_name, _, last = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if name in self.modules:
            return self.modules[name]
        if name not in self._own:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        module = self.modules[name] = ModuleType(name)
        module.__package__ = name if name in self._folders else parent_name
        vars(module).update(__builtins__=self._builtins, __file__=f"{name}.py")
        # Dataclasses and pickle look a module up there. It must not displace one that NumPy uses.
        if not self._is_library(name):
            sys.modules.setdefault(name, module)
        self._run_module(module)
        if parent:
            setattr(parent, last, module)
        return module

    def forget(self) -> None:
        for name, module in self.modules.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]

    def _is_library(self, name: str) -> bool:
        root = name.partition(".")[0]
        return root in sys.stdlib_module_names or root in self._packages

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            package = (globals or {}).get("__package__") or ""
            name = ".".join(filter(None, [*package.split(".")[: 1 - level or None], name]))
            if not name:
                return self._siblings(fromlist or ())
        root = name.partition(".")[0]
        # C code imports through the calling frame's builtins, and is known by its empty list.
        # It then looks in sys.modules, so it never means one of the submission's files.
        if fromlist == [] and name in sys.modules:
            return sys.modules[name]
        if root in self._own:
            module = self.load(name)
            for child in fromlist or ():
                if f"{name}.{child}" in self._own:
                    self.load(f"{name}.{child}")
            return module if fromlist else self.modules[root]
        if not self._is_library(name):
            allowed = ", ".join(["the standard library", *self._packages])
            raise ModuleNotFoundError(
                f"{root} cannot be imported here: only {allowed} and your own files can", name=root
            )
        module = builtins.__import__(name, fromlist=fromlist or ())
        if module is importlib:
            return ModuleView(module, lambda _, value: value, import_module=self._import_module)
        return self._forbidden.view(module)

    def _import_module(self, name: str, package: str | None = None) -> ModuleType:
        return self._import(importlib.util.resolve_name(name, package), fromlist=("__name__",))

    def _siblings(self, names: Sequence[str]) -> ModuleType:
        """Serve `from . import helpers` in a file that was handed in without its package."""
        folder = ModuleType("your submission")
        vars(folder).update({name: self.load(name) for name in names})
        return folder


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() waits for typing, and nobody types during grading")
