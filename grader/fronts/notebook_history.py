"""Which of the cells that a kernel has run still count.

A kernel's history holds every draft. Running them all again would be slow, and would report
faults that the student has since mended.
"""

import ast
import symtable
from collections.abc import Sequence

from grader.sandbox.program import Source


def live_cells(history: Sequence[Source]) -> tuple[Source, ...]:
    """Drop the cells that later ones replaced, unless a cell that is kept used their names."""
    kept: list[Source] = []
    bound_later: set[str] = set()
    needed: set[str] = set()
    for cell in reversed(history):
        try:
            binds, uses = _names(cell.text)
        except (SyntaxError, ValueError):
            # The kernel ran none of it, and has said so.
            continue
        replaced = binds <= bound_later if binds else any(cell.text == c.text for c in kept)
        if not replaced or binds & needed:
            kept.append(cell)
            bound_later |= binds
            needed = (needed - binds) | uses
    return tuple(reversed(kept))


def _names(text: str) -> tuple[set[str], set[str]]:
    """Return the global names that a cell binds, and those that it may take from earlier cells."""
    symbols = symtable.symtable(text, "cell", "exec").get_symbols()
    binds = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    uses: set[str] = set()
    defined: set[str] = set()
    for statement in ast.parse(text).body:
        uses |= {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)} - defined
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            defined.add(statement.name)
    return binds, uses
