"""Which of a file's two loads shows, and which counts."""

from grader.judge.grade import Failure, FunctionResult
from grader.judge.grade import TestResult as Outcome
from grader.judge.loads import better_of

WRONG = Failure("wrong")
OUTCOMES = {"passes": {}, "public": {"public": WRONG}, "hidden": {"hidden": WRONG}}


def result(small, large):
    tests = [Outcome("small", 1, **OUTCOMES[small]), Outcome("large", 9, **OUTCOMES[large])]
    return FunctionResult("f", tests)


def test_the_second_load_shows_if_the_public_cases_favour_it():
    chosen = better_of(result("passes", "public"), result("passes", "passes"))
    assert (chosen.top_to_bottom, chosen.score, chosen.credit) == (True, 10, None)


def test_hidden_cases_choose_the_score_and_nothing_that_shows_before_release():
    chosen = better_of(result("passes", "hidden"), result("passes", "passes"))
    assert (chosen.top_to_bottom, chosen.score) == (False, 10)
    assert not any(test.failure for test in chosen.tests)
    assert "from top to bottom" in chosen.credit.reason


def test_a_load_that_only_looks_better_costs_nothing():
    chosen = better_of(result("public", "passes"), result("passes", "hidden"))
    assert (chosen.top_to_bottom, chosen.score) == (True, 9)


def test_a_second_load_that_is_no_better_leaves_no_trace():
    first = result("public", "passes")
    assert better_of(first, result("public", "public")) == first
    assert better_of(first, FunctionResult("f", [], fault="a check raised")) == first
