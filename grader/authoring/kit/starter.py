"""The script and the notebook in which a student begins.

With a ``source`` they are that file without its solutions. Otherwise they follow from the YAML.
"""

import ast
import inspect
import json
import re
import textwrap
import typing
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.assignment.assignment import Assignment
from grader.assignment.own_tests import with_tests_marked
from grader.assignment.spec import Spec
from grader.authoring.kit.handout import (
    TEMPLATES,
    array_types,
    function_section,
    is_class,
    own_rules,
    question_text,
    quoted_pictures,
    shared_rules,
    task_text,
    with_self,
)
from grader.authoring.kit.plain_text import plain_text
from grader.gate.secrets import marked_files
from grader.source.lab.lab import Lab
from grader.source.lab.markers import Cell
from grader.source.lab.own_tests import mark
from grader.source.lab.placeholders import shown_pictures, starter_cells, stripped_prose
from grader.source.lines import python_text
from grader.source.needs import needed
from grader.source.notebook import Pictures
from grader.source.program import Source
from grader.source.statements import Statement, statements_of
from grader.submission.writing import PLACEHOLDER, heading

SETUP_TAG = "grader-setup"
HOW_TO = (
    "Run the set-up cell, then fill in each function, run its cell, and run the `check` below it. "
    "On Colab, first upload `colab.zip` from the kit in the Files pane. "
    "Save the notebook before you hand it in. The kit's handout.html has the rules for every task, "
    "and any corrections."
)
_ANSWER = f"*{PLACEHOLDER}*"
# An answer runs to the next heading, so one must follow it.
_AFTER_AN_ANSWER = "## The next part"


@dataclass(frozen=True)
class _StarterCell:
    kind: str
    text: str
    metadata: dict[str, object] = field(default_factory=dict)
    pictures: Pictures = field(default_factory=dict)

    def as_json(self, number: int) -> dict[str, object]:
        cell: dict[str, object] = {
            "id": f"cell-{number}",
            "cell_type": self.kind,
            "source": self.text.strip("\n").rstrip().splitlines(keepends=True),
            "metadata": self.metadata,
        }
        if self.kind == "code":
            cell |= {"execution_count": None, "outputs": []}
        if self.pictures:
            cell["attachments"] = self.pictures
        return cell


def starter_script(assignment: Assignment) -> str:
    """Return a module in which nothing that is graded has been started."""
    spec, lab = assignment.spec, assignment.modules.lab
    opening = _docstring(f"{spec.title}\n\nRead README.md, fill in the functions, and run pytest.")
    if lab is None:
        stubs = [_stub(assignment, name, with_task=True) for name in spec.functions]
        text = f"{opening}\n\n" + "\n\n\n".join([_imports(spec), *stubs])
    elif not lab.is_notebook:
        ((_, text),) = starter_cells(lab, spec.functions)
    elif spec.own_tests:
        text = "\n\n\n".join([opening, *_every_cell(lab, spec)])
    else:
        text = f"{opening}\n\n{_without_experiments(lab, spec)}"
    questions = [
        _comment(f"{plain_text(question_text(name, question))}\n\n{PLACEHOLDER}")
        for name, question in spec.questions.items()
        if not _asks(text, name)
    ]
    return re.sub(r"(?m)^# $", "#", "\n\n\n".join([text, *questions])) + "\n"


def starter_notebook(assignment: Assignment) -> str:
    """Return a notebook with one set-up cell, and a check after each graded name."""
    spec, lab = assignment.spec, assignment.modules.lab
    setup = _code((TEMPLATES / "setup_cell.txt").read_text("utf-8"), tags=[SETUP_TAG])
    if lab and lab.is_notebook:
        cells = [_markdown(HOW_TO), setup, *_lab_cells(lab, spec)]
    else:
        cells = [_markdown(f"# {spec.title}\n\n{HOW_TO}\n\n{spec.introduction}")]
        cells += [_markdown(shared_rules(assignment)), setup]
        cells += _script_cells(assignment, lab) if lab else _stub_cells(assignment)
    prose = "\n".join(cell.text for cell in cells if cell.kind == "markdown")
    for name, question in spec.questions.items():
        if not _asks(prose, name):
            cells += [_markdown(question_text(name, question)), _markdown(_ANSWER)]
    cells += [_markdown("## Everything"), _code(_check(lab))]
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "cells": [cell.as_json(number) for number, cell in enumerate(cells, 1)],
    }
    return json.dumps(notebook, indent=1) + "\n"


