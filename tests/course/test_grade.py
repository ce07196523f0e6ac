"""`grader grade`: what it writes, what it refuses and what it does again."""

import json
import os
import zipfile

import pytest


def test_a_class_gets_its_sheet_reports_and_index(course, answers, grader):
    course.hand_in(
        {
            "Zoë Example.py": answers.right,
            "bo/solution.py": answers.one,
            "cy/essay.txt": "No code here.",
            "=1+1.py": answers.wrong,
        }
    )
    run = grader(*course.arguments())
    printed = run.stdout

    assert run.returncode == 0
    assert course.scores() == {"Zoë Example": 100, "bo": answers.one_score, "cy": None, "'=1+1": 0}
    rows = {row["student"]: row for row in course.rows()}
    assert list(rows["bo"])[:5] == ["student", "id", "status", "score", "max_score"]
    assert (rows["bo"]["step_size"], rows["bo"]["step"]) == (str(answers.one_score), "0")
    assert (rows["cy"]["status"], rows["cy"]["step"]) == ("no-code", "")
    assert rows["cy"]["note"] in printed
    assert course.results("cy")["score"] is None
    results = course.results("bo")
    assert results["score"] == sum(test["score"] for test in results["tests"]) == answers.one_score
    assert "Zoë Example" in course.read("Zoë Example", "report.html")
    assert printed.splitlines()[-1].endswith(str(course.out / "index.html"))
    assert course.rows("changes.csv") == []
    with zipfile.ZipFile(course.out / "feedback.zip") as feedback:
        assert answers.one.splitlines()[0] in feedback.read("bo.html").decode()


def test_a_solution_with_a_chain_of_modules_is_one_student_in_any_order(course, answers):
    modules = {"z.py": "from b import *\n", "b.py": "from a import *\n", "a.py": answers.one}
    course.hand_in({"solution.py": "from z import *\n", **modules})
    course.grade()
    assert course.scores() == {"class": answers.one_score}


def test_the_number_of_jobs_changes_nothing(course, answers):
    course.hand_in({"a.py": answers.one, "b.py": answers.wrong, "c.py": answers.two})
    written = []
    for jobs in (1, 3):
        course.out = course.folder / f"out{jobs}"
        course.grade("--jobs", jobs)
        written.append([course.rows(), *map(course.results, "abc")])
    assert written[0] == written[1]


def test_running_again_grades_only_what_changed(course, answers):
    course.hand_in({f"{name}.py": answers.one for name in ("same", "better", "gone", "damaged")})
    course.grade()
    mine = [course.out / "notes.txt", course.out / "students" / "better" / "notes.txt"]
    for path in mine:
        path.write_text("mine")
    (course.out / "students" / "same" / "report.html").unlink()
    (course.out / "students" / "damaged" / "grade.json").write_text("{")
    (course.out / "grades.csv").write_text("edited")
    (course.submissions / "gone.py").unlink()
    course.hand_in({"better.py": answers.two, "new.py": answers.wrong})

    assert "3 now, 2 unchanged" in course.grade()
    one, two = str(answers.one_score), str(answers.two_score)
    assert [
        (r["student"], r["before"], r["after"], r["why"]) for r in course.rows("changes.csv")
    ] == [
        ("better", one, two, "the submission changed"),
        ("new", "", "0", "new submission"),
    ]
    assert "same" in course.read("same", "report.html")
    assert course.scores()["gone"] == answers.one_score
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert [path.read_text() for path in course.out.glob("*-edited-*")] == ["edited"]


def test_names_and_output_that_are_not_even_unicode_stay_text(course, answers, grader):
    odd = "print('\\ud800')\ndef step_size(B, L, T):\n    raise ValueError('\\ud800\\x1b')\n"
    course.hand_in({os.fsdecode(b"a\xff.py"): answers.one, "b\x1b[2J\n.py": odd})
    run = grader(*course.arguments())
    assert run.returncode == 0
    assert "\x1b" not in run.stdout
    assert list(course.scores().values()) == [answers.one_score, 0]


def test_another_assignment_or_grader_means_another_grade(own_course, answers):
    course = own_course
    course.hand_in({"ada.py": answers.one, "bo.py": answers.one})
    course.grade()
    stored = json.loads(course.read("ada", "grade.json"))
    stored["inputs"]["grader"] = "an older one"
    (course.out / "students" / "ada" / "grade.json").write_text(json.dumps(stored))
    assert "1 now, 1 unchanged" in course.grade()

    course.edit("points: 8", "points: 18")
    assert "2 now, 0 unchanged" in course.grade()
    assert {row["why"] for row in course.rows("changes.csv")} == {"the assignment changed"}


def test_a_report_withholds_cases_that_stay_hidden(own_course, answers):
    course = own_course
    course.hand_in({"ada.py": answers.one})
    course.grade()
    stored = json.loads(course.read("ada", "grade.json"))
    stored["grade"]["functions"][0]["tests"][0].update(
        public=None, hidden={"headline": "a secret input failed.", "case_id": "c0ffee"}
    )
    stored["grade"]["functions"][0]["started"] = True

    def report_from_stored_grade():
        stored["inputs"] = json.loads(course.read("ada", "grade.json"))["inputs"]
        (course.out / "students" / "ada" / "grade.json").write_text(json.dumps(stored))
        course.grade()
        return course.read("ada", "report.html")

    assert "secret input" in report_from_stored_grade()
    with open(course.assignment / "assignment.yaml", "a", encoding="utf-8") as spec:
        spec.write("visibility: hidden\n")
    course.grade()
    assert "secret input" not in report_from_stored_grade()
    assert "secret input" in course.read("ada", "results.json")


@pytest.mark.parametrize("name", ["index.html", "students/ada/report.html"])
def test_a_file_that_the_grader_did_not_write_is_never_replaced(course, answers, name):
    course.hand_in({"ada.py": answers.one})
    (course.out / name).parent.mkdir(parents=True)
    (course.out / name).write_text("mine")
    assert "in the way" in course.refusal()
    assert (course.out / name).read_text() == "mine"


def test_bad_paths_get_one_line_and_nothing_is_written(course, answers):
    assert str(course.submissions) in course.refusal()
    course.submissions.mkdir()
    assert "no submissions" in course.refusal()
    course.hand_in({"ada.py": answers.one})
    assert "--scale needs --gradebook" in course.refusal("--scale")
    assert "where results go" in course.refusal("--gradebook", course.out / "gradebook.csv")
    assert not course.out.exists()
    course.out.write_text("mine")
    assert "is a file" in course.refusal()
    course.out = course.submissions / "out"
    assert "inside the submissions" in course.refusal()


def test_a_broken_check_empties_only_the_scores_that_needed_it(own_course, answers):
    course = own_course
    course.edit("    tests:", "    expect: {error: 1 // 0, at_most: 1}\n    tests:")
    course.hand_in({"ada.py": answers.one, "bo.py": answers.two.replace("step_size", "other")})

    assert course.run("grade", course.assignment, course.submissions).exit_code == 1
    assert course.scores() == {"ada": None, "bo": answers.two_score - answers.one_score}
    assert "ZeroDivisionError" in course.rows()[0]["note"]
    with zipfile.ZipFile(course.out / "feedback.zip") as feedback:
        assert feedback.namelist() == ["bo.html"]
    assert "Traceback" in course.read("ada", "faults.txt")

    assert course.run("grade", course.assignment).exit_code == 1
    assert course.adjust("student,step_size\nada,3\n").exit_code == 0
    assert (course.scores()["ada"], course.column("status")["ada"]) == (3, "graded")
    assert "Traceback" not in course.feedback()["ada.html"]
