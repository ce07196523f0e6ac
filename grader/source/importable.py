"""Tell whether Python, left to itself, would give the graded names what the grader gives them.

Any doubt means "no", which costs only a longer first line in a failure's example.
"""

import ast
import builtins
import sys
import warnings
from collections.abc import Collection

from grader.source.bindings import How, is_scalar
from grader.source.module import Module
from grader.source.program import Source
from grader.source.statements import COMPILE_ERRORS, Statement, imported_roots


def keeps_its_bindings(module: Module, run: Collection[int], looked_up: Collection[str]) -> bool:
    """Whether each name that calls look up is last bound, for good, by a statement that is run."""
    last = {name: module.binders[name][-1] for name in looked_up if module.binders.get(name)}
    return all(
        position in run and module.how(position, name) != How.BORROWED
        for name, position in last.items()
    )


def imports_cleanly(module: Module, run: Collection[int], own_modules: Collection[str]) -> bool:
    """Whether `import` would do no more and no less than the statements that are ``run``."""
    if not all(map(_is_python, {statement.source for statement in module.statements})):
        return False
    importable = {*sys.stdlib_module_names, "numpy", *own_modules} - {"pdb"}
    for position, statement in enumerate(module.statements):
        if statement.is_spare:
            is_alike = position not in run
        else:
            is_alike = (
                (position in run or _is_harmless(statement))
                and imported_roots([statement]) <= importable
                and "display" not in statement.reads
                and not _reads_ahead(module, position)
                and not _has_unknown_annotation(module, position)
            )
        if not is_alike:
            return False
    return True


def _is_python(source: Source) -> bool:
    """Magics, pasted prompts and top-level `await` are for the grader alone."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(source.text, source.label, "exec", dont_inherit=True)
    except COMPILE_ERRORS:
        return False
    return "get_ipython" not in source.text and "IPython magic" not in source.text


def _is_harmless(statement: Statement) -> bool:
    match statement.node:
        case ast.Import() | ast.ImportFrom(module="__future__") | ast.Expr(ast.Constant()):
            return True
        case ast.Assign(value=value) if not statement.scope.stores and is_scalar(value):
            return True
    return statement.parameters is not None and not statement.scope.reads


def _reads_ahead(module: Module, position: int) -> bool:
    names = module.statements[position].scope.reads
    return any(module.binders[name][0] > position for name in names if module.binders.get(name))


def _has_unknown_annotation(module: Module, position: int) -> bool:
    """Python evaluates annotations, and the grader does not."""
    node = module.statements[position].node
    annotations = [
        getattr(each, "annotation", None) or getattr(each, "returns", None)
        for each in (ast.walk(node) if node else ())
    ]
    names = {
        each.id
        for annotation in filter(None, annotations)
        for each in ast.walk(annotation)
        if isinstance(each, ast.Name)
    }
    return not all(name in vars(builtins) or module.last_binder(name, position) for name in names)
