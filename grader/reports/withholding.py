"""What a student may not read of their results while it could help others to hand in."""

from collections.abc import Callable

from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.judge.grade import Credit, Failure, FunctionResult, TestResult
from grader.reports.report import StudentReport


def without_staff_notes(report: StudentReport) -> StudentReport:
    """Return the report less what is kept only for the staff, and is on no student's page."""
    return _with_each_function(report, _without_staff_notes)


def without_hidden_cases(report: StudentReport, spec: Spec) -> StudentReport:
    """Return the report with nothing that tells a hidden case, or a secret variable's value."""
    if not any(function.secret for function in spec.functions.values()):
        return _with_each_function(report, lambda each: withheld(each, "a hidden case failed."))
    report = _with_each_function(report, on_public_cases)
    if report.grade is None:
        return report
    # Any total would tell whether a secret value is right.
    grade = replace(report.grade, public_only=True)
    return replace(
        report, grade=grade, score=None, parts={}, overrides=[], adjustments=[], provisional=True
    )


def withheld(function: FunctionResult, headline: str) -> FunctionResult:
    """Return a result with the same points, in which each hidden failure says only ``headline``."""

    def test_shown(test: TestResult) -> TestResult:
        hidden = Failure(headline, earned=test.hidden.earned) if test.hidden else None
        return replace(test, hidden=hidden)

    credit = function.credit
    # The reason names the mistake, which only the hidden cases may have shown.
    if credit and credit != function.likely_credit:
        credit = Credit(credit.points, f"Your {function.name} earns partial credit.")
    tests = [test_shown(test) for test in function.tests]
    return _without_staff_notes(replace(function, tests=tests, credit=credit))


def on_public_cases(function: FunctionResult) -> FunctionResult:
    """Return the result as a kit gives it, in which not even the points rest on a hidden case."""
    tests = [replace(test, hidden=None) for test in function.tests]
    return _without_staff_notes(replace(function, tests=tests, credit=None))


def _without_staff_notes(function: FunctionResult) -> FunctionResult:
    tests = [replace(test, hidden_passed=0) for test in function.tests]
    return replace(function, tests=tests, behaviour="", fault_traceback="")


def _with_each_function(
    report: StudentReport, change: Callable[[FunctionResult], FunctionResult]
) -> StudentReport:
    if report.grade is None:
        return report
    functions = [change(function) for function in report.grade.functions]
    return replace(report, grade=replace(report.grade, functions=functions))