def starter_modules(assignment: Assignment) -> dict[str, str]:
    """Return the modules that students write beside their file, stripped, by their places."""
    return {
        module.path.relative_to(assignment.folder).as_posix(): f"{text}\n"
        for module in marked_files(assignment)[1:]
        for _, text in starter_cells(module, module.solved_names)
    }


def _asks(text: str, question: str) -> bool:
    return bool(re.search(rf"(?m){re.escape(heading(question).lstrip('# '))}\s*$", text))


def _check(lab: Lab | None, name: str = "") -> str:
    """Return the call of ``check``: by its full name, if the lab has a ``check`` of its own."""
    call = f'check("{name}")' if name else "check()"
    if lab and any("check" in passage.statement.binds for passage in lab.passages):
        return f"import grader.student.notebook\n\ngrader.student.notebook.{call}"
    return call


def _stub_cells(assignment: Assignment) -> Iterator[_StarterCell]:
    yield _code(_imports(assignment.spec))
    for name in assignment.spec.functions:
        yield _markdown(function_section(assignment, name).text)
        yield _code(_stub(assignment, name, with_task=False))
        yield _code(_check(None, name))


def _imports(spec: Spec) -> str:
    """Import and define what the signatures' annotations and defaults name."""
    trees = [ast.parse(f"def f{each.signature.strip()}: pass") for each in spec.functions.values()]
    names = {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}
    lines = [f"import {module}" for module in ("math", "typing") if module in names]
    if from_typing := sorted(names.intersection(typing.__all__)):
        lines.append(f"from typing import {', '.join(from_typing)}")
    lines += ["", "import numpy as np"]
    for name, line in [
        ("numpy", "import numpy"),
        ("npt", "import numpy.typing as npt"),
        ("ndarray", "from numpy import ndarray"),
        ("ArrayLike", "from numpy.typing import ArrayLike"),
        ("NDArray", "from numpy.typing import NDArray"),
    ]:
        if name in names:
            lines.append(line)
    aliases = [f"{name} = np.ndarray  # {meaning}" for name, meaning in array_types(spec).items()]
    return "\n".join([*lines, "", *aliases]).strip()


def _stub(assignment: Assignment, name: str, *, with_task: bool) -> str:
    """In a notebook the task stands in the cell above, with its formulas drawn."""
    function = assignment.spec.functions[name]
    task = task_text(assignment.spec, function) if with_task else ""
    if function.variable:
        return f"{_comment(plain_text(task))}\n{name} = ...".lstrip()
    docstring = _docstring(task) if task else ""
    if not is_class(assignment, name):
        return _unwritten(f"{name}{function.signature.strip()}", docstring)
    methods = [f"__init__{with_self(function.signature)}", *_methods(assignment, name)]
    body = "\n\n".join([docstring, *map(_unwritten, methods)]).lstrip()
    return f"class {name}:\n{textwrap.indent(body, '    ')}"


def _methods(assignment: Assignment, name: str) -> Iterator[str]:
    """Yield those of the reference's methods that the prompt or a call names: not its helpers."""
    function, modules = assignment.spec.functions[name], assignment.modules
    calls = [inspect.getsource(modules.function(test.call)) for test in function.tests if test.call]
    words = {"__call__", *re.findall(r"\w+", " ".join([function.prompt, *calls]))} - {"__init__"}
    for method, value in vars(modules.value(function.reference)).items():
        if method in words and inspect.isfunction(value):
            parameters = inspect.signature(value).parameters.values()
            plain = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
            yield f"{method}{inspect.Signature(plain)}"


def _unwritten(header: str, docstring: str = "") -> str:
    body = f"{docstring}\nraise NotImplementedError".lstrip()
    return f"def {header}:\n{textwrap.indent(body, '    ')}"


