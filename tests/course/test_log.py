"""Rulings are one log: sheets and the marking page add to it, and nothing counts twice."""

import json

import pytest

from grader.course.marking.marks import Conflict, Marking, NeedsConfirming
from grader.errors import UserError

MORE = """\
questions:
  proof: {points: 10, prompt: Prove it., rubric: {Expands: 4, Telescopes: 6}}
late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}
"""
POINTS = "student,points,note\n"
PENALTIES = POINTS + "ada,-5,Banned library\nbo,-1,Untidy\n"


@pytest.fixture(scope="module")
def graded(tmp_path_factory, new_week_course, week):
    """Three students with 20 points each."""
    course = new_week_course(tmp_path_factory.mktemp("log"), MORE)
    course.hand_in({f"{name}.py": week.right for name in ("ada", "bo", "cy")})
    course.grade("--adjust", course.sheet("student,proof\nada,0\nbo,0\ncy,0\n", "zeros.csv"))
    return course


@pytest.fixture
def course(graded, copy_course):
    return copy_course(graded)


def moved(course):
    return {student: score - 20 for student, score in course.scores().items() if score != 20}


def give(course, name, text, *options):
    run = course.adjust(text, *options, name=name)
    assert run.exit_code == 0, run.output
    return run.output


def entries(course):
    return json.loads((course.out / ".grader" / "rulings.json").read_text("utf-8"))["entries"]


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("penalties.csv", "ada,-5,Banned library\nbo,-1,Untidy", {"ada": -5, "bo": -1}),
        ("penalties (1).csv", "bo,-1,Untidy\nADA,-5.0,Banned library", {"ada": -5, "bo": -1}),
        ("bonus.csv", "ada,2,Erratum", {"ada": -3, "bo": -1}),
        ("late.csv", "ada,-5,Handed in late", {"ada": -10, "bo": -1}),
        ("penalties.csv", "ada,-4,Banned libraries\nbo,-1,Untidy", {"ada": -4, "bo": -1}),
        ("v2.csv", "ada,-4,Banned library\nbo,-1,Untidy\ncy,1,", {"ada": -4, "bo": -1, "cy": 1}),
        ("penalties.csv", "bo,-1,Untidy", {"bo": -1}),
        ("penalties.csv", "", {}),
        ("appeal.csv", "ada,none,Appeal upheld", {"bo": -1}),
    ],
)
def test_a_second_sheet_adds_repeats_or_corrects(course, name, rows, expected):
    give(course, "penalties.csv", PENALTIES)
    before = entries(course)
    for _ in range(2):
        give(course, name, POINTS + rows)
        assert moved(course) == expected
    assert entries(course)[: len(before)] == before


@pytest.mark.parametrize(
    ("name", "rows", "as_correction", "as_addition"),
    [
        ("penalties.csv", "cy,-2,Late", {"cy": -2}, {"ada": -5, "bo": -1, "cy": -2}),
        ("mail/penalties.csv", "cy,-2,Late", {"cy": -2}, {"ada": -5, "bo": -1, "cy": -2}),
        ("other.csv", "ada,-5,", {"ada": -5}, {"ada": -10, "bo": -1}),
        ("other.csv", "bo,-1,Untidy", {"bo": -1}, {"ada": -5, "bo": -1}),
    ],
)
def test_a_sheet_that_reads_both_ways_stops_the_run(
    course, copy_course, name, rows, as_correction, as_addition
):
    give(course, "penalties.csv", PENALTIES)
    before = entries(course)
    run = course.adjust(POINTS + rows, name=name)
    assert run.exit_code == 1
    assert '--corrects "penalties.csv"' in run.output
    assert entries(course) == before
    for choice, expected in (("penalties.csv", as_correction), ("none", as_addition)):
        chosen = copy_course(course, choice)
        give(chosen, name, POINTS + rows, "--corrects", choice)
        give(chosen, name, POINTS + rows)
        assert moved(chosen) == expected


def test_two_markers_sheets_of_one_name_each_correct_only_themselves(course):
    give(course, "one/marks.csv", "student,proof\nada,10\n")
    give(course, "two/marks.csv", "student,proof\nbo,5\ncy,6\n")
    assert "ada, proof 10, from marks.csv" in give(
        course, "one/marks.csv", "student,proof\nada,9\n"
    )
    assert moved(course) == {"ada": 9, "bo": 5, "cy": 6}


def test_an_old_version_of_a_sheet_does_not_undo_its_successor(course):
    give(course, "penalties.csv", PENALTIES)
    give(course, "v2.csv", PENALTIES + "cy,-2,Late\n")
    assert "--corrects" in course.adjust(PENALTIES, name="penalties.csv").output


def test_a_repeated_withdrawal_leaves_later_points_and_says_so(course):
    appeal = POINTS + "ada,none,"
    give(course, "penalties.csv", PENALTIES)
    give(course, "appeal.csv", appeal)
    give(course, "late.csv", POINTS + "ada,-2,Late")
    assert 'kept the later ada, points -2 ("Late")' in give(course, "appeal (1).csv", appeal)
    assert moved(course) == {"ada": -2, "bo": -1}
    give(course, "appeal (2).csv", appeal, "--corrects", "none")
    assert moved(course) == {"bo": -1}


