"""Lateness, extensions and manual points."""

import re
from datetime import datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.assignment import spec
from grader.judge import grade
from grader.judge.score import Ruling, Timing, late_adjustment, score_of
from grader.platforms.spreadsheet import parse_time

DUE = datetime.fromisoformat("2030-03-15T23:59:00-05:00")
POLICY = spec.Late(due=DUE, percent_a_day=10, grace_minutes=15)
FUNCTION = spec.Function(signature="()", prompt="f", tests=[spec.Test(name="a", points=100)])
SPEC = spec.Spec(grader=1, title="Homework", functions={"f": FUNCTION}, late=POLICY)
TESTS = [grade.TestResult("a", 80), grade.TestResult("b", 20, grade.Failure("wrong"))]
EIGHTY = grade.Grade("Homework", "r1", [grade.FunctionResult("f", TESTS)])
PEOPLE = [
    [("Zoë Example", "1")],
    [("Bo Sample", "02")],
    [("Bo Sample", "03")],
    [("Cy", "4"), ("Di", "5")],
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory, new_week_course, week):
    """Three students and a group from Gradescope, on time and with 10 points of 20 each."""
    late = f"late: {{due: {DUE.isoformat()}, percent_a_day: 10}}\n"
    course = new_week_course(tmp_path_factory.mktemp("adjustments"), late)
    files = {f"export/submission_{number}/solution.py": week.huber for number in range(4)}
    files["export/submission_metadata.yml"] = "".join(
        f"submission_{number}:\n  :created_at: 2030-03-01 00:00:00.0 Z\n  :submitters:\n"
        + "".join(f"  - :name: {name}\n    :sid: '{sid}'\n" for name, sid in people)
        for number, people in enumerate(PEOPLE)
    )
    course.download(files)
    course.grade()
    return course


@pytest.fixture
def on_record(graded, copy_course):
    return copy_course(graded)


def moved(course):
    return {folder: score for folder, score in course.scores("folder").items() if score != 10}


def test_adjustments_are_explained_and_survive_a_regrade(own_course, answers):
    course = own_course
    course.hand_in({"ada.py": answers.one, "bo.py": answers.one, "cy/essay.txt": "No code."})
    sheet = course.sheet(
        "student,submitted,days,points,score,note\n"
        "ada,2030-03-18 12:00,2,,,Conference travel\n"
        "bo,,,2.5,,Found an <erratum>\n"
        "cy,,,,85,Graded from paper\n"
    )
    course.grade("--adjust", sheet)
    late = pytest.approx(answers.one_score * 0.9)
    assert course.scores() == {"ada": late, "bo": answers.one_score + 2.5, "cy": 85}
    assert "Conference travel" in course.read("ada", "report.html")
    assert "1 day late" in course.read("ada", "report.html")
    assert "Found an &lt;erratum&gt;" in course.read("bo", "report.html")
    assert "Graded from paper" in course.read("cy", "report.html")

    course.hand_in({"bo.py": answers.two})
    assert "sheet.csv apply" in course.grade()
    assert course.scores() == {"ada": late, "bo": answers.two_score + 2.5, "cy": 85}

    assert "0 now" in course.grade("--adjust", course.sheet("student,points\n"))
    assert course.scores() == {"ada": answers.one_score, "bo": answers.two_score, "cy": None}
    assert {row["why"] for row in course.rows("changes.csv")} == {
        "the late penalty changed",
        "a mark or ruling changed",
    }
    assert "Conference travel" not in course.read("ada", "report.html")


@pytest.mark.parametrize(
    ("after", "points"),
    [
        (timedelta(days=-3), None),
        (timedelta(minutes=15), None),
        (timedelta(minutes=15, seconds=1), -8),
        (timedelta(days=1, minutes=15), -8),
        (timedelta(days=1, minutes=16), -16),
        (timedelta(days=30), -80),
    ],
)
def test_each_day_begun_after_the_grace_costs_its_share(after, points):
    for submitted_at in (DUE + after, (DUE + after).replace(tzinfo=None)):
        late = late_adjustment(POLICY, 80, submitted_at)
        assert (late and late.points) == points


