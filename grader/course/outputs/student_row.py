"""What the class's sheets and report need of one student: points, and what their grade shows."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from grader.judge.grade import Failure, FunctionResult
from grader.judge.score import Flag, Ruling
from grader.reports.report import StudentReport
from grader.source.outline import fingerprint
from grader.source.program import Program

GRADER_ERROR, UNMARKED = "grader-error", "unmarked"

# Hidden cases run in a random order. A slip fails few of them, and a lookup fails almost at once.
_FIRST_CASES = 2
_NOT_RUN = ("skipped", "unloaded", "withheld")
# What a failure counts as where no hint names its mistake.
_PROBLEMS = {
    "timeout": "ran out of time",
    "stopped": "crashed or ran out of memory",
    "raised": "raised an exception",
    "budget": "made too many calls",
    "shape": "returned the wrong shape",
    "type": "returned the wrong type",
}


class Mistake(NamedTuple):
    function: str
    name: str
    # What the student was told. It is empty where that depends on their code.
    hint: str


class FailedTest(NamedTuple):
    function: str
    test: str
    # Two failures went the same way if they agree in both of these.
    summary: str
    particulars: str


class StudentFindings(Struct, frozen=True):
    # Each once.
    mistakes: list[Mistake] = []
    # (function, package), where points were lost to the rule on packages.
    refused_packages: list[tuple[str, str]] = []
    # The student's own modules that their code imports, and that were not handed in.
    missing_modules: list[str] = []
    # (function, what the student called it), where that is why it was not graded.
    near_names: list[tuple[str, str]] = []
    failed_tests: list[FailedTest] = []
    # The functions that pass every public case, and fail one of the first hidden ones.
    only_public: list[str] = []
    # Equal for code that differs only in names, comments and layout. A starter has none.
    fingerprint: str = ""


class GroupedAnswer(Struct, frozen=True):
    """An answer to one function that is in a group."""

    behaviour: str
    # What the tests and any credit give it.
    tested: float
    failed_tests: list[str]
    # These three are of its first failure.
    headline: str
    mistake: str
    hint: str
    decision: Ruling | None
    # That decision was made on other cases.
    cases_changed: bool
    # A ruling for this student alone counts instead.
    is_overruled: bool


class StudentRow(Struct, frozen=True):
    """The part of a student's report that stays in memory, however large the class."""

    student: str
    id: str = ""
    folder: str = ""
    status: str = "graded"
    # Why there is no grade. It is empty once a ruling has given a score.
    reason: str = ""
    score: float | None = None
    attention: list[Flag] = []
    # The points of each function, variable and question, or None where they are open.
    parts: dict[str, float | None] = {}
    # Whether each test passed, in the assignment's order. Empty unless all were run.
    passed: list[bool] = []
    # Lateness or a ruling has moved the score.
    adjusted: bool = False
    # The points of each file that could be the answer, by its path.
    candidates: dict[str, float] = {}
    findings: StudentFindings = StudentFindings()
    # By function.
    failing: dict[str, GroupedAnswer] = {}
    # They handed in after their deadline, or the LMS says so.
    late: bool = False

    @property
    def note(self) -> str:
        """All that a person should know about this row."""
        return " ".join([self.reason, *(flag.text for flag in self.attention)]).strip()

    @property
    def is_fault(self) -> bool:
        return self.status == GRADER_ERROR and self.score is None


def findings(report: StudentReport) -> StudentFindings:
    if report.grade is None:
        return StudentFindings()
    functions = [each for each in report.grade.functions if each.started and not each.fault]
    near_names = [
        (function.name, failure.near_name)
        for function in report.grade.functions
        if (failure := function.tests[0].failure) and failure.near_name
    ]
    if not functions:
        return StudentFindings(near_names=near_names)
    missing = (failure.missing_module for each in functions for failure in _failures(each))
    return StudentFindings(
        mistakes=list(dict.fromkeys(found for each in functions for found in _mistakes(each))),
        refused_packages=list(dict.fromkeys(_refused_packages(functions))),
        missing_modules=list(dict.fromkeys(filter(None, missing))),
        near_names=near_names,
        failed_tests=[failed for each in functions for failed in _failed_tests(each)],
        only_public=[each.name for each in functions if _passes_only_public_cases(each)],
        fingerprint=fingerprint(Program(tuple(report.code)), [each.name for each in functions]),
    )


def _failures(function: FunctionResult) -> Iterator[Failure]:
    return (test.failure for test in function.tests if test.failure)


def _mistakes(function: FunctionResult) -> Iterator[Mistake]:
    for failure in _failures(function):
        if failure.mistake:
            yield Mistake(function.name, failure.mistake, failure.hint)
        elif failure.problem in _PROBLEMS:
            yield Mistake(function.name, _PROBLEMS[failure.problem], "")


def _failed_tests(function: FunctionResult) -> Iterator[FailedTest]:
    for test in function.tests:
        failure = test.failure
        if failure is None or failure.problem in _NOT_RUN:
            continue
        if failure.mistake:
            yield FailedTest(function.name, test.name, failure.mistake, "")
        else:
            # Any mistake can fail the first public case, so there the values must agree too.
            values = str(failure.details) if test.public else ""
            yield FailedTest(function.name, test.name, failure.headline, failure.case_id + values)


def _refused_packages(functions: list[FunctionResult]) -> Iterator[tuple[str, str]]:
    for function in functions:
        for test in function.tests:
            if test.failure and test.failure.package and not test.waived:
                yield function.name, test.failure.package


def _passes_only_public_cases(function: FunctionResult) -> bool:
    if any(test.public for test in function.tests):
        return False
    return any(test.hidden and test.hidden_passed < _FIRST_CASES for test in function.tests)
