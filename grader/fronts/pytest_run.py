"""One assignment's grading within a pytest session, and the summary that ends it."""

from collections.abc import Generator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest
from msgspec.structs import replace

from grader.assignment.case import Case
from grader.assignment.loading import Assignment
from grader.assignment.schema import Test
from grader.errors import UserError
from grader.intake.submission import read_path
from grader.judge.grade import FunctionResult, Grade
from grader.judge.judge import Grading, Host, Judge
from grader.reports.files import write_atomically
from grader.reports.text import printable, score_table
from grader.sandbox.in_process import InProcess
from grader.sandbox.program import Program
from grader.sandbox.sandbox import Sandbox

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter


class Run:
    """Registered as a plugin, for its hooks."""

    def __init__(self, config: pytest.Config, assignment: Assignment) -> None:
        self.config, self.assignment = config, assignment
        self.in_process = InProcess(assignment.spec.packages, capture=False)
        self.debugging = bool(config.getoption("in_process") or config.getoption("case"))
        self._check_options()
        self.remarks: list[str] = []
        self.unstarted: set[str] = set()
        self._stack = ExitStack()
        self._results: dict[str, FunctionResult] = {}
        self._shown_load = False
        self._path = self._submission_path()
        self._program = self._read(self._path) if self._path else None
        config.add_cleanup(self._stack.close)

    @property
    def folder(self) -> Path:
        """Where scripts of failing cases are saved: beside the solution that they import."""
        path = self._path or self.config.invocation_params.dir
        return path if path.is_dir() else path.parent

    @cached_property
    def grading(self) -> Grading:
        if self._program is None:
            from grader.judge.callables import reference_grading

            return reference_grading(self.assignment)
        host: Host = self.in_process
        if not self.debugging:
            sandbox = Sandbox(confined=False, packages=self.assignment.spec.packages)
            host = self._stack.enter_context(sandbox)
        return self._stack.enter_context(
            Judge(self.assignment, host).begin(self._program, self._draft_name())
        )

    def _draft_name(self) -> str:
        """The module that was graded, if examples would otherwise import its neighbour."""
        path = self._path
        if path and path.is_file() and path.with_name(self.assignment.spec.file).exists():
            return path.stem if path.stem.isidentifier() else ""
        return ""

    def result(self, name: str) -> FunctionResult:
        if name not in self._results:
            self._results[name] = self.grading.function(name)
        return self._results[name]

    def chosen_cases(self, name: str, test: Test) -> list[Case]:
        """The cases to debug: the one that --case names, or else all."""
        cases = [
            c for hidden in (False, True) for c in self.assignment.cases(name, test, hidden=hidden)
        ]
        return [case for case in cases if self.config.getoption("case") in (None, case.id)]

    def printed_at_load(self) -> str:
        """What the top level printed, for the first test that asks."""
        printed, self._shown_load = self.grading.grade([]).printed * (not self._shown_load), True
        return printed

    def _check_options(self) -> None:
        report = self.config.getoption("report")
        if report and Path(report).suffix.lower() not in (".html", ".htm"):
            # `pytest --report solution.py` would write over the solution.
            raise UserError("--report names the page to write, as in --report report.html")
        if self.debugging and (report or self.config.getoption("explore")):
            raise UserError("--case and --in-process do not go with --report or --explore")

    def _submission_path(self) -> Path | None:
        """None means the reference, which is graded in an author's folder that has no solution."""
        if given := self.config.getoption("submission"):
            return self.config.invocation_params.dir / str(given)
        folder, file = self.assignment.folder, self.assignment.spec.file
        if self.assignment.lock.sealed_revision:
            return folder.parent / file
        return folder / file if (folder / file).exists() else None

    def _read(self, path: Path) -> Program:
        if not path.exists():
            raise UserError(f"there is no {path} to grade")
        spec = self.assignment.spec
        submission = read_path(path, file=spec.file, functions=list(spec.functions))
        if submission.program is None:
            raise UserError(f"{path} cannot be graded: {submission.reason}")
        return submission.program

    def _grade(self) -> Grade:
        names = [name for name in self.assignment.spec.functions if name in self._results]
        return self.grading.grade(names)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if (case := self.config.getoption("case")) and not items:
            message = f"there is no case {case} here. A hidden case, or one that --explore found, "
            raise pytest.UsageError(printable(f"{message}can be run only from its example"))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: "TerminalReporter"
    ) -> Generator[None, None, None]:
        # An untouched function gets its line in the table, and no section for each of its tests.
        failed = terminalreporter.stats.get("failed", [])
        every = list(failed)
        failed[:] = [report for report in every if report.nodeid not in self.unstarted]
        yield
        failed[:] = every
        if self._results:
            self._summarise(terminalreporter)

    def _summarise(self, terminalreporter: "TerminalReporter") -> None:
        grade = self._grade()
        terminalreporter.section("score" if self._path else "score of the reference")
        lines = [score_table(grade), *self.remarks]
        if len(grade.functions) < len(self.assignment.spec.functions):
            lines.append("Only the functions above were run.")
        if report := self.config.getoption("report"):
            lines.append(self._write_report(grade, self.config.invocation_params.dir / report))
        terminalreporter.line(printable("\n".join(lines)))

    def _write_report(self, grade: Grade, path: Path) -> str:
        from grader.reports.html.student import student_report
        from grader.reports.record import Record

        record = Record(
            self._path.name if self._path else "The reference", grade=grade, score=grade.score
        )
        if self._program:
            record = replace(record, code=[*self._program.main, *self._program.modules.values()])
        try:
            write_atomically(path, student_report(record).encode())
        except OSError as error:
            return f"Could not write {path}: {error.strerror}"
        return f"The report is in {path}"
