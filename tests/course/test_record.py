"""A results folder is the class's record: it grows, stays one assignment's, and mends itself."""

import json
import shutil
from datetime import datetime, timedelta, timezone
from itertools import cycle

import pytest
from click.testing import CliRunner

from grader.cli import main

CANVAS = """\
Student,ID,SIS Login ID,Section,My assignment (7)
    Points Possible,,,,20.00
"Example, Ada",101,ada,A,
"Sample, Bo",102,bo,A,
"Absent, Di",105,di,A,
"""


@pytest.fixture(scope="module")
def graded(tmp_path_factory, new_week_course, week):
    course = new_week_course(tmp_path_factory.mktemp("record"))
    course.hand_in({"ada.py": week.right, "bo.py": week.huber, "cy.txt": "No code."})
    course.grade("--adjust", course.sheet("student,points\nbo,2\n"))
    return course


@pytest.fixture
def course(graded, copy_course):
    return copy_course(graded)


@pytest.fixture(scope="module")
def secret(tmp_path_factory):
    """An assignment that asks for one secret value."""
    folder = tmp_path_factory.mktemp("secret")
    (folder / "values.py").write_text("gamma = 0.25\n")
    (folder / "assignment.yaml").write_text(
        "grader: 1\nseed: 1\ntitle: My assignment\nvariables:\n"
        "  gamma: {type: float, points: 5, prompt: Guess., reference: 'values:gamma', secret: true}"
    )
    assert CliRunner().invoke(main, ["lock", str(folder)]).exit_code == 0
    return folder


def regrade(course, *words):
    run = course.run("grade", course.assignment, *words)
    assert run.exit_code == 0, run.output
    return run.output


def test_a_resubmission_joins_the_class_and_the_old_download_does_not_undo_it(course, week):
    regrade(course, course.sheet(week.right, "bo.py"))
    assert course.scores() == {"ada": 20, "bo": 22, "cy": None}
    (change,) = course.rows("changes.csv")
    assert (change["before"], change["why"]) == ("12", "the submission changed")
    assert set(course.feedback()) == {"ada.html", "bo.html", "cy.html"}

    assert "Kept the later work that is on record (1): bo" in regrade(course, course.submissions)
    assert course.scores()["bo"] == 22
    regrade(course, course.submissions, "--replace")
    assert course.scores()["bo"] == 12
    earlier = (course.out / "students" / "bo" / "earlier").iterdir()
    assert any("shrink" in path.read_text("utf-8") for path in earlier)


def test_work_that_is_changed_back_in_place_counts(course, week):
    for work, score in ((week.shrink, 10), (week.right, 20)):
        course.hand_in({"ada.py": work})
        regrade(course, course.submissions)
        assert course.scores()["ada"] == score


def test_a_file_with_any_name_can_be_given_to_a_student(course, week):
    solution = course.sheet(week.right, "solution.py")
    regrade(course, solution, "--student", "CY")
    assert course.scores() == {"ada": 20, "bo": 12, "cy": 20}
    run = course.run("grade", course.assignment, course.submissions, "--student", "cy")
    assert "this holds 3" in run.output


def test_the_platform_says_which_attempt_is_later(week_course, week):
    course = week_course
    for day, work in (("16", week.right), ("14", week.huber)):
        course.download({f"HW_bo1_attempt_2030-03-{day}-10-00-00_solution.py": work})
        printed = regrade(course, course.submissions)
        assert course.scores("id") == {"bo1": 18}
    assert "Kept the later work" in printed


