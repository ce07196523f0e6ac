"""The files and packages that a lab needs, and which of them students get."""

import ast
import re
import shutil
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote

from grader.assignment.assignment import staff_files
from grader.assignment.modules import Modules, imported_names
from grader.draft.recording import Recording
from grader.sandbox.packages import installed_names
from grader.source.inert import inert_module
from grader.source.lab.lab import Lab, Passage, is_marked
from grader.source.lab.markers import SOLUTIONS, Role
from grader.source.lab.read_own_tests import otter_test_files

# Pictures in the text, and files that are opened where Python cannot see it or not at all.
_NAMED_FILE = re.compile(
    r"""!\[[^]]*\]\(([^) ]+)|<img[^>]*src=["']([^"']+)|(?:imread|connect|Image)\(\s*["']([^"']+)"""
)
# How a lab's text names the field's libraries, by what students import.
_LIBRARIES = {
    **{name: name for name in ("cvxpy", "scipy", "pandas", "jax", "sympy", "networkx")},
    "statsmodels": "statsmodels",
    "sklearn": "sklearn|scikit-learn",
    "torch": "torch|pytorch",
}
_KITS_OWN = ("requirements.txt", "README.md")
_REFUSAL = re.compile(r"\b(?:no|not|never|without|avoid|instead|forbid\w*|cannot)\b|n't", re.I)


@dataclass
class Files:
    """What was copied beside the source, by relative path."""

    for_students: list[str]
    for_grading: list[str]
    notes: list[str]


def copy_files(lab: Lab, recording: Recording, folder: Path, *, has_own_tests: bool) -> Files:
    """Copy the source and all that it reads."""
    home = lab.path.parent
    readers: dict[Path, list[Passage]] = {
        path: list(passages) for path, passages in recording.files.items() if path.suffix != ".py"
    }
    modules = Modules(home)
    for passage in lab.passages:
        for name in imported_names(filter(None, [passage.statement.node])):
            for path in modules.files(name) or _from_elsewhere(name):
                readers.setdefault(path, []).append(passage)
    shown = "\n".join(cell.text(Role.GIVEN) for cell in lab.cells)
    given = {home / unquote("".join(found)) for found in _NAMED_FILE.findall(shown)}
    given |= _listed(lab, "files")
    replaced = {path for path in given if path.parent == home and path.name in _KITS_OWN}
    given -= replaced
    secret, private = _listed(lab, "autograder_files"), set[Path]()
    for path, passages in readers.items():
        if all(passage.has(Role.HIDDEN_TEST) for passage in passages):
            secret |= {path} if has_own_tests and path not in given else set()
        elif all(passage.has(*SOLUTIONS) for passage in passages) and path.name not in shown:
            # A tool gives students the data beside its notebook. A module may hold answers.
            (given if has_own_tests and path.suffix != ".py" else private).add(path)
        else:
            given.add(path)
    wanted = {*given, *secret, *private, *otter_test_files(lab)}
    places = {path: place for path in wanted if (place := _place(path, lab, path in readers))}
    for path, place in {**places, lab.path: lab.path.name}.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / place)
    to_write = {path for path in places if path in given and is_marked(path)}

    def named(paths: set[Path]) -> list[str]:
        return sorted(places[path] for path in paths & places.keys())

    notes = [f"Students do not get {path.name}: a kit has its own." for path in sorted(replaced)]
    notes += [
        f"Students do not get {name}: only solutions use it." for name in named(private - given)
    ]
    notes += [
        f"{name} has solutions, so students write it and hand it in." for name in named(to_write)
    ]
    return Files(named(given - secret - to_write), named(secret), notes)


def _listed(lab: Lab, key: str) -> set[Path]:
    """The files under a key of otter's settings."""
    home, names = lab.path.parent, lab.settings.get(key)
    names = [str(name) for name in names] if isinstance(names, list) else []
    return set(staff_files(home, [name for name in names if (home / name).exists()]).values())


def _from_elsewhere(name: str) -> set[Path]:
    """The file of a module that the lab found by extending `sys.path`, as to last week's folder."""
    top = name.partition(".")[0]
    file = getattr(sys.modules.get(top), "__file__", None)
    if not file or top in {*sys.stdlib_module_names, *installed_names(), "grader"}:
        return set()
    path = Path(file)
    return set(path.parent.rglob("*.py")) if path.stem == "__init__" else {path}


def _place(path: Path, lab: Lab, is_read: bool) -> str:
    """The relative path that a file has in the draft, or "" if it has none."""
    home = lab.path.parent
    if len(str(path)) > 255 or not path.is_file() or path == lab.path:
        return ""
    if is_read and path.suffix == ".py" and not path.resolve().is_relative_to(home):
        home = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    if not path.is_relative_to(home) or path.is_relative_to(sys.prefix):
        return ""
    parts = path.relative_to(home).parts
    is_clutter = any(part.startswith(".") or part == "__pycache__" for part in parts)
    return "" if is_clutter else "/".join(parts)


def imported_packages(statements: Iterable[ast.AST], modules: Modules) -> set[str]:
    """The installed packages that the statements import, even through the lab's own modules."""
    nodes = list(statements)
    beside = {path for name in imported_names(nodes) for path in modules.files(name)}
    nodes += [ast.parse(path.read_bytes()) for path in beside]
    # By the whole name, since trying for google.colab imports any other package's `google`.
    names = [name for name in imported_names(nodes) if name in sys.modules or inert_module(name)]
    tops = {name.partition(".")[0] for name in names if not modules.files(name)}
    return tops.intersection(installed_names()) - sys.stdlib_module_names - {"numpy", "grader"}


def named_packages(lab: Lab) -> set[str]:
    """The installed libraries that the lab's text offers to students."""
    shown = "\n".join(cell.text(Role.GIVEN) for cell in lab.cells)
    sentences = re.split(r"[.!?]\s|\n\n", shown)
    found = set()
    for name, words in _LIBRARIES.items():
        mentions = [each for each in sentences if re.search(rf"(?i)\b(?:{words})\b", each)]
        if mentions and not any(map(_REFUSAL.search, mentions)) and find_spec(name):
            found.add(name)
    return found
