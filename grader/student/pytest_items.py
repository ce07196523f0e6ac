"""An assignment.yaml as pytest sees it: an item for each test."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any, NoReturn

import pytest

from grader.assignment.assignment import load_assignment
from grader.assignment.spec import Test
from grader.errors import GraderFault, UserError
from grader.judge.grade import Failure
from grader.reports.text import failure_text, printable, save_script
from grader.student.pytest_run import Confine, GradingPlugin


class TestFailed(Exception):
    """Carries the whole message, which is shown without a traceback."""


class _UsageErrorPlugin:
    """Stops the session in one line. Raised while collecting, it would get a traceback."""

    def __init__(self, error: UserError) -> None:
        self._message = printable(str(error))

    def pytest_collection_modifyitems(self) -> None:
        raise pytest.UsageError(self._message)


class AssignmentFile(pytest.File):
    def __init__(self, *, confine: Confine, **options: Any) -> None:
        super().__init__(**options)
        self._confine = confine

    def collect(self) -> Iterator[pytest.Item]:
        try:
            run = GradingPlugin(self.config, load_assignment(self.path.parent), self._confine)
        except UserError as error:
            self.config.pluginmanager.register(_UsageErrorPlugin(error))
            return
        self.config.pluginmanager.register(run)
        for function, spec in run.assignment.spec.functions.items():
            for test in spec.tests:
                if not self.config.getoption("case") or run.chosen_cases(function, test):
                    yield GradedTest.from_parent(
                        self,
                        name=f"{function}[{test.name}]",
                        run=run,
                        function=function,
                        test=test,
                    )


class GradedTest(pytest.Item):
    def __init__(self, *, run: GradingPlugin, function: str, test: Test, **options: Any) -> None:
        # Spelled out, since pytest otherwise reads the brackets differently for --lf.
        super().__init__(nodeid=f"{options['parent'].nodeid}::{options['name']}", **options)
        self._run, self._function, self._test = run, function, test
        self.user_properties.append(("max_score", test.points))

    def runtest(self) -> None:
        run = self._run
        if run.debugging:
            self._debug()
            return
        function = run.result(self._function)
        result = next(test for test in function.tests if test.name == self._test.name)
        if function.fault:
            # The traceback may quote a hidden case, and the assignment's Python.
            staff_only = "" if run.is_kit else f"\n{function.fault_traceback}"
            raise GraderFault(printable(function.fault + staff_only))
        self.user_properties.append(("score", result.score))
        if not function.started:
            run.unstarted.add(self.nodeid)
        if printed := run.printed_at_load() + result.printed:
            _print_in_any_console(printed)
        if result.failure and result.failure.problem == "withheld":
            pytest.skip(result.failure.headline)
        if result.failure and not result.waived:
            self._fail(result.failure)
        if self.config.getoption("explore") and not (result.waived or self._test.own):
            self._explore()

    def _explore(self) -> None:
        # Only this needs Hypothesis, which is slow to import.
        from grader.student.explore import explore

        run, seconds = self._run, self.config.getoption("explore_seconds")
        failure, remark = explore(run.assignment, run.grading, self._function, self._test, seconds)
        run.remarks.append(f"{self.name}: {remark}")
        if failure:
            self._fail(failure)

    def _debug(self) -> None:
        """Run this test alone, so that a debugger stops in its cases and in no others."""
        run = self._run
        cases = run.chosen_cases(self._function, self._test)
        failure = run.grading.first_failure(self._function, self._test, cases)
        if failure:
            self._fail(failure, run.in_process.last_frames)

    def _fail(self, failure: Failure, frames: TracebackType | None = None) -> NoReturn:
        """--pdb stops in the last of the ``frames``."""
        with suppress(OSError):
            save_script(failure, self._run.folder)
        raise TestFailed(failure_text(self._function, failure)).with_traceback(frames)

    def repr_failure(
        self, excinfo: pytest.ExceptionInfo[BaseException], style: object = None
    ) -> Any:
        if isinstance(excinfo.value, TestFailed | UserError):
            return str(excinfo.value)
        if isinstance(excinfo.value, GraderFault):
            return f"The grader failed, and this is not your fault: {excinfo.value}"
        return super().repr_failure(excinfo, "short")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _print_in_any_console(text: str) -> None:
    """A console that is not UTF-8 must not turn a student's print into an error."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(printable(text).encode(encoding, "backslashreplace").decode(encoding), end="")