def test_points_add_up_and_each_is_withdrawn_alone(course):
    marking = Marking(course.out)
    give(course, "sheet.csv", POINTS + "ada,-5,Banned library\nada,3,Erratum\n")
    marking.rule("ada", "points", "-10", note="Copied", by="Tam")
    marking.rule("ada", "points", "2", note="Neat", by="Tam")
    with pytest.raises(UserError, match="already have these points"):
        marking.rule("ada", "points", "-5", note="Banned library", by="Tam")
    (erratum,) = (each for each in marking.standing("ada") if each.note == "Erratum")
    marking.withdraw("ada", "points", key=erratum.key, by="Tam", replaces=erratum.at)
    assert "could withdraw any of these" in course.adjust(POINTS + "ada,none,", name="a.csv").output
    give(course, "a.csv", POINTS + "ada,none,Copied")
    give(course, "sheet.csv", POINTS + "ada,-5,Banned library\nada,3,Erratum\n")
    assert moved(course) == {"ada": -3}
    reasons = ("Banned library", "Neat", "Erratum", "Copied")
    assert [each in course.feedback()["ada.html"] for each in reasons] == [True, True, False, False]
    logged = [each.get("number") for each in entries(course) if each["student"] == "ada"]
    assert logged == [0, -5, 3, -10, 2, None, None]


def test_two_copies_of_a_folder_agree_once_they_have_each_others_sheets(course, copy_course):
    give(course, "penalties.csv", PENALTIES)
    theirs = copy_course(course, "theirs")
    give(course, "appeal.csv", POINTS + "ada,none,")
    give(theirs, "penalties.csv", POINTS + "ada,-5,Banned library\n")
    Marking(theirs.out).rule("ada", "points", "2", note="Neat", by="Uma")
    ours_saved, theirs_saved = (Marking(each.out).sheet().decode() for each in (course, theirs))
    for folder, saved in ((course, theirs_saved), (theirs, ours_saved), (course, ours_saved)):
        give(folder, "marks.csv", saved)
        assert moved(folder) == {"ada": 2}


def test_a_saved_sheet_can_be_edited_and_restores_a_lost_log(course):
    rows = POINTS + "ada,-5,\nada,-5,\nbo,-1,\n"
    give(course, "penalties.csv", rows)
    saved = Marking(course.out).sheet().decode()
    give(course, "marks.csv", saved.replace(",-1,", ",-2,"))
    give(course, "marks.csv", saved)
    assert moved(course) == {"ada": -10, "bo": -2}
    for path in course.out.glob(".grader/rulings.json*"):
        path.write_text("{")
    give(course, "marks.csv", saved)
    give(course, "penalties.csv", rows)
    assert moved(course) == {"ada": -10, "bo": -1}


def test_a_decision_is_not_replaced_unseen_and_an_odd_time_is_queried(course):
    marking = Marking(course.out)
    first = marking.rule("ada", "huber", "4", note="Copied", by="Tam")
    with pytest.raises(Conflict, match="Tam"):
        marking.rule("ada", "huber", "5", note="Fine", by="Uma")
    marking.rule("ada", "huber", "5", note="Fine", by="Uma", replaces=first.at)
    for column, time in (("due", "2030-03-14"), ("submitted", "2031-03-15")):
        with pytest.raises(NeedsConfirming):
            marking.rule("bo", column, time, by="Tam")
        marking.rule("bo", column, time, by="Tam", sure=True)
    marking.publish()
    assert moved(course) == {"ada": -5, "bo": -20}
    assert "Check its year" in course.adjust("student,submitted\ncy,2031-03-15\n").output


def test_a_rubric_keeps_its_order_and_stays_within_the_maximum(course):
    marking = Marking(course.out)
    for item in ("Sign error", "Gap"):
        marking.add_item("proof", item, -1, by="Tam")
    marking.set_item("proof", "Sign error", -2, by="Tam")
    with pytest.raises(UserError, match="already has"):
        marking.add_item("proof", "gap", -3, by="Uma")
    with pytest.raises(UserError, match="would then come to 11"):
        marking.set_item("proof", "Expands", 5, by="Uma")
    assert list(marking.rubric("proof").values()) == [4, 6, -2, -1]


def test_an_extension_from_the_page_waits_for_its_student(course, week):
    marking = Marking(course.out)
    marking.extend("Di Tardy", "", "days", "2", note="Illness", by="Tam", replaces=None)
    assert [(each.name, each.extension.number) for each in marking.absent()] == [("Di Tardy", 2)]
    course.run("grade", course.assignment, course.sheet(week.right, "Di Tardy.py"))
    assert "Your deadline is 2030-03-17" in course.read("Di Tardy", "report.html")
    assert marking.absent() == []


def test_a_note_in_utf8_arrives_as_typed(course):
    give(course, "sheet.csv", "student,proof,note\nada,7.5,√T is missing\nbo,10,Fine\n")
    assert "√T is missing" in course.feedback()["ada.html"]


def test_changes_name_each_cause_also_for_an_unmarked_student(course):
    give(course, "zeros.csv", "student,proof\nada,0\nbo,0\n")
    course.edit("points: 6", "points: 16")
    give(course, "times.csv", "student,submitted,points\nada,2030-03-16 12:00,\nbo,,1\n")
    assert {row["student"]: row["why"] for row in course.rows("changes.csv")} == {
        "ada": "the assignment changed; the late penalty changed",
        "bo": "the assignment changed; a mark or ruling changed",
        "cy": "the assignment changed; huber from 10 to 20",
    }
