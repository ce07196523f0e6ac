"""Load the Python that an assignment names, by path and apart from ``sys.path``.

The assignment's folder is searched first, so an installed reference never shadows an edited
copy, and two assignments can each have their own ``checks.py``. With a ``source``, the module
``reference`` is that notebook or script.
"""

import ast
import builtins
import importlib.util
import io
import json
import os
import sys
import traceback
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.assignment.document import nearest
from grader.assignment.folder import bundled_folder, bundled_root
from grader.assignment.spec import PYTHON_NAME
from grader.errors import UserError
from grader.source.imports import imported_names
from grader.source.inert import BUILTINS, inert_module
from grader.source.lab.lab import Lab
from grader.source.lab.placeholders import starter_cells
from grader.source.plan import load_trusted
from grader.source.program import Program
from grader.source.reach import reachable

# Where a kit or an autograder keeps the code cells of a starter that came from a source.
STARTER_FILE = "starter.json"
_MODULE_PREFIX = "_assignment_"


def is_assignment_module(names: Mapping[str, object]) -> bool:
    """Whether these are the globals of a module that an assignment loaded, and not a library's."""
    return str(names.get("__name__")).startswith(_MODULE_PREFIX)


class Modules:
    """The modules beside one assignment.yaml, and the bundled reference behind them."""

    def __init__(self, folder: Path, source: str = "", packages: Collection[str] = ()) -> None:
        self.folder = folder.absolute()
        self._source, self._packages = source, packages
        self._loaded: dict[str, ModuleType] = {}
        self._origins: dict[str, Modules] = {}
        self._files: dict[str, frozenset[Path]] = {}

    @cached_property
    def lab(self) -> Lab | None:
        return Lab(self.folder / self._source) if self._source else None

    def starter(self, graded: Collection[str]) -> list[str]:
        """The code cells that students begin with, if they come from a source."""
        if self.lab:
            return [text for _, text in starter_cells(self.lab, graded)]
        path = self.folder / STARTER_FILE
        return list(json.loads(path.read_bytes())) if path.is_file() else []

    def function(self, name: str) -> Callable[..., Any]:
        found: object = self.value(name)
        if not callable(found):
            raise UserError(f"{name} is not a function")
        return found

    def value(self, name: str) -> Any:
        """Return what module:name stands for: a function, a class or any other value."""
        modules, module_name, attribute = self.resolve(name)
        try:
            with modules.inside():
                module = modules.load(module_name)
                if hasattr(module, attribute):
                    return getattr(module, attribute)
        except UserError:
            raise
        except Exception as error:
            modules._loaded.pop(module_name, None)
            message = f"loading {module_name} raised {type(error).__name__}: {error}"
            raise UserError(message) from error
        names = [key for key in dir(module) if not key.startswith("_")]
        raise UserError(f"{module_name} has no {attribute!r}{nearest(attribute, names)}")

    @contextmanager
    def inside(self) -> Iterator[None]:
        """Work in the assignment's folder, where its files open by their relative paths."""
        before = os.getcwd()
        os.chdir(self.folder)
        try:
            yield
        finally:
            os.chdir(before)

    def resolve(self, name: str) -> tuple["Modules", str, str]:
        """Split module:function, and find whose module it is."""
        match = PYTHON_NAME.fullmatch(name)
        if not match:
            raise UserError(f"{name!r} is not of the form module:function")
        origin, module_name, attribute = match.groups()
        module_name = module_name.removesuffix(".py")
        if origin and origin not in self._origins:
            # A kit carries the modules of borrowed functions in a folder of the lender's name.
            carried = self.folder / origin
            self._origins[origin] = Modules(carried if carried.is_dir() else bundled_folder(origin))
        return self._origins[origin] if origin else self, module_name, attribute

    def path(self, name: str) -> Path | None:
        """The module's file. A folder without ``__init__.py`` is not one."""
        top = name.partition(".")[0]
        if self._source and top == "reference":
            return self.folder / self._source if name == top else None
        own = (self.folder / f"{top}.py").is_file() or any((self.folder / top).glob("*.py"))
        root = bundled_root() if top == "reference" and not own else self.folder
        base = root.joinpath(*name.split("."))
        return next(
            (p for p in (base / "__init__.py", base.with_suffix(".py")) if p.is_file()), None
        )

    def load(self, name: str) -> ModuleType:
        if name in self._loaded:
            return self._loaded[name]
        parent, _, child = name.rpartition(".")
        path = self.path(name)
        if path is None and not self._is_package(name):
            raise UserError(f"there is no {name.replace('.', '/')}.py in {self.folder}")
        module = self._loaded[name] = self._new_module(name)
        if parent:
            setattr(self.load(parent), child, module)
        if name == "reference" and (lab := self.lab):
            vars(module).update(
                __getattr__=lambda wanted: self._solution(lab, wanted), __dir__=lambda: lab.names
            )
        elif path:
            module.__file__ = str(path)
            module.__package__ = name if path.name == "__init__.py" else parent
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        return module

    def namespace(self, name: str) -> dict[str, Any]:
        """Return globals for other code, whose imports look in the assignment's folder first."""
        return vars(self._new_module(name))

    def _new_module(self, name: str) -> ModuleType:
        # dataclasses looks a class's module up by name, and must not find another assignment's.
        module = ModuleType(f"{_MODULE_PREFIX}{id(self)}_{name}")
        sys.modules[module.__name__] = module
        vars(module)["__builtins__"] = {**vars(builtins), **BUILTINS, "__import__": self._import}
        return module

    def _solution(self, lab: Lab, name: str) -> Any:
        """Run what one name needs of the source, apart from all others, as a student's would be."""
        if name not in lab.names:
            raise AttributeError(name)
        names = self.namespace(f"reference_{name}")
        program = Program(tuple(lab.solved), is_notebook=True, variables=(*lab.variables([name]),))
        try:
            with self.inside(), redirect_stdout(io.StringIO()):
                load_trusted(program, name, names)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            places = [f"{f.filename}, line {f.lineno}" for f in frames if lab.holds(f.filename)]
            place = places[-1] if places else lab.path.name
            raise UserError(f"{place}, which {name} needs, raised {error!r}") from error
        if name not in names:
            raise AttributeError(name)
        setattr(self._loaded["reference"], name, names[name])
        return names[name]

    def files(self, name: str) -> frozenset[Path]:
        """The module's file and those of the assignment's modules that it imports, however deep."""
        if name not in self._files:
            paths = map(self.path, reachable([name], self._loaded_with))
            self._files[name] = frozenset(filter(None, paths))
        return self._files[name]

    def _loaded_with(self, name: str) -> list[str]:
        """The module's package, and whatever it imports."""
        parent = name.rpartition(".")[0]
        names = [parent] if parent else []
        path = self.path(name)
        if path is None:
            return names
        if self.lab and path == self.lab.path:
            return imported_names(self.lab.solved_nodes)
        package = name if path.name == "__init__.py" else parent
        return names + imported_names([_parsed(path)], package)

    def own_files(self, names: Iterable[str]) -> set[Path]:
        """The files that these module:function names need, but for those of borrowed functions."""
        resolved = map(self.resolve, names)
        return {path for home, module, _ in resolved if home is self for path in self.files(module)}

    def _is_package(self, name: str) -> bool:
        return any(self.folder.joinpath(*name.split(".")).glob("*.py"))

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: Mapping[str, object] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        package = (globals or {}).get("__package__") or ""
        full = importlib.util.resolve_name("." * level + name, package)
        top = full.partition(".")[0]
        if top.isidentifier() and (self.path(top) or self._is_package(top)):
            module = self.load(full)
            for member in fromlist or ():
                if not hasattr(module, member) and self.path(f"{full}.{member}"):
                    self.load(f"{full}.{member}")
            return module if fromlist else self.load(top)
        # Drawing is as harmless in the staff's code as in the students'.
        if top not in self._packages and (inert := inert_module(full if fromlist else top)):
            return inert
        return builtins.__import__(name, globals, locals, fromlist or (), level)


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}") from None