def _comment(text: str) -> str:
    return textwrap.indent(text, "# ", lambda _: True)


def _docstring(text: str) -> str:
    """Quote any text, keeping whatever backslashes it still has as they are written."""
    text = plain_text(text.replace('"""', "'''"))
    closes_on_its_own_line = "\n" in text or text.endswith(('"', "\\"))
    prefix = "r" if "\\" in text else ""
    return f'{prefix}"""{text}' + ("\n" if closes_on_its_own_line else "") + '"""'


def _every_cell(lab: Lab, spec: Spec) -> Iterator[str]:
    """A notebook's own tests may need any of its cells, and each runs at its place among them."""
    assert spec.own_tests is not None
    tests = {mark(piece.place) for piece in spec.own_tests.pieces if piece.form == "cell"}
    for _, text in marked_cells(lab, spec):
        # Grading puts the staff's own copy of such a cell in its place.
        only_marks = "\n".join(line for line in text.split("\n") if line in tests)
        if code := python_text(only_marks or text).strip("\n"):
            yield f"# %%\n{code}"


def marked_cells(lab: Lab, spec: Spec) -> list[tuple[Cell, str]]:
    """Return the starter's code cells, with a mark where each of the notebook's tests runs."""
    return with_tests_marked(spec, lab, starter_cells(lab, spec.functions))


def _without_experiments(lab: Lab, spec: Spec) -> str:
    """Return what the graded names need, so that importing the script plots and trains nothing."""
    script, was_block = "", False
    for statement in _needed_statements(lab, spec):
        is_block = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
        script += "\n\n\n" if is_block or was_block else "\n"
        for name in sorted(spec.functions.keys() & statement.binds):
            if rules := own_rules(spec, spec.functions[name]):
                script += f"{_comment(plain_text(rules))}\n"
        script += textwrap.dedent(statement.text)
        was_block = is_block
    return script.lstrip("\n")


def _needed_statements(lab: Lab, spec: Spec) -> list[Statement]:
    """Return the starter's statements that either the placeholders or the solutions need."""
    cells = starter_cells(lab, spec.functions)
    statements = statements_of([Source(cell.label, text) for cell, text in cells])
    # The solutions use imports and helpers that the placeholders do not.
    used = [passage.statement for name in spec.functions for passage in lab.needed(name)]
    solved = {name for statement in used for name in statement.binds} & lab.solved_names
    asked = sorted({*spec.functions, *solved})
    chosen = [*used, *needed(statements, asked, lab.variables(asked))]
    # `needed` includes experiments that might change a value. Drop those whose names nobody reads.
    read = {*asked}.union(*(statement.reads for statement in chosen))
    texts = {
        (statement.source.label, statement.text)
        for statement in chosen
        if not statement.binds or read.intersection(statement.binds)
    }
    kept = [each for each in statements if (each.source.label, each.text) in texts]
    return [each for each in kept if not any(_contains(other, each, kept) for other in kept)]


def _contains(outer: Statement, inner: Statement, order: list[Statement]) -> bool:
    """Whether one statement's text has the other's. Of several on one line, the first counts."""
    spans = [(each.first_line, each.last_line) for each in (outer, inner)]
    if outer.source is not inner.source:
        return False
    if spans[0] == spans[1]:
        return order.index(outer) < order.index(inner)
    return outer.first_line <= inner.first_line and inner.last_line <= outer.last_line


def _script_cells(assignment: Assignment, lab: Lab) -> Iterator[_StarterCell]:
    """Cut a script into cells around each graded name, which gets its part of the handout."""
    ((cell, text),) = starter_cells(lab, assignment.spec.functions)
    lines, start = text.split("\n"), 0
    # What stands under `if __name__ == "__main__"` cannot be a cell of its own.
    statements = [each for each in statements_of([Source(cell.label, text)]) if not each.is_spare]
    last = {name: each for each in statements for name in each.binds}
    for before, statement in zip([None, *statements], statements, strict=False):
        names = [name for name in assignment.spec.functions if last.get(name) is statement]
        if not names:
            continue
        opening = max(start, before.last_line if before else 0)
        if given := "\n".join(lines[start:opening]).strip():
            yield _code(given)
        yield from (_markdown(function_section(assignment, name).text) for name in names)
        yield _code("\n".join(lines[opening : statement.last_line]))
        yield from (_code(_check(lab, name)) for name in names)
        start = statement.last_line
    if rest := "\n".join(lines[start:]).strip():
        yield _code(rest)


