"""Grade a submission by its notebook's own tests, each at its place among the student's cells.

The public tests run in one worker, and all that students may see at once comes from it. If
anything is secret, a fresh worker then runs every test, with the grading seed and files.
"""

import base64
import re
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from grader.assignment.assignment import Assignment, staff_files
from grader.assignment.spec import Test
from grader.errors import UserError
from grader.judge.grade import Failure, FunctionResult, TestResult
from grader.judge.hosting import Host
from grader.judge.own_test_verdicts import request_for, verdict
from grader.sandbox import limits
from grader.sandbox.outcome import Outcome, Raised, Returned, Stopped
from grader.sandbox.seeding import UNCHANGED
from grader.sandbox.worker.own_tests import KERNEL
from grader.source.lab.own_tests import OwnTests, marks_in
from grader.source.lines import source_lines
from grader.source.program import Program, Source

# How editors and Jupyter's export begin a cell in a script.
_CELL_START = re.compile(r"# ?%%|# In\[")
# The kit's set-up cell installs packages.
_SET_UP = re.compile(r"(?m)^from grader\.student\.notebook import check")
# Each stop costs a whole limit and a new run, so after a few the limit falls to a tenth.
_PATIENT_STOPS = 3
_MOST_NOTES = 5

# A kit has the points of a hidden test, and none of its code.
WITHHELD = Failure("this test is hidden, and runs when your work is graded", problem="withheld")


@dataclass(frozen=True)
class _StudentStatement:
    position: int
    cell: Source
    line: int

    def __str__(self) -> str:
        return f"{self.cell.label}, line {self.line}"


# A step is a statement, the tests of a place, or None where a cell begins.
_Step = _StudentStatement | str | None


class _WorkerEnded(Exception):
    """The run has to begin again, without the step that ended it."""


class OwnTesting:
    """One submission's results on the own tests. Nothing is run until one is asked for."""

    def __init__(self, assignment: Assignment, program: Program, host: Host) -> None:
        self._assignment, self._program, self._host = assignment, program, host
        self._own = assignment.spec.own_tests or OwnTests()

    def result(self, name: str) -> FunctionResult:
        """Return the result of a name's own tests."""
        tests = self._assignment.spec.functions[name].tests
        return FunctionResult(name, [self._test(test) for test in tests if test.own])

    def added_to(self, generated: FunctionResult) -> FunctionResult:
        """Return a name's whole result, given that of its tests with cases."""
        own = self.result(generated.name).tests
        if not own:
            return generated
        return replace(
            generated,
            tests=[*own, *generated.tests],
            started=generated.started or not all(test.public for test in own),
            # These stand for a whole function, whose points the notebook's tests decide.
            credit=None,
            likely_credit=None,
            behaviour="",
        )

    def _test(self, test: Test) -> TestResult:
        public = self._public.failures.get(test.name)
        hidden = None if public else self._graded.failures.get(test.name)
        if not any(piece.test == test.name for piece in self._own.pieces):
            hidden = WITHHELD
        return TestResult(test.name, test.points, public, hidden, waived=test.waive)

    @property
    def notes(self) -> list[str]:
        """The statements that failed, which students may see."""
        return self._public.errors[:_MOST_NOTES] if self._own.pieces else []

    @cached_property
    def _public(self) -> "_OwnTestRun":
        run = _OwnTestRun(self._assignment, self._own.for_students(), self._program, {})
        return run.finished(self._host)

    @cached_property
    def _graded(self) -> "_OwnTestRun":
        if not self._own.has_secrets:
            return self._public
        run = _OwnTestRun(self._assignment, self._own, self._program, dict(self._public.stopped))
        return run.finished(self._host)


