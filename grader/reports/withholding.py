"""What a student may not read of a function's result while it could help others to hand in."""

from msgspec.structs import replace

from grader.judge.grade import Credit, Failure, FunctionResult, TestResult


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