def _lab_cells(lab: Lab, spec: Spec) -> Iterator[_StarterCell]:
    """Yield the notebook's cells, with a check after each task and a heading for each question.

    Written answers are found by their headings, which otter's and nbgrader's questions lack.
    """
    shown, homes = _shown_cells(lab, spec), _last_cells(lab, spec)
    prose = "\n".join(text for cell, text in shown if cell.kind == "markdown")
    unheaded = {name for name in spec.questions if not _asks(prose, name)}
    open_question = ""
    for (cell, text), following in zip(shown, [*shown[1:], None], strict=True):
        question = cell.part.name if cell.part else ""
        if open_question and open_question != question:
            open_question = ""
            if not (cell.kind == "markdown" and re.match(r"\s*##? ", text)):
                yield _markdown(_AFTER_AN_ANSWER)
        if question not in unheaded and _is_prompt(text, following, spec, unheaded):
            continue
        if question in unheaded:
            unheaded.remove(question)
            open_question = question
            asking = question_text(question, spec.questions[question])
            yield _StarterCell("markdown", asking, pictures=quoted_pictures(lab, asking))
            if text.strip() == spec.questions[question].prompt.strip():
                continue
        if cell.kind == "code":
            yield _given_code(cell, text, spec)
        else:
            yield _StarterCell(cell.kind, text, pictures=shown_pictures(cell))
        for name, home in homes.items():
            if home is cell:
                yield from _rules_and_check(lab, spec, name)


def _shown_cells(lab: Lab, spec: Spec) -> list[tuple[Cell, str]]:
    """Return each cell that is not empty without its solutions, with what is left of it."""
    code = {cell.label: text for cell, text in marked_cells(lab, spec)}
    shown = [
        (cell, code[cell.label] if cell.kind == "code" else stripped_prose(cell, _ANSWER))
        for cell in lab.cells
    ]
    return [(cell, text) for cell, text in shown if text.strip()]


def _rules_and_check(lab: Lab, spec: Spec, name: str) -> Iterator[_StarterCell]:
    if rules := own_rules(spec, spec.functions[name]):
        yield _markdown(rules)
    yield _code(_check(lab, name))


def _last_cells(lab: Lab, spec: Spec) -> dict[str, Cell]:
    """The cell after which each name can be checked: its definition's, or its last test's."""
    homes = {name: passage.cell for name in spec.functions if (passage := lab.definition(name))}
    pieces = spec.own_tests.pieces if spec.own_tests else []
    parts = {mark(piece.place): piece.part for piece in pieces}
    for cell, text in marked_cells(lab, spec):
        homes |= {parts[line]: cell for line in text.split("\n") if line in parts}
    return homes


def _given_code(cell: Cell, text: str, spec: Spec) -> _StarterCell:
    """Grading restores nbgrader's tests and read-only cells, so no work should go into them."""
    flags = cell.metadata.get("nbgrader") or {}
    is_restored = (flags.get("grade") or flags.get("locked")) and not flags.get("solution")
    return _code(text, editable=False) if spec.own_tests and is_restored else _code(text)


def _is_prompt(
    text: str, following: tuple[Cell, str] | None, spec: Spec, unheaded: set[str]
) -> bool:
    """Whether the heading of the next cell's question will repeat this text."""
    part = following[0].part if following else None
    if part is None or part.name not in unheaded:
        return False
    return text.strip() == spec.questions[part.name].prompt.strip()


def _markdown(text: str) -> _StarterCell:
    return _StarterCell("markdown", text)


def _code(text: str, **metadata: object) -> _StarterCell:
    return _StarterCell("code", text, metadata)
