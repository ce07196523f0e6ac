"""What a student's code may import, and which routines it may not use. It holds in every front."""

import builtins
import importlib
import importlib.util
import os
import pkgutil
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cached_property, partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.sandbox.outcome import BrokenRule
from grader.source import inert
from grader.source.program import Source

# An import of any other name that is not there is taken for one of the student's own files.
_WELL_KNOWN = {
    *("scipy", "pandas", "polars", "sklearn", "skimage", "statsmodels", "sympy", "mpmath", "numba"),
    *("torch", "torchvision", "jax", "jaxlib", "optax", "flax", "tensorflow", "keras", "autograd"),
    *("cvxpy", "cvxopt", "gurobipy", "mosek", "pulp", "pyomo", "numdifftools", "networkx", "cupy"),
    *("PIL", "cv2", "imageio", "altair", "bokeh", "joblib", "requests", "yaml", "tabulate", "rich"),
    *("google", "pytest", "hypothesis", "nose", "msgspec", "grader", "typing_extensions"),
}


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
        is_pylab = module.__name__.endswith("pylab")
        if ("numpy" if is_pylab else module.__name__.partition(".")[0]) not in self._roots:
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


class Staff:
    """The staff's modules in ``folder``. If it holds more than those, ``files`` lists them."""

    def __init__(self, folder: str, files: Collection[str] | None = None) -> None:
        self._folder = folder
        self._listed = files

    @cached_property
    def paths(self) -> dict[str, str]:
        """Each module's file by its dotted name. A folder without `__init__.py` has ""."""
        files = self._listed
        if files is None:
            found = Path(self._folder).rglob("*.py") if self._folder else ()
            files = [path.relative_to(self._folder).as_posix() for path in found]
        paths: dict[str, str] = {}
        for file in (file for file in files if file.endswith(".py")):
            name = file.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            paths[name] = os.path.join(self._folder, file)
            for folder in _folders_of(name):
                paths.setdefault(folder, "")
        return paths

    def source(self, name: str) -> Source | None:
        if (path := self.paths.get(name)) is None:
            return None
        return Source(path, importlib.util.decode_source(Path(path).read_bytes()) if path else "")


