"""Keep a function from using the library routine that it is meant to implement.

The student's code sees the library through a view. The library itself is not touched, so it
goes on using its own routines.
"""

import pkgutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from types import ModuleType
from typing import Any


class NotAllowed(Exception):
    """The student's function used something that the assignment forbids."""


class ModuleView(ModuleType):
    """A module whose attributes pass through ``screen`` when they are first read."""

    def __init__(self, module: ModuleType, screen: Callable[[str, Any], Any], **own: Any) -> None:
        def look_up(name: str) -> Any:
            value = vars(self)[name] = screen(name, getattr(module, name))
            return value

        super().__init__(module.__name__, module.__doc__)
        public = [name for name in vars(module) if not name.startswith("_")]
        vars(self).update(own, __getattr__=look_up, __all__=getattr(module, "__all__", public))


class Forbidden:
    """Dotted names of functions or modules. The top level may use them; a call may not."""

    def __init__(self, names: Sequence[str]) -> None:
        self.enforced = False
        self._names = names
        self._roots = {name.partition(".")[0] for name in names}

    def view(self, module: ModuleType) -> ModuleType:
        if module.__name__.partition(".")[0] not in self._roots:
            return module
        return ModuleView(module, lambda name, value: self._screen(module.__name__, name, value))

    def guard_builtins(self, builtins: dict[str, Any]) -> dict[str, Any]:
        if "builtins" not in self._roots:
            return dict(builtins)
        return {name: self._screen("builtins", name, value) for name, value in builtins.items()}

    @cached_property
    def _targets(self) -> list[object]:
        """The forbidden objects, by which they are known under their other names too."""
        targets = []
        for name in self._names:
            with suppress(ImportError, AttributeError, ValueError):
                targets.append(pkgutil.resolve_name(name))
        return targets

    def _screen(self, module_name: str, name: str, value: Any) -> Any:
        if isinstance(value, ModuleType):
            return self.view(value)
        if not callable(value) or (isinstance(value, type) and issubclass(value, BaseException)):
            return value
        dotted = f"{module_name}.{name}"
        paths = f"{dotted}.", f"{getattr(value, '__module__', '')}."
        if any(path.startswith(f"{banned}.") for banned in self._names for path in paths) or any(
            value is target for target in self._targets
        ):
            return _Guarded(self, dotted, value)
        return value


class _Guarded:
    def __init__(self, rule: Forbidden, name: str, target: Any) -> None:
        self._rule, self._name, self._target = rule, name, target

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if self._rule.enforced:
            raise NotAllowed(f"the assignment does not allow {self._name} in this function")
        return self._target(*arguments, **options)

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._target, name)
        is_method = callable(value) and not name.startswith("_")
        return _Guarded(self._rule, self._name, value) if is_method else value
