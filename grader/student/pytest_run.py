"""One assignment's grading within a pytest session, and the summary that ends it."""

import shlex
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest
from msgspec.structs import replace

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.folder import LOCK_FILE
from grader.assignment.own_tests import solved_sources
from grader.assignment.spec import Test
from grader.atomic import write_atomically
from grader.errors import UserError
from grader.judge.grade import FunctionResult, Grade
from grader.judge.hosting import Host
from grader.judge.judge import Grading, Judge
from grader.reports.text import printable, score_table
from grader.sandbox.host import ConfinementProtocol, Sandbox
from grader.sandbox.in_process import InProcess
from grader.source.program import Program
from grader.student.questions import questions_remark
from grader.student.versions import differences
from grader.submission.answer import asked_by, has_work, read_path

if TYPE_CHECKING:
    from _pytest.terminal import TerminalReporter


# Returns a confinement under which no worker can read these paths. A kit has none.
Confine = Callable[[Sequence[Path]], ConfinementProtocol]


class GradingPlugin:
    """What one assignment's items share. It is registered with pytest, for its hooks."""

    def __init__(self, config: pytest.Config, assignment: Assignment, confine: Confine) -> None:
        self.config, self.assignment = config, assignment
        self.is_kit = assignment.lock.public_only
        self.in_process = InProcess(
            assignment.spec.packages,
            capture=False,
            folder=assignment.folder,
            files=assignment.files,
        )
        self.debugging = bool(config.getoption("in_process") or config.getoption("case"))
        self._check_options()
        self.remarks: list[str] = []
        self.unstarted: set[str] = set()
        self._stack = ExitStack()
        config.add_cleanup(self._stack.close)
        self._results: dict[str, FunctionResult] = {}
        self._shown_load = False
        self._path = self._submission_path()
        self._program = self._read(self._path) if self._path else None
        self._host: Host = self.in_process
        if self._program and not self.debugging:
            self._host = self._sandbox(confine)

    def _sandbox(self, confine: Confine) -> Sandbox:
        """Outside a kit the code is someone else's, and there are secrets to keep from it."""
        assignment = self.assignment
        is_confined = not (self.is_kit or self.config.getoption("unconfined"))
        sandbox = Sandbox(
            confine([assignment.folder, assignment.folder / LOCK_FILE]) if is_confined else None,
            packages=assignment.spec.packages,
            files=assignment.files,
            rules=is_confined or self.is_kit,
        )
        self._stack.enter_context(sandbox).probe()
        return sandbox

    @property
    def folder(self) -> Path:
        """Where scripts of failing cases are saved: beside the solution that they import."""
        path = self._path or self.config.invocation_params.dir
        return path if path.is_dir() else path.parent

    @cached_property
    def grading(self) -> Grading:
        spec, lab = self.assignment.spec, self.assignment.modules.lab
        if self._program is None and spec.own_tests and lab:
            sandbox = Sandbox(packages=spec.packages, files=self.assignment.files)
            judge = Judge(self.assignment, self._stack.enter_context(sandbox))
            solved = Program(solved_sources(spec, lab), is_notebook=True)
            return self._stack.enter_context(judge.begin(solved))
        if self._program is None:
            from grader.judge.judge import reference_grading

            return reference_grading(self.assignment)
        return self._stack.enter_context(
            Judge(self.assignment, self._host).begin(self._program, self._draft_name())
        )

    def _draft_name(self) -> str:
        """The module that was graded, if examples would otherwise import its neighbour."""
        path = self._path
        if path and path.is_file() and path.with_name(self.assignment.spec.file).exists():
            return path.stem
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
        if self._shown_load:
            return ""
        self._shown_load = True
        return self.grading.grade([]).printed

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
            return self._worked_file(folder.parent / file)
        return folder / file if (folder / file).exists() else None

    def _worked_file(self, script: Path) -> Path:
        """A kit has a script and a notebook to begin in, and the student may have chosen either."""
        asked = asked_by(self.assignment)
        notebooks = [
            path for path in sorted(script.parent.glob("*.ipynb")) if has_work(path, asked)
        ]
        if not notebooks:
            return script
        names = " and ".join(path.name for path in notebooks)
        if has_work(script, asked):
            self.remarks.append(
                f"This graded {script.name}. There is work in {names} too: hand in only one."
            )
            return script
        if len(notebooks) > 1:
            raise UserError(
                f"There is no work in {script.name}, but there is in {names}. Name the one to "
                f"grade, as in: pytest {shlex.quote(notebooks[0].name)}"
            )
        self.remarks.append(f"There is no work in {script.name}, so this graded {names}.")
        return notebooks[0]

    def _read(self, path: Path) -> Program:
        if not path.exists():
            raise UserError(f"there is no {path} to grade")
        submission = read_path(path, asked_by(self.assignment))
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
        if self._program:
            lines += differences(self.assignment, self._program, grade)
        if self.is_kit and self.assignment.spec.questions:
            lines.append(questions_remark(self.assignment, self.folder))
        if len(grade.functions) < len(self.assignment.spec.functions):
            lines.append("Only the functions above were run.")
        if report := self.config.getoption("report"):
            lines.append(self._write_report(grade, self.config.invocation_params.dir / report))
        terminalreporter.line(printable("\n".join(lines)))

    def _write_report(self, grade: Grade, path: Path) -> str:
        from grader.reports.html import student_report
        from grader.reports.report import StudentReport

        record = StudentReport(
            self._path.name if self._path else "The reference", grade=grade, score=grade.score
        )
        if self._program:
            record = replace(record, code=[*self._program.main, *self._program.modules.values()])
        try:
            write_atomically(path, student_report(record).encode())
        except OSError as error:
            return f"Could not write {path}: {error.strerror}"
        return f"The report is in {path}"
