"""Copy the files that a lab reads into its draft, and decide which of them students get."""

import re
import shutil
import sys
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from grader.assignment.assignment import staff_files
from grader.assignment.modules import Modules
from grader.draft.recording import Recording
from grader.sandbox.packages import installed_names
from grader.source.imports import imported_names
from grader.source.lab.lab import Lab, Passage, is_marked
from grader.source.lab.markers import SOLUTIONS, Role
from grader.source.lab.read_own_tests import otter_test_files

# Pictures in the text, and files that are opened where Python cannot see it or not at all.
_NAMED_FILE = re.compile(
    r"""!\[[^]]*\]\(([^) ]+)|<img[^>]*src=["']([^"']+)|(?:imread|connect|Image)\(\s*["']([^"']+)"""
)
_KITS_OWN = ("requirements.txt", "README.md")


@dataclass
class LabFiles:
    """What was copied beside the source, by relative path."""

    for_students: list[str]
    for_grading: list[str]
    notes: list[str]


def copy_files(lab: Lab, recording: Recording, folder: Path, *, has_own_tests: bool) -> LabFiles:
    """Copy the source and all that it reads."""
    home = lab.path.parent
    readers = _readers(lab, recording)
    shown = "\n".join(cell.text(Role.GIVEN) for cell in lab.cells)
    given = {home / unquote("".join(found)) for found in _NAMED_FILE.findall(shown)}
    given |= _listed(lab, "files")
    replaced = {path for path in given if path.parent == home and path.name in _KITS_OWN}
    given -= replaced
    for_grading, for_solutions = _listed(lab, "autograder_files"), set[Path]()
    for path, passages in readers.items():
        if all(passage.has(Role.HIDDEN_TEST) for passage in passages):
            if has_own_tests and path not in given:
                for_grading.add(path)
        elif _is_for_solutions(path, passages, shown, has_own_tests=has_own_tests):
            for_solutions.add(path)
        else:
            given.add(path)
    wanted = {*given, *for_grading, *for_solutions, *otter_test_files(lab)}
    places = _copy(lab, wanted, readers, folder)
    to_write = set(filter(is_marked, given & places.keys()))

    def named(paths: set[Path]) -> list[str]:
        return sorted(places[path] for path in paths & places.keys())

    notes = [f"Students do not get {path.name}: a kit has its own." for path in sorted(replaced)]
    for name in named(for_solutions - given):
        notes.append(f"Students do not get {name}: only solutions use it.")
    for name in named(to_write):
        notes.append(f"{name} has solutions, so students write it and hand it in.")
    return LabFiles(named(given - for_grading - to_write), named(for_grading), notes)


def _readers(lab: Lab, recording: Recording) -> dict[Path, list[Passage]]:
    """Return each data file and module of the lab's, with the statements that open or import it."""
    readers = {path: list(each) for path, each in recording.files.items() if path.suffix != ".py"}
    modules = Modules(lab.path.parent)
    for passage in lab.passages:
        for name in imported_names(filter(None, [passage.statement.node])):
            for path in modules.files(name) or _from_elsewhere(name):
                readers.setdefault(path, []).append(passage)
    return readers


def _is_for_solutions(
    path: Path, readers: list[Passage], shown: str, *, has_own_tests: bool
) -> bool:
    """Whether only solutions read a file, and nothing that students see names it."""
    # otter and nbgrader give students all the data beside a notebook. A module may hold answers.
    if has_own_tests and path.suffix != ".py":
        return False
    return all(passage.has(*SOLUTIONS) for passage in readers) and path.name not in shown


def _copy(lab: Lab, paths: set[Path], read: Container[Path], folder: Path) -> dict[Path, str]:
    """Copy the source, and those of the files that belong in a draft. Return where each went."""
    places = {path: place for path in paths if (place := _place(path, lab, path in read))}
    for path, place in {**places, lab.path: lab.path.name}.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, folder / place)
    return places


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