def test_students_go_by_the_gradebooks_names_however_their_work_comes(week_course, week):
    course = week_course
    files = {"exampleada_101_9001_hw.py": week.huber, "samplebo_102_9002_hw.py": week.huber}
    course.download(files)
    regrade(course, course.submissions, "--gradebook", course.sheet(CANVAS, "canvas.csv"))
    regrade(course, course.sheet(week.right, "Ada Example.py"))
    course.download({"samplebo_102_8000_hw.py": week.right})
    regrade(course, course.submissions)
    assert "Sample, Bo" in course.read("samplebo", "report.html")

    assert "Give them a score instead" in course.adjust("student,points\nDi Absent,1\n").output
    assert "no submission is from" in course.adjust("student,score\nNobody,1\n").output
    printed = course.adjust("student,score,note\nDi Absent,7,On paper\n").output
    assert "Sent nothing" not in printed
    assert course.scores() == {"Absent, Di": 7, "Example, Ada": 20, "Sample, Bo": 10}
    filled = {row["ID"]: row["My assignment (7)"] for row in course.rows("gradebook.csv")[1:]}
    assert filled == {"101": "20.00", "102": "10.00", "105": "7.00"}

    course.download({"absentdi_105_9009_hw.py": week.right})
    regrade(course, course.submissions)
    assert course.scores() == {"Absent, Di": 7, "Example, Ada": 20, "Sample, Bo": 10}
    assert "The work has changed" in course.column("note")["Absent, Di"]


def test_a_bare_file_never_takes_the_place_of_a_namesakes_work(week_course, week):
    course = week_course
    course.download({"samplebo_102_9002_hw.py": week.huber})
    export = course.sheet(CANVAS + '"Sample, Bo",103,bo2,A,\n', "canvas.csv")
    regrade(course, course.submissions, "--gradebook", export)
    sent = course.sheet(week.right, "Bo Sample.py")
    for options in ([], ["--student", "Bo Sample"]):
        assert "could be" in course.run("grade", course.assignment, sent, *options).output
    regrade(course, sent, "--student", "103")
    assert course.scores("id") == {"102": 10, "103": 20}
    assert [row["My assignment (7)"] for row in course.rows("gradebook.csv")[1:]] == [
        *["10.00", "20.00"]
    ]


def test_a_removed_student_stays_out_until_they_send_other_work(course, week):
    assert "Nobody in the class" in course.run("remove", "ada", "nobody").output
    course.run("remove", "bo", "cy")
    assert course.scores() == {"ada": 20}
    assert "Still out of the class" in regrade(course, course.submissions)
    assert list(course.feedback()) == ["ada.html"]
    assert [row["status"] for row in course.rows("changes.csv")] == ["absent", "absent"]

    course.run("remove", "--undo", "bo")
    regrade(course, course.sheet(week.huber, "cy.py"))
    assert course.scores() == {"ada": 20, "bo": 12, "cy": 10}


def test_an_edit_regrades_everyone_from_the_record_but_only_that_function(course):
    shutil.rmtree(course.submissions)
    path = course.out / "students" / "ada" / "grade.json"
    stored = json.loads(path.read_text("utf-8"))
    for function in stored["grade"]["functions"]:
        function["tests"][0]["printed"] = "from the first run"
    path.write_text(json.dumps(stored), "utf-8")
    course.edit("points: 6", "points: 16")
    course.edit("title: My assignment", "title: Week 3")

    assert "2 now" in regrade(course)
    assert course.scores() == {"ada": 30, "bo": 22, "cy": None}
    functions = json.loads(path.read_text("utf-8"))["grade"]["functions"]
    assert [each["tests"][0]["printed"] for each in functions] == ["", "from the first run"]
    assert "Week 3" in course.read("ada", "report.html")


def test_another_assignment_is_refused(course, secret):
    before = {path: path.read_bytes() for path in course.out.rglob("*") if path.is_file()}
    assert "none of its functions" in course.run("grade", secret, course.submissions).output
    assert {path: path.read_bytes() for path in before} == before


def test_with_the_same_functions_the_seed_tells_assignments_apart(course, secret, tmp_path):
    course.out, course.assignment = tmp_path / "out", shutil.copytree(secret, tmp_path / "secret")
    regrade(course, course.submissions)
    course.edit("seed: 1", "seed: 2")
    CliRunner().invoke(main, ["lock", str(course.assignment)])
    assert "another seed" in course.run("grade", course.assignment).output


