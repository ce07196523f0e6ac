"""What code imports, with one record for each name in an import statement."""

import ast
from collections.abc import Iterable
from typing import NamedTuple


class Import(NamedTuple):
    """`from module import member as alias`. A relative ``module`` keeps its leading dots.

    There is no ``member`` in `import module`, and no ``alias`` without `as`.
    """

    module: str
    member: str = ""
    alias: str = ""

    @property
    def root(self) -> str:
        """The top-level package or module: `a` for `import a.b`, and for `from . import a`."""
        return (self.module.lstrip(".") or self.member).partition(".")[0]

    @property
    def bound_name(self) -> str:
        return self.alias or self.member or self.root

    @property
    def target(self) -> str:
        """The dotted name of what ``bound_name`` then stands for."""
        if self.member:
            return f"{self.module}.{self.member}"
        return self.module if self.alias else self.root

    def absolute_module(self, package: str) -> str:
        """The module's full name, if the statement is in ``package``. The top level's is ""."""
        name = self.module.lstrip(".")
        dots = len(self.module) - len(name)
        if not dots:
            return name
        parts = package.split(".")
        kept = parts[: max(0, len(parts) - (dots - 1))]
        return ".".join(filter(None, [*kept, name]))


def imports_of(node: ast.AST) -> list[Import]:
    """Return what one statement imports. Any other node imports nothing."""
    if isinstance(node, ast.Import):
        return [Import(each.name, "", each.asname or "") for each in node.names]
    if isinstance(node, ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        return [Import(module, each.name, each.asname or "") for each in node.names]
    return []


def imports_within(trees: Iterable[ast.AST]) -> list[Import]:
    return [found for tree in trees for node in ast.walk(tree) for found in imports_of(node)]


def imported_names(trees: Iterable[ast.AST], package: str = "") -> list[str]:
    """Return the full name of whatever is imported that could be a module."""
    names = []
    for found in imports_within(trees):
        if package or not found.module.startswith("."):
            module = found.absolute_module(package)
            names += [module, f"{module}.{found.member}"] if found.member else [module]
    return list(dict.fromkeys(names))