@given(st.floats(0, 100))
def test_the_reason_for_a_penalty_does_not_reveal_the_score(score):
    late = DUE + timedelta(hours=1)
    assert late_adjustment(POLICY, score, late).reason == late_adjustment(POLICY, 50, late).reason


@pytest.mark.parametrize(
    ("rulings", "score"),
    [
        ([], 72),
        ([Ruling("days", 1)], 80),
        ([Ruling("due", time=datetime(2030, 3, 16, 12))], 80),
        ([Ruling("points", 5), Ruling("points", -1)], 76),
        ([Ruling("points", -100), Ruling("points", 5)], 0),
        ([Ruling("points", 1), Ruling("score", 50)], 51),
        ([Ruling("f", 90), Ruling("points", 1)], 82),
    ],
)
def test_lateness_comes_first_then_the_score_then_points(rulings, score):
    found = score_of(SPEC, EIGHTY, Timing(DUE + timedelta(hours=1)), rulings)
    assert found.total == score == 80 + sum(each.points for each in found.adjustments)


def test_late_work_without_a_time_is_flagged_until_a_ruling_settles_it(week_course, week):
    course = week_course
    names = ["bonus", "extended", "penalised", "set", "timed", "unruled"]
    files = {f"{name}_LATE_{101 + n}_{9001 + n}_hw.py": week.huber for n, name in enumerate(names)}
    course.download(files | {"prompt_110_9010_hw.py": week.huber, "essay_111_9011_a.pdf": "%PDF"})
    sheet = (
        "student,points,days,score,submitted\n"
        "bonus,1\nextended,,2\npenalised,-1\nset,,,9\ntimed,,,,2030-03-16 12:00\nessay,,,3\n"
    )
    course.grade("--adjust", course.sheet(sheet))
    flagged = {name: note for name, note in course.column("note").items() if note}
    assert list(flagged) == ["bonus", "unruled"]
    assert "Nothing was deducted" in flagged["unruled"]
    assert (course.scores()["unruled"], course.scores()["timed"]) == (10, 9)


def test_without_any_word_on_time_a_student_is_flagged_and_loses_nothing():
    score = score_of(SPEC, EIGHTY, Timing(may_be_late=True))
    assert (score.total, [flag.kind for flag in score.flags]) == (80, ["no-time"])


def test_a_zero_that_may_be_the_uploads_fault_is_flagged(course, answers):
    course.hand_in(
        {
            "last week.py": "def fibonacci(n):\n    return n\n",
            "no helper.py": "from util import root\n" + answers.one.replace("T**0.5", "root(T)"),
            "settled.py": "x = 1\n",
            "twice.py": answers.one + answers.one.replace("return", "return return"),
            "wrong.py": answers.wrong,
        }
    )
    course.grade("--adjust", course.sheet("student,score\nsettled,0\n"))
    assert set(course.scores().values()) == {0}
    last_week, no_helper, settled, twice, wrong = (row["note"] for row in course.rows())
    assert "right file" in last_week
    assert "util" in no_helper
    assert "an earlier one: twice.py" in twice
    assert settled == wrong == ""


def test_points_alone_do_not_settle_a_student_without_a_grade():
    score = score_of(SPEC, None, Timing(), [Ruling("points", 5)])
    assert score.total is None
    assert score.flags


def test_somebody_who_sent_nothing_can_be_given_a_score(on_record):
    course = on_record
    printed = course.adjust("student,score,points\nEd Absent,12,\nEd Absent,,1\n").output
    assert "though they sent nothing (1): Ed Absent" in printed
    assert moved(course) == {"Ed Absent": 13}
    assert course.column("status")["Ed Absent"] == "missing"
    course.adjust("student,score\n")
    assert moved(course) == {}
    assert "no submission is from" in course.adjust("student,points\nEd Absent,1\n").output


