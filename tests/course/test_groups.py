"""A marker decides each group of answers that behave alike once."""

import json

import pytest

from grader.course.marking.marks import Conflict, Marking
from grader.errors import UserError

LATE = "late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}\n"
# Both are right near zero, which is worth 4 of 10.
PARABOLA = "def huber(u, delta):\n    return u * u / 2\n"
SAME_PARABOLA = "def huber(x, d):\n    square = x**2\n    return 0.5 * square\n"
TOO_LOW = "def huber(u, delta):\n    return min(u * u, delta * delta) / 2\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory, new_week_course, week):
    course = new_week_course(tmp_path_factory.mktemp("groups"), LATE)
    course.hand_in(
        {
            "ada.py": PARABOLA,
            "bo.py": SAME_PARABOLA,
            "cy.py": PARABOLA,
            "di.py": TOO_LOW,
            "ed.py": "def huber(u, delta):\n    return 1 / 0\n",
            "flo.py": week.huber,
        }
    )
    course.grade("--adjust", course.sheet("student,submitted\ncy,2030-03-16 12:00\n"))
    return course


@pytest.fixture
def course(graded, copy_course):
    return copy_course(graded)


def decide(course, position, **decision):
    marking = Marking(course.out)
    group = marking.groups()[position]
    replaces = group.decision and group.decision.at
    marking.decide("huber", group.behaviour, by="Tam", replaces=replaces, **decision)
    marking.publish()


def scores(course):
    return list(course.scores().values())


def test_groups_come_largest_first_and_leave_out_crashes(graded):
    groups = Marking(graded.out).groups()
    assert [[row.student for row in each.members] for each in groups] == [
        *[["ada", "bo", "cy"], ["di"]]
    ]
    assert (groups[0].answer.tested, groups[0].answer.failed_tests) == (4, ["far from zero"])


def test_a_decision_comes_before_lateness_lowers_nobody_and_can_be_overruled(course):
    decide(course, 0, points=7, comment="The tangent is missing.")
    decide(course, 1, points=1)
    assert scores(course) == [7, 7, 6.3, 4, 0, 10]
    assert course.column("huber")["cy"] == "7"
    assert "The tangent is missing." in course.feedback()["bo.html"]
    results = course.results("cy")
    assert sum(entry["score"] for entry in results["tests"]) == pytest.approx(results["score"])

    marking = Marking(course.out)
    marking.rule("bo", "huber", "2", note="Copied", by="Tam")
    decide(course, 0, accept=True)
    assert scores(course) == [10, 2, 9, 4, 0, 10]
    (group, _) = marking.groups()
    assert group.overruled == ["bo"]
    with pytest.raises(Conflict):
        marking.decide("huber", group.behaviour, points=5, by="Uma", replaces=None)
    with pytest.raises(UserError, match="above the maximum"):
        decide(course, 0, points=11)
    decide(course, 0)
    assert scores(course) == [4, 2, 3.6, 4, 0, 10]


def test_a_decision_follows_results_and_travels_in_the_saved_sheet(course, graded, copy_course):
    decide(course, 0, points=7)
    decide(course, 1, accept=True)
    other = copy_course(graded, "other")
    other.hand_in({"ada.py": TOO_LOW, "bo.py": PARABOLA.replace("/ 2", "/ 3"), "gus.py": PARABOLA})
    sheet = other.sheet(Marking(course.out).sheet().decode(), "marks.csv")
    other.run("grade", other.assignment, other.submissions, "--adjust", sheet)
    assert scores(other) == [10, 0, 6.3, 10, 0, 10, 7]


def test_a_decision_on_other_cases_counts_and_is_flagged_until_it_is_made_again(course):
    decide(course, 0, points=7)
    lock = map(json.loads, (course.assignment / "cases.lock").read_text("utf-8").splitlines())
    hidden = next(line["hidden"] for line in lock if "hidden" in line)
    course.edit("    hints:", f"    withdraw: [{hidden}]\n    hints:")
    assert course.run("grade", course.assignment).exit_code == 0
    assert course.scores()["ada"] == 7
    assert 'cases of "huber" have changed' in course.column("note")["ada"]
    assert Marking(course.out).groups()[0].cases_changed
    decide(course, 0, points=6)
    assert course.scores()["ada"] == 6
    assert "have changed" not in course.column("note")["ada"]
