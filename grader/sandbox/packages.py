"""Find the installed packages that student code may import, and the files that it may read."""

import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from grader.errors import UserError
from grader.source.reach import reachable

_PACKAGE_FOLDERS = ("site-packages", "dist-packages")


def import_names(packages: Sequence[str]) -> tuple[str, ...]:
    """Return what students write after ``import``, given that or the name that pip knows."""
    names: list[str] = []
    for package in packages:
        found = [package] if locations([package]) else _provided_by({_normalised(package)})
        if not found:
            raise UserError(f"The assignment allows the package {package}, which is not installed.")
        names += found
    return tuple(names)


@cache
def _providers() -> Mapping[str, list[str]]:
    """Map each top-level module to the distributions that provide it. This reads them all."""
    from importlib import metadata

    # Python 3.10's packages_distributions() misses wheels without top_level.txt, such as SciPy's.
    providers = defaultdict(list)
    for installed in metadata.distributions():
        names = (installed.read_text("top_level.txt") or "").split() or {
            path.parts[0].removesuffix(".py")
            for path in installed.files or []
            if path.suffix == ".py"
        }
        for name in filter(str.isidentifier, names):
            providers[name].append(installed.name)
    return dict(providers)


def installed_names() -> tuple[str, ...]:
    """Return the top-level modules of every installed distribution."""
    return tuple(_providers())


def distributions_of(names: Sequence[str]) -> list[str]:
    """Return the names by which pip installed these top-level modules."""
    return sorted({distribution for name in names for distribution in _providers().get(name, [])})


def with_dependencies(names: Sequence[str]) -> list[str]:
    """Add the import names of everything that these packages require."""
    if not names:
        return []
    distributions = reachable(map(_normalised, distributions_of(names)), _required_by)
    return sorted({*names, *_provided_by(set(distributions))})


def _required_by(distribution: str) -> list[str]:
    from importlib import metadata

    return [
        _normalised(re.split(r"[^\w.-]", line)[0])
        for installed in metadata.distributions(name=distribution)
        for line in installed.requires or []
        if "extra ==" not in line
    ]


def locations(names: Iterable[str]) -> list[Path]:
    """Return the folder or file of each top-level module that is installed."""
    paths: list[Path] = []
    for name in names:
        spec = find_spec(name) if name.isidentifier() else None
        if spec and spec.submodule_search_locations:
            paths += map(Path, spec.submodule_search_locations)
        elif spec and spec.origin and spec.has_location:
            paths.append(Path(spec.origin))
    return paths


def readable_paths(names: Sequence[str]) -> list[str]:
    """Return the standard library, NumPy and these packages, but no folder above them."""
    standard = Path(os.__file__).parent
    paths = [entry for entry in standard.iterdir() if entry.name not in _PACKAGE_FOLDERS]
    # The standard library's compiled modules.
    paths += [Path(entry) for entry in sys.path if entry.endswith(("lib-dynload", "DLLs"))]
    packages = locations(["numpy", *names])
    paths += packages
    # A wheel keeps its shared libraries beside it, under pip's name for it: PIL's in pillow.libs.
    owners = {"numpy", *map(_normalised, distributions_of(names))}
    for folder in {package.parent for package in packages}:
        paths += [libs for libs in folder.glob("*.libs") if _normalised(libs.stem) in owners]
    return [*map(str, paths), os.devnull, "/dev/urandom"]


def _provided_by(distributions: set[str]) -> list[str]:
    return [
        name
        for name, providers in _providers().items()
        if distributions.intersection(map(_normalised, providers))
    ]


def _normalised(distribution: str) -> str:
    """As in PEP 503. To import ``packaging`` for this would delay every student's run."""
    return re.sub(r"[-_.]+", "-", distribution).lower()
