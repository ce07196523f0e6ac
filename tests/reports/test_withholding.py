"""What is left of a function's result while hidden cases may not be shown."""

from grader.judge import grade
from grader.reports.withholding import on_public_cases, withheld

HIDDEN = grade.Failure("secret input", [("Yours", "secret")], earned=1.5)
TESTS = [grade.TestResult("any", 10, hidden=HIDDEN, hidden_passed=3)]
CREDIT = grade.Credit(4, "It is the secret mistake.")


def test_points_stay_and_all_else_that_rests_on_a_hidden_case_goes():
    for credit, score in [(None, 1.5), (CREDIT, 4)]:
        function = grade.FunctionResult("f", TESTS, credit=credit, behaviour="secret digest")
        assert withheld(function, "it failed").score == score
        assert on_public_cases(function) == grade.FunctionResult("f", [grade.TestResult("any", 10)])
        assert "secret" not in repr(withheld(function, "it failed"))


def test_a_reason_that_the_public_cases_give_too_is_kept():
    function = grade.FunctionResult("f", TESTS, credit=CREDIT, likely_credit=CREDIT)
    assert withheld(function, "it failed").credit == CREDIT
