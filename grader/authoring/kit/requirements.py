"""What pip installs for a kit, for Gradescope, and for the wheel that both carry."""

import ast
import sys
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from grader.assignment.assignment import Assignment
from grader.errors import UserError
from grader.sandbox.packages import distributions_of, import_names, with_dependencies
from grader.source.imports import imported_names

DISTRIBUTION = "convex-grader"
GRADESCOPE_TEMPLATES = Path(__file__).parent.with_name("gradescope_templates")
# By import name. Each has a version, because a kit refuses to run only for lack of a bare name.
_DRAWING = {
    **dict.fromkeys(["matplotlib", "mpl_toolkits", "pylab"], "matplotlib>=3"),
    "ipywidgets": "ipywidgets>=7",
    "plotly": "plotly>=5",
    "seaborn": "seaborn>=0.11",
    "tqdm": "tqdm>=4",
}


def as_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def installed_version(distribution: str) -> str:
    """Return it without a local part such as +cpu, which only one index may offer."""
    return Version(metadata.version(distribution)).public


def allowed_distributions(assignment: Assignment) -> list[str]:
    """Return pip's names for the assignment's ``packages``: scikit-learn for sklearn."""
    modules = sorted(set(import_names(assignment.spec.packages)) - sys.stdlib_module_names)
    for module in modules:
        if not distributions_of([module]):
            # Guessing that pip knows it by the same name could install a stranger's package.
            raise UserError(f"The assignment allows {module}, which was not installed by pip.")
    return distributions_of(modules)


def drawing_requirements(assignment: Assignment) -> list[str]:
    """Grading needs none of these, but the starter's own cells do when a student runs them."""
    lab = assignment.modules.lab
    if lab is None:
        return []
    names = imported_names(lab.given_imports())
    helpers = {path for name in names for path in assignment.modules.files(name)}
    names += imported_names(ast.parse(path.read_bytes()) for path in helpers)
    tops = {name.partition(".")[0] for name in names}
    return sorted({_DRAWING[top] for top in tops & _DRAWING.keys()})


def graders_requirements(sources: Iterable[bytes]) -> list[str]:
    """Return those of the grader's own requirements that these modules of it import."""
    tops = {name.partition(".")[0] for name in imported_names(map(ast.parse, sources))}
    # A package for another system is not installed here, and is known by its module's name.
    needed = {canonicalize_name(name) for top in tops for name in distributions_of([top]) or [top]}
    declared = {line: Requirement(line) for line in metadata.requires(DISTRIBUTION) or []}
    return [
        line
        for line, each in declared.items()
        if canonicalize_name(each.name) in needed and "extra" not in str(each.marker)
    ]


def gradescope_pins(assignment: Assignment) -> dict[str, str]:
    """Return our pinned releases, or the instructor's older ones where their packages need those.

    SciPy 1.11 refuses NumPy 2, and pandas 2.1 takes it and then fails to import. The instructor's
    own releases are known to go together.
    """
    pins: dict[str, str] = {}
    for line in (GRADESCOPE_TEMPLATES / "constraints.txt").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            pinned = Requirement(line)
            (exactly,) = pinned.specifier
            pins[canonicalize_name(pinned.name)] = exactly.version
    used = distributions_of(with_dependencies(import_names(assignment.spec.packages)))
    for name in pins.keys() & map(canonicalize_name, used):
        pins[name] = min(pins[name], installed_version(name), key=Version)
    return pins
