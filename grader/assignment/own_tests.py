"""Make the tests of a source notebook tests of the assignment, beside those that have cases."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.assignment.document import nearest
from grader.assignment.spec import Function, Spec, Test
from grader.errors import UserError
from grader.source.lab.lab import Lab
from grader.source.lab.markers import SOLUTIONS, Cell, Role
from grader.source.lab.own_tests import OwnTests, Piece, mark
from grader.source.lab.read_own_tests import (
    OwnQuestion,
    grading_seed,
    locked_cells,
    part_names,
    read_questions,
)
from grader.source.program import Source

_PROMPT = "The notebook sets this task, and its own tests give the points."


def with_own_tests(spec: Spec, folder: Path) -> Spec:
    """Read the source's tests into the spec. A kit's or an autograder's has them already."""
    own = spec.own_tests
    if own is None or (not spec.source and any(test.own for test in _tests(spec))):
        return spec
    if not spec.source:
        raise UserError("own_tests needs a `source`: the notebook that holds the tests")
    lab = Lab(folder / spec.source)
    questions = read_questions(lab)
    if not questions:
        raise UserError(f"own_tests: {spec.source} has no tests for otter or nbgrader")
    parts = part_names(lab, questions)
    tests: dict[str, list[Test]] = {part: [] for part in parts.values()}
    pieces: list[Piece] = []
    for question in questions:
        tests[parts[question.place]] += _tests_of(question, own)
        pieces += _pieces_of(question, parts[question.place], own)
    _check_names(own, [piece.test for piece in pieces])
    functions = {part: _function(spec, lab, part, tests[part]) for part in tests}
    others = {name: each for name, each in spec.functions.items() if name not in functions}
    seed, variable = grading_seed(lab)
    locked = {place: cell.text(Role.GIVEN) for place, cell in locked_cells(lab).items()}
    own = replace(own, pieces=pieces, locked=locked, seed=seed, seed_variable=variable)
    return replace(spec, functions=functions | others, own_tests=own)


def without_own_tests(spec: Spec) -> Spec:
    """Return the part of an assignment that has cases, and so is locked."""
    functions = {
        name: replace(function, tests=tests)
        for name, function in spec.functions.items()
        if (tests := [test for test in function.tests if not test.own])
    }
    return replace(spec, functions=functions, own_tests=None) if spec.own_tests else spec


def with_tests_marked(
    spec: Spec, lab: Lab, cells: Iterable[tuple[Cell, str]]
) -> list[tuple[Cell, str]]:
    """End the text of each code cell with the marks of the tests that are run there."""
    if spec.own_tests is None:
        return list(cells)
    homes = {question.place: question.cell for question in read_questions(lab)} | locked_cells(lab)
    return [
        (cell, "\n".join([text.rstrip(), *(mark(p) for p in homes if homes[p] is cell)]))
        for cell, text in cells
    ]


def solved_sources(spec: Spec, lab: Lab) -> tuple[Source, ...]:
    """The cells of a student who wrote the instructor's solutions into the starter."""
    cells = [(cell, cell.text(Role.GIVEN, *SOLUTIONS)) for cell in lab.cells if cell.kind == "code"]
    return tuple(Source(cell.label, text) for cell, text in with_tests_marked(spec, lab, cells))


def _tests(spec: Spec) -> Iterator[Test]:
    return (test for function in spec.functions.values() for test in function.tests)


def _titles(question: OwnQuestion) -> list[str]:
    """The name of the test that each case belongs to, as otter would number it."""
    if question.all_or_nothing or len(question.cases) == 1:
        return [question.place] * len(question.cases)
    return [f"{question.place} - {number}" for number in range(1, len(question.cases) + 1)]


def _tests_of(question: OwnQuestion, own: OwnTests) -> list[Test]:
    points = dict.fromkeys(_titles(question), 0.0)
    for title, case in zip(_titles(question), question.cases, strict=True):
        points[title] += case.points or 0
    return [
        Test(name=title, points=worth, own=True, waive=title in own.waive)
        for title, worth in points.items()
    ]


def _pieces_of(question: OwnQuestion, part: str, own: OwnTests) -> Iterator[Piece]:
    for title, case in zip(_titles(question), question.cases, strict=True):
        public = "" if title in own.hidden else case.public
        yield Piece(
            part=part,
            test=title,
            place=question.place,
            form=case.form,
            public=public,
            whole="" if case.whole == public else case.whole,
            message=str(case.message),
        )


def _check_names(own: OwnTests, names: list[str]) -> None:
    for name in [*own.hidden, *own.waive]:
        if name not in names:
            raise UserError(f"own_tests: the notebook has no test {name!r}{nearest(name, names)}")


def _function(spec: Spec, lab: Lab, part: str, tests: list[Test]) -> Function:
    if part in spec.questions:
        raise UserError(f"the notebook has tests for {part}, so it cannot be a question too")
    if declared := spec.functions.get(part):
        return replace(declared, tests=[*tests, *declared.tests])
    return Function(
        signature="()", prompt=_PROMPT, tests=tests, variable=bool(lab.variables([part]))
    )