def test_any_one_damaged_file_is_written_again(course):
    regrade(course, course.submissions)
    report = course.read("bo", "report.html")
    everything = [*course.out.glob("*"), *course.out.glob(".grader/**/*")]
    everything += course.out.glob("students/bo/*")
    files = sorted(path for path in everything if path.is_file())
    for path, damage in zip(files, cycle([b"", b"\xff{", b"[1]"])):
        path.write_bytes(damage)
        regrade(course, course.submissions)
        assert course.scores() == {"ada": 20, "bo": 12, "cy": None}, path
        assert course.read("bo", "report.html") == report, path
        assert course.results("bo")["score"] == 12, path
        assert "huber" in course.feedback()["bo.html"], path


def test_rulings_are_never_dropped_because_they_cannot_be_read(course):
    for path in course.out.glob(".grader/*.json*"):
        path.write_text("{")
    run = course.run("grade", course.assignment)
    assert run.exit_code == 1
    assert f"--adjust {course.out / 'marks.csv'}" in run.output
    regrade(course, "--adjust", course.out / "marks.csv")
    assert course.scores() == {"ada": 20, "bo": 12, "cy": None}


def test_a_folder_from_a_newer_grader_is_left_alone(course):
    (course.out / ".grader" / "class.json").write_text('{"format": 2}')
    assert "newer grader" in course.run("grade", course.assignment).output


def test_feedback_has_hidden_cases_only_once_no_work_can_earn_points(week_course, week):
    course = week_course
    lock = map(json.loads, (course.assignment / "cases.lock").read_text("utf-8").splitlines())
    public = [dict(line["values"]["dict"]).get("u") for line in lock if "public" in line]
    prying = f"    if u not in {public}:\n        raise ValueError('saw' + str(u))\n    return"
    course.hand_in({"ada.py": week.huber.replace("    return", prying), "bo.py": week.right})

    def is_revealed(*words):
        regrade(course, *words)
        assert "ValueError: saw" in course.read("ada", "report.html")
        return "ValueError: saw" in course.feedback()["ada.html"]

    assert not is_revealed(course.submissions)
    assert is_revealed("--reveal")
    assert not is_revealed()
    # Work that is nine days late keeps a tenth of its score.
    nearly_over = (datetime.now(timezone.utc) - timedelta(days=8.9)).isoformat(timespec="seconds")
    course.edit("2030-03-15T23:59:00-05:00", nearly_over)
    assert not is_revealed()
    course.edit("percent_a_day: 10", "percent_a_day: 12")
    assert is_revealed()
    assert not is_revealed("--adjust", course.sheet("student,due\nNot Yet,2999-01-01\n"))
    course.edit("late: {", "# late: {")
    assert not is_revealed()


def test_feedback_does_not_tell_whether_a_secret_value_is_right(week_course, secret):
    course = week_course
    course.assignment = secret
    course.hand_in({"right/solution.py": "gamma = 0.25\n", "wrong/solution.py": "gamma = 0.75\n"})
    regrade(course, course.submissions)
    assert course.column("gamma") == {"right": "5", "wrong": "0"}
    right, wrong = course.feedback().values()
    assert right.replace("0.25", "0.75").replace("right", "wrong") == wrong.replace(
        "right", "wrong"
    )


def test_no_feedback_goes_out_while_a_hint_holds_a_secret_value(week_course, week):
    course = week_course
    (course.assignment / "values.py").write_text("gamma = 0.2537194816\n")
    course.edit(
        "functions:",
        "variables:\n  gamma: {type: float, points: 5, prompt: Guess., reference: 'values:gamma', "
        "secret: true}\nfunctions:",
    )
    assert CliRunner().invoke(main, ["lock", str(course.assignment)]).exit_code == 0
    course.hand_in({"ada.py": week.right})
    regrade(course, course.submissions)
    course.edit("beyond delta?", "beyond delta, say at 0.2537194816?")
    assert "There is no feedback.zip" in regrade(course)
    assert not (course.out / "feedback.zip").exists()
    regrade(course, "--reveal")
    assert list(course.feedback()) == ["ada.html"]
