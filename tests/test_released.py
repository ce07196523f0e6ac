"""What earlier releases stored keeps opening: assignments, a class and folders of results."""

import csv
import shutil
import zipfile

import pytest


@pytest.fixture
def released(tmp_path, root):
    return shutil.copytree(root / "tests" / "format_1", tmp_path / "released")


def grades(out):
    with open(out / "grades.csv", encoding="utf-8-sig", newline="") as sheet:
        return list(csv.DictReader(sheet))


def test_the_class_opens_with_its_rulings(grader, released):
    grader("grade", "week3", "class", "--out", "results", cwd=released, check=True)
    assert [row["score"] for row in grades(released / "results")] == ["20", "16", "5"]


def test_an_assignment_that_borrows_bundled_functions_still_grades(grader, released, root):
    answer = root / "examples" / "class" / "ada_example.py"
    grader("grade", "midterm", answer, "--out", "out", cwd=released, check=True)
    (row,) = grades(released / "out")
    assert (row["score"], row["step_size"], row["gd"]) == ("40", "10", "30")


def test_the_class_outlives_one_resubmission_and_an_edit(grader, released, edit):
    out = released / "results"
    shutil.copy(released / "class" / "ada_example.py", released / "bo_example.py")
    grader("grade", "week3", "bo_example.py", "--out", out, cwd=released, check=True)
    assert [(row["status"], row["score"]) for row in grades(out)] == [
        *[("graded", "20"), ("graded", "22"), ("no-code", "5")]
    ]
    assert "bo_example,,16,22" in (out / "changes.csv").read_text("utf-8")
    assert "np.sign" in (out / "students/ada_example/earlier/report.html").read_text("utf-8")

    # The folder has none of Ada's code, so only Bo's can be graded again.
    edit(released / "week3" / "assignment.yaml", "Which way", "Where")
    grader("grade", "week3", "--out", out, cwd=released, check=True)
    assert [(row["status"], row["score"]) for row in grades(out)] == [
        *[("stale", "20"), ("graded", "22"), ("no-code", "5")]
    ]


def test_the_folder_is_not_taken_over_by_another_assignment(grader, released):
    run = grader("grade", "midterm", "class", "--out", "results", cwd=released)
    assert 'holds the results of "My assignment"' in run.stderr


def test_lateness_and_the_platforms_names_outlive_the_download(grader, released):
    with open(released / "week3" / "assignment.yaml", "a", encoding="utf-8") as spec:
        spec.write("late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}\n")
    grader("grade", "week3", "--out", "results-blackboard", cwd=released, check=True)
    # 14 points, two days late with an extension of one.
    assert [row["score"] for row in grades(released / "results-blackboard")] == ["12.6"]

    older = released / "exampleada_101_9000_hw.py"
    shutil.copy(released / "class" / "bo_example.py", older)
    grader("grade", "week3", older, "--out", "results-canvas", cwd=released, check=True)
    (row,) = grades(released / "results-canvas")
    assert row["score"] == "20"
    assert "Marked late" in row["note"]
    with zipfile.ZipFile(released / "results-canvas" / "feedback.zip") as feedback:
        assert feedback.namelist() == ["exampleada_LATE_101_9001_feedback.html"]


@pytest.fixture
def ruled(released):
    """A class as it was stored before rulings were a log, with marks, points and an extension."""
    with open(released / "week3" / "assignment.yaml", "a", encoding="utf-8") as spec:
        spec.write(
            "questions:\n  proof: {points: 10, prompt: Prove the bound., "
            "rubric: {Expands the square: 4, Telescopes: 6}}\n"
            "late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}\n"
        )
    return released / "ruled"


def test_stored_rulings_keep_their_scores_and_reasons(grader, ruled):
    # A penalty was withdrawn on the marking page after both of these sheets were written.
    for options in ([], ["--adjust", "first.csv"], ["--adjust", "marks-before-appeal.csv"]):
        run = grader("grade", "../week3", "--out", "results", *options, cwd=ruled, check=True)
        rows = grades(ruled / "results")
        assert [(row["score"], row["note"]) for row in rows] == [
            *[("30", ""), ("12.5", ""), ("17.1", "")]
        ]
        assert 'No submission is from "Di Tardy" yet' in run.stdout
    with zipfile.ZipFile(ruled / "results" / "feedback.zip") as feedback:
        text = "".join(feedback.read(name).decode() for name in feedback.namelist())
    for reason in ("the handout rules out", "Found an erratum", "Drops a term", "last distance"):
        assert reason in text


def test_a_sheet_from_before_the_log_can_still_be_corrected(grader, ruled, edit):
    edit(ruled / "first.csv", "bo,4,-2,", "bo,4,-3,")
    grader("grade", "../week3", "--out", "results", "--adjust", "first.csv", cwd=ruled, check=True)
    assert [row["score"] for row in grades(ruled / "results")] == ["30", "11.5", "17.1"]