class Importer:
    """Stands in for ``__import__`` in the student's and the staff's modules, and only there."""

    def __init__(
        self,
        own_names: Collection[str],
        run_module: Callable[[ModuleType], None],
        packages: Sequence[str],
        staff: Staff,
        forbidden: Forbidden,
    ) -> None:
        self.modules: dict[str, ModuleType] = {}
        self._packages = ("numpy", *packages)
        self._staff = staff.paths
        names = [name for name in own_names if name.partition(".")[0] not in self._staff]
        self._folders = {folder for name in (*names, *self._staff) for folder in _folders_of(name)}
        self._own = {*names, *self._staff, *self._folders}
        self._run_module = run_module
        self._builtins_modules: dict[Forbidden, ModuleType] = {}
        self._displaced: dict[str, ModuleType] = {}
        self._builtins = self._builtins_under(forbidden)
        # What a student may not call, the staff's code may.
        self.staff_builtins = self._builtins_under(Forbidden(()))

    def _builtins_under(self, forbidden: Forbidden) -> dict[str, Any]:
        # It is a module's own dictionary, so that `builtins.log = print` gives everyone a name.
        module = self._builtins_modules[forbidden] = ModuleType("builtins")
        vars(module).update(forbidden.guard_builtins(vars(builtins) | inert.BUILTINS))
        vars(module).update(__import__=partial(self._import, forbidden), input=_no_input)
        return vars(module)

    def load(self, name: str) -> ModuleType:
        """Return a module of the submission or of the staff, which is run the first time."""
        parent_name, _, last = name.rpartition(".")
        parent = self.load(parent_name) if parent_name else None
        if name in self.modules:
            return self.modules[name]
        if name not in self._own:
            reason = f"{name.replace('.', '/')}.py was not handed in"
            raise BrokenRule("module", last).noted_on(ModuleNotFoundError(reason, name=name))
        module = self.modules[name] = ModuleType(name)
        module.__package__ = name if name in self._folders else parent_name
        # Dataclasses and pickle look a module up there. It must not displace one that NumPy uses.
        if not self._is_library(name):
            sys.modules.setdefault(name, module)
        if name in self._staff:
            self._run_staff_module(module)
        else:
            vars(module).update(__builtins__=self._builtins, __file__=f"{name}.py")
            self._run_module(module)
        if parent:
            setattr(parent, last, module)
        return module

    def _run_staff_module(self, module: ModuleType) -> None:
        name = module.__name__
        path = self._staff[name]
        vars(module).update(__builtins__=self.staff_builtins, __file__=path)
        try:
            if path and (code := SourceFileLoader(name, path).get_code(name)):
                exec(code, vars(module))
        except BaseException:
            del self.modules[name]
            raise

    def make_main(self, module: ModuleType) -> None:
        """Make it `__main__`, also to pickle and dataclasses, which look that name up."""
        module.__name__ = "__main__"
        self._displaced["__main__"], sys.modules["__main__"] = sys.modules["__main__"], module

    def forget(self) -> None:
        sys.modules.update(self._displaced)
        self._displaced.clear()
        for name, module in self.modules.items():
            if sys.modules.get(name) is module:
                del sys.modules[name]

    def _is_library(self, name: str) -> bool:
        root = name.partition(".")[0]
        return root in sys.stdlib_module_names or root in self._packages

    def _import(
        self,
        forbidden: Forbidden,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        if level:
            name = _absolute(name, (globals or {}).get("__package__") or "", level)
            if not name:
                return self._siblings(fromlist or ())
        root = name.partition(".")[0]
        # C code imports through the calling frame's builtins, and is known by its empty list.
        # It then looks in sys.modules, so it never means one of the submission's files.
        if fromlist == [] and name in sys.modules:
            return sys.modules[name]
        if name == "builtins":
            return self._builtins_modules[forbidden]
        if root in self._own:
            return self._import_own(name, fromlist or ())
        if root not in self._packages:
            stand_in = inert.inert_module(name if fromlist else root)
            if stand_in:
                return forbidden.view(stand_in)
        if not self._is_library(name):
            raise self._not_importable(root, is_package=not level and root in _WELL_KNOWN)
        module = builtins.__import__(name, fromlist=fromlist or ())
        if module is importlib:
            import_module = partial(self._import_module, forbidden)
            return ModuleView(module, lambda _, value: value, import_module=import_module)
        return forbidden.view(module)

    def _import_own(self, name: str, fromlist: Sequence[str]) -> ModuleType:
        module = self.load(name)
        for child in fromlist:
            if f"{name}.{child}" in self._own:
                self.load(f"{name}.{child}")
        return module if fromlist else self.modules[name.partition(".")[0]]

    def _not_importable(self, root: str, *, is_package: bool) -> Exception:
        allowed = ", ".join(["the standard library", *self._packages])
        if is_package:
            rule = BrokenRule("package", root)
            reason = f"{root} cannot be imported here: only {allowed} and your own files can"
        else:
            rule = BrokenRule("module", root)
            reason = f"{root}.py was not handed in, and the only packages here are {allowed}"
        return rule.noted_on(ModuleNotFoundError(reason, name=root))

    def _import_module(
        self, forbidden: Forbidden, name: str, package: str | None = None
    ) -> ModuleType:
        absolute = importlib.util.resolve_name(name, package)
        return self._import(forbidden, absolute, fromlist=("__name__",))

    def _siblings(self, names: Sequence[str]) -> ModuleType:
        """Serve `from . import helpers` in a file that was handed in without its package."""
        folder = ModuleType("your submission")
        vars(folder).update({name: self.load(name) for name in names})
        return folder


def _folders_of(name: str) -> list[str]:
    """Return the packages that hold a module: "a" and "a.b" for "a.b.c"."""
    parts = name.split(".")
    return [".".join(parts[:count]) for count in range(1, len(parts))]


def _absolute(name: str, package: str, level: int) -> str:
    """Resolve a relative import. Unlike Python, this forgives dots that lead past the top."""
    folders = package.split(".")
    kept = folders[: max(0, len(folders) - (level - 1))]
    return ".".join(filter(None, [*kept, name]))


def _no_input(prompt: object = "") -> str:
    raise EOFError("input() waits for typing, and nobody types during grading")
