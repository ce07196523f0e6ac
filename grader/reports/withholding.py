"""What a student may not read of their results while it could help others to hand in."""

from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.judge.grade import Credit, Failure, FunctionResult, TestResult
from grader.reports.report import StudentReport


def withheld(function: FunctionResult, headline: str) -> FunctionResult:
    """Return a result with the same points, in which each hidden failure says only ``headline``."""

    def test_shown(test: TestResult) -> TestResult:
        hidden = Failure(headline, earned=test.hidden.earned) if test.hidden else None
        return replace(test, hidden=hidden, hidden_passed=0)

    credit = function.credit
    # The reason names the mistake, which only the hidden cases may have shown.
    if credit and credit != function.likely_credit:
        credit = Credit(credit.points, f"Your {function.name} earns partial credit.")
    tests = [test_shown(test) for test in function.tests]
    return replace(function, tests=tests, credit=credit, behaviour="", fault_traceback="")


def on_public_cases(function: FunctionResult) -> FunctionResult:
    """Return the result as a kit gives it, in which not even the points rest on a hidden case."""
    tests = [replace(test, hidden=None, hidden_passed=0) for test in function.tests]
    return replace(function, tests=tests, credit=None, behaviour="", fault_traceback="")


def without_hidden_cases(report: StudentReport, spec: Spec) -> StudentReport:
    """Return the report with nothing that tells a hidden case, or a secret variable's value."""
    grade = report.grade
    if grade is None:
        return report
    if not any(function.secret for function in spec.functions.values()):
        functions = [withheld(each, "a hidden case failed.") for each in grade.functions]
        return replace(report, grade=replace(grade, functions=functions))
    # Any total would tell whether a secret value is right.
    functions = [on_public_cases(each) for each in grade.functions]
    grade = replace(grade, functions=functions, public_only=True)
    return replace(
        report, grade=grade, score=None, parts={}, overrides=[], adjustments=[], provisional=True
    )