class _OwnTestRun:
    """One pass through a submission. ``stopped`` has the steps that ended a worker, and how."""

    def __init__(
        self, assignment: Assignment, own: OwnTests, program: Program, stopped: dict[str, Stopped]
    ) -> None:
        self.stopped = stopped
        self.failures: dict[str, Failure] = {}
        self.errors: list[str] = []
        self._own, self._program = own, program
        self._module = assignment.spec.file.removesuffix(".py")
        self._files = staff_files(assignment.folder, own.files)
        if sum(path.stat().st_size for path in self._files.values()) >= limits.SCRATCH_BYTES:
            most = limits.SCRATCH_BYTES // limits.MEGABYTE
            raise UserError(
                f"own_tests: the files for grading alone must be under {most} MB in all"
            )
        self._points = {
            test.name: test.points
            for function in assignment.spec.functions.values()
            for test in function.tests
            if test.own
        }
        self._cells = _restored(program, own)

    def finished(self, host: Host) -> "_OwnTestRun":
        modules = {
            name.removesuffix(".py").replace("/", "."): Source(name, path.read_text("utf-8-sig"))
            for name, path in self._files.items()
            if name.endswith(".py")
        }
        empty = Program((Source("", ""),), self._program.modules | modules, whole=True)
        while True:
            self.failures, self.errors = {}, []
            try:
                with (
                    host.open(empty, self._module, [KERNEL]) as session,
                    session.worker(KERNEL, ()) as self._worker,
                ):
                    self._run()
            except _WorkerEnded:
                continue
            return self

    def _call(self, step: str, *arguments: object) -> Outcome:
        if step in self.stopped:
            return self.stopped[step]
        if len(self.stopped) >= limits.WASTED_LOADS:
            return Stopped("limit", "was not run, because so much before it had to be stopped")
        seconds = self._own.seconds / (1 if len(self.stopped) < _PATIENT_STOPS else 10)
        outcome = self._worker.call(arguments, seed=UNCHANGED, seconds=seconds)
        if isinstance(outcome, Stopped):
            self.stopped[step] = outcome
            raise _WorkerEnded
        return outcome

    def _run(self) -> None:
        for name, path in self._files.items():
            content = base64.b64encode(path.read_bytes()).decode()
            self._call(f"writing {name}", "write", name, content)
        unwritten_cell, told = None, 0
        for step in self._steps():
            if not isinstance(step, _StudentStatement) and self._own.seed is not None:
                self._call("seeding", "seed", self._own.seed, self._own.seed_variable)
            if isinstance(step, str):
                self._test(step, self.errors[told:])
                told = len(self.errors)
            elif step and step.cell is not unwritten_cell:
                outcome = self._call(f"{step} #{step.position}", "statement", step.position)
                if not isinstance(outcome, Returned):
                    self.errors.append(f"{step} {_how_it_failed(outcome)}")
                if self._program.is_notebook and _is_placeholder(outcome):
                    unwritten_cell = step.cell

    def _steps(self) -> list[_Step]:
        """Each place's tests run at its last mark. Those without one run at the end."""
        steps: list[_Step] = []
        count = 0
        for cell in self._cells:
            read = self._call(f"reading {cell.label}", "read", cell.label, cell.text)
            statements = [
                _StudentStatement(position, cell, line)
                for position, line in enumerate(_line_numbers(read), count)
            ]
            steps += _steps_of(cell, statements)
            count += len(statements)
        last = {step: position for position, step in enumerate(steps) if isinstance(step, str)}
        steps = [
            step for n, step in enumerate(steps) if not isinstance(step, str) or last[step] == n
        ]
        places = dict.fromkeys(piece.place for piece in self._own.pieces)
        return [*steps, *(place for place in places if place not in last)]

    def _test(self, place: str, errors: list[str]) -> None:
        """``errors`` are those of the statements since the tests before."""
        for piece in (piece for piece in self._own.pieces if piece.place == place):
            code = piece.whole or piece.public
            outcome = self._call(f"{piece.test}: {code}", *request_for(piece.form, code))
            if failure := verdict(piece, code, outcome, self._points[piece.test]):
                details = [*failure.details, *(("Before it", error) for error in errors[:1])]
                self.failures.setdefault(piece.test, replace(failure, details=details))


def _steps_of(cell: Source, statements: list[_StudentStatement]) -> list[_Step]:
    """Return a cell's beginnings, statements and marks, in the order of their lines."""
    lines = source_lines(cell.text)
    starts = [0, *(n for n, line in enumerate(lines, 1) if _CELL_START.match(line))]
    numbered: list[tuple[int, _Step]] = [(number, None) for number in starts]
    numbered += [(statement.line, statement) for statement in statements]
    numbered += marks_in(lines)
    return [step for _, step in sorted(numbered, key=lambda pair: pair[0])]


def _restored(program: Program, own: OwnTests) -> list[Source]:
    """Return the cells to run, without the student's copy of nbgrader's tests and locked cells."""
    theirs = {piece.place: "" for piece in own.pieces if piece.form == "cell"} | own.locked
    cells = []
    for cell in program.main:
        if program.is_notebook:
            if _SET_UP.search(cell.text):
                continue
            lines = source_lines(cell.text)
            for number, place in marks_in(lines):
                if place in theirs:
                    cell = Source(cell.label, f"{theirs[place]}\n{lines[number - 1]}")
        cells.append(cell)
    return cells


def _line_numbers(outcome: Outcome) -> list[int]:
    value = outcome.value if isinstance(outcome, Returned) else None
    return [each for each in value if isinstance(each, int)] if isinstance(value, list) else []


def _is_placeholder(outcome: Outcome) -> bool:
    """A failed statement costs only itself, but for the one that says a cell is not written."""
    if not isinstance(outcome, Raised):
        return False
    return outcome.type_name == "NotImplementedError" and len(outcome.frames) == 1


def _how_it_failed(outcome: Raised | Stopped) -> str:
    if isinstance(outcome, Stopped):
        return outcome.reason
    return f"raised {outcome.type_name}" + (f": {outcome.message}" if outcome.message else "")
