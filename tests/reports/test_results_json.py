"""What Gradescope shows of a grade, and when."""

from datetime import datetime, timezone

from hypothesis import given
from hypothesis import strategies as st

from grader.assignment.spec import Late, Spec
from grader.judge import grade
from grader.judge.score import late_adjustment
from grader.reports.report import StudentReport
from grader.reports.results_json import results_json

LATE = Late(due=datetime(2030, 3, 15, tzinfo=timezone.utc), percent_a_day=10)
SPEC = Spec(grader=1, title="Homework", functions={}, late=LATE)
HIDDEN = grade.Failure("a secret input failed.", case_id="c0ffee", printed="secret")


def results(hidden_failures, printed="", **credits):
    tests = [
        grade.TestResult(f"test {number}", 5, hidden=HIDDEN if fails else None, printed=printed)
        for number, fails in enumerate(hidden_failures)
    ]
    tests.append(grade.TestResult("last", 5, public=grade.Failure("a public input failed.")))
    whole = grade.Grade(
        "Homework", "r1", [grade.FunctionResult("f", tests, **credits)], printed=printed
    )
    late = late_adjustment(LATE, whole.score, datetime(2030, 3, 16))
    report = StudentReport("Ada", grade=whole, adjustments=[late], score=whole.score + late.points)
    return results_json(report, SPEC)


def seen_at_once(document):
    visible = [test for test in document["tests"] if test["visibility"] == "visible"]
    return {**document, "tests": visible, "score": None}


@given(st.lists(st.booleans(), min_size=1, max_size=4))
def test_nothing_seen_at_once_depends_on_a_hidden_case(failures):
    document = results(failures)
    assert seen_at_once(document) == seen_at_once(results([False] * len(failures)))
    assert document["score"] == sum(test["score"] for test in document["tests"])


def test_credit_is_explained_and_adds_up_and_only_its_likelihood_is_seen_at_once():
    likely = grade.Credit(7, "It is transposed.")
    earned = results([True], likely_credit=likely, credit=grade.Credit(6, "It is nearly right."))
    assert seen_at_once(earned) == seen_at_once(results([True], likely_credit=likely))
    assert "It is transposed. If the hidden cases agree, you get 7 of 10" in earned["output"]
    assert earned["score"] == sum(test["score"] for test in earned["tests"]) == 5.4
    (entry,) = (test for test in earned["tests"] if "It is nearly right." in test["output"])
    assert (entry["score"], entry["visibility"]) == (6, "after_published")


def test_each_test_has_a_public_entry_and_a_scored_one():
    document = results([True, False])
    entries = [test for test in document["tests"] if "f" in test["tags"]]
    assert [(t["visibility"], t["score"], t["max_score"], t["status"]) for t in entries] == [
        *[("visible", 0, 0, "passed"), ("after_published", 0, 5, "failed")],
        *[("visible", 0, 0, "passed"), ("after_published", 5, 5, "passed")],
        *[("visible", 0, 0, "failed"), ("after_published", 0, 5, "failed")],
    ]
    assert "secret input" in entries[1]["output"]
    for words in ("revision r1", "2 of 3 tests", "when grades are published", "1 day late"):
        assert words in document["output"]


def test_what_students_print_stays_text():
    document = results([False], printed="<b>\x1b[2J")
    assert {value for name, value in document.items() if name.endswith("format")} == {"text"}
    for text in (document["output"], document["tests"][0]["output"]):
        assert "<b>" in text
        assert "\x1b" not in text