@pytest.mark.parametrize(
    ("text", "folder"),
    [
        ("student,points\nZoë Example,2.5", "Zoë Example"),
        ('\ufeffRegrades\r\n\r\nName ;POINTS;\r\n;;\r\n"example, zoe";2,5;\r\n', "Zoë Example"),
        ("id,points,remarks\n1.0,2.5E+00,ask again", "Zoë Example"),
        ("id\tpoints\n3\t+2.5", "Bo Sample-03"),
        ("student,id,points\nBo Sample,02,2.5", "Bo Sample-02"),
        ("student,points\nBo Sample-02,2.5", "Bo Sample-02"),
        ("student,points\nCy & Di,2.5", "Cy & Di"),
        ("student,points,note\nZoë Example,2.5,Pasted\0\n\0\0", "Zoë Example"),
    ],
)
def test_a_sheet_is_read_as_people_save_it(on_record, text, folder):
    on_record.adjust(text)
    assert moved(on_record) == {folder: 12.5}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("who,what\na,b", "not a sheet of adjustments"),
        ("student,pionts\nZoë Example,1", '"pionts" is unknown'),
        ("student,points\nBo Sample,1", "could be Bo Sample-02 or Bo Sample-03"),
        ("student,id,points\nZoë Example,02,1", "could be"),
        ("student,points\nNobody,1", 'line 2: no submission is from "Nobody"'),
        ("student,points\nZoë Example,2,5", "line 2: a cell has no column"),
        ("student,points\nZoë Example,nan", "not a clear number"),
        ("student,points\n,1", "names no student"),
        ("student,points,note\nZoë Example,,Hello", "changes nothing"),
        ('student,points,note\nZoë Example,1,"Hello\nid,2,', "line 2: a quotation mark"),
        ("student,submitted\nNobody,2030-03-20", 'no submission is from "Nobody"'),
        ("student,days\nDi,2", 'with a group. Write "Cy & Di"'),
        ("id,days\n4,2", 'with a group. Write "Cy & Di"'),
        ("id,due\n1,2029-03-20", "Check its year"),
        ("id,due\n1,30/03/20", "Check its year"),
        ("id,score\n1,-1", "negative"),
        ("student,score\nZoe Exampel,1", 'If that is not "Zoë Example"'),
        ("student,score\nZoë Example,1\nTotal,1", 'line 3: "Total" looks like a summary'),
        ("id,score\n1,1\nClass average:,1", "looks like a summary"),
        ("student,status,score,max_score\nZoë Example,graded,1,20", "a copy of grades.csv"),
        ("id,score\n1,1\n1,2", "line 3: .* more than one score"),
        ("id,due,days\n1,2030-03-20,2", "more than one deadline"),
        ("id,due\n1,03/04/2030", "could be 2030-03-04 or 2030-04-03"),
        ("id,due\n1,2030-03-20 12:00 EST", "not a date and time"),
    ],
)
def test_a_doubtful_sheet_is_refused(graded, text, complaint):
    run = graded.adjust(text)
    assert run.exit_code == 1
    assert re.search(complaint, run.output)
    assert not (graded.out / ".grader" / "rulings.json").exists()


def test_an_extension_needs_a_policy_but_no_submission_yet(on_record, week):
    course = on_record
    assert "no effect" in course.adjust("student,days\nEd Tardy,2").output
    course.run("grade", course.assignment, course.sheet(week.huber, "Ed Tardy.py"))
    assert "Your deadline is 2030-03-17" in course.read("Ed Tardy", "report.html")
    course.edit("late: {", "# late: {")
    assert "no late policy" in course.adjust("id,days\n1,2").output


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2030-03-04", "2030-03-04T23:59:59"),
        ("2030-03-04T17:00:30.5Z", "2030-03-04T17:00:30+00:00"),
        ("2030-03-04 17:00 -0400", "2030-03-04T17:00:00-04:00"),
        ("3/18/30 12:05 AM", "2030-03-18T00:05:00"),
        ("18.03.2030 17:00", "2030-03-18T17:00:00"),
        ("Monday, March 4, 2030 at 5:00 pm", "2030-03-04T17:00:00"),
        ("4-Mar-2030", "2030-03-04T23:59:59"),
    ],
)
def test_times_are_read_as_people_write_them(text, meaning):
    assert parse_time(text).isoformat() == meaning
