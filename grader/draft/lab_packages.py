"""The packages that a lab imports, or that its text offers to students."""

import ast
import re
import sys
from importlib.util import find_spec

from grader.assignment.modules import Modules
from grader.sandbox.packages import installed_names
from grader.source.imports import imported_names
from grader.source.inert import inert_module
from grader.source.lab.lab import Lab
from grader.source.lab.markers import Role

# How a lab's text names the field's libraries, by what students import.
_LIBRARIES = {
    **{name: name for name in ("cvxpy", "scipy", "pandas", "jax", "sympy", "networkx")},
    "statsmodels": "statsmodels",
    "sklearn": "sklearn|scikit-learn",
    "torch": "torch|pytorch",
}
_REFUSAL = re.compile(r"\b(?:no|not|never|without|avoid|instead|forbid\w*|cannot)\b|n't", re.I)


def imported_packages(lab: Lab, modules: Modules) -> set[str]:
    """The installed packages that the lab imports, even through its own modules."""
    nodes: list[ast.AST] = [each.statement.node for each in lab.passages if each.statement.node]
    beside = {path for name in imported_names(nodes) for path in modules.files(name)}
    nodes += [ast.parse(path.read_bytes()) for path in beside]
    # Test the whole name: a failed `import google.colab` still loads another package's `google`.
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
