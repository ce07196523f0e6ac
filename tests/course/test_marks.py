"""Questions: marks by sheet and as the marking page gives them, and all that follows them."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from grader.course.marking.marks import Conflict, Marking
from grader.errors import UserError

QUESTIONS = """\
questions:
  proof: {points: 30, prompt: Prove the bound., rubric: {Expands the square: 10, Telescopes: 20}}
late: {due: 2030-03-15T23:59:00-05:00, percent_a_day: 10}
"""
CANVAS = """\
Student,ID,SIS Login ID,Section,My assignment (7)
    Points Possible,,,,50.00
"Example, Ada",101,ada,A,
"Sample, Bo",102,bo,A,
"Madeup, Cy",103,cy,A,
"""
ADA, BO, CY = "Example, Ada", "Sample, Bo", "Madeup, Cy"


def notebook(code, answer):
    cells = [("code", code), ("markdown", f"## Question: proof\n\n{answer}")]
    cells = [{"cell_type": kind, "metadata": {}, "source": text} for kind, text in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


@pytest.fixture(scope="module")
def graded(tmp_path_factory, new_week_course, week):
    course = new_week_course(tmp_path_factory.mktemp("marks"), QUESTIONS)
    course.hand_in(
        {
            "ada.ipynb": notebook(week.right, "The sum telescopes."),
            "bo/solution.py": week.huber,
            "bo/proof.pdf": "%PDF-1.4",
            "cy/first.py": week.huber + "def shrink(v, weight):\n    return v\n",
            "cy/second.py": week.right,
        }
    )
    course.grade("--gradebook", course.sheet(CANVAS, "canvas.csv"))
    return course


@pytest.fixture
def course(graded, copy_course):
    return copy_course(graded)


def mark(marking, folder, *items, by="Tam", **more):
    current = marking.ruling(folder, "proof")
    more = {"replaces": current and current.at, "work": marking.digest(folder, "proof")} | more
    return marking.mark(folder, "proof", items=items, by=by, **more)


def gradebook(course):
    return {row["Student"]: row["My assignment (7)"] for row in course.rows("gradebook.csv")[1:]}


def test_a_score_stays_empty_until_its_questions_are_marked(graded):
    assert graded.scores() == {ADA: None, BO: None, CY: None}
    assert graded.column("status") == {ADA: "unmarked", BO: "unmarked", CY: "ambiguous"}
    assert graded.column("huber") == {ADA: "10", BO: "10", CY: ""}
    assert set(graded.column("max_score").values()) == {"50"}
    assert gradebook(graded) == {}
    assert graded.results("ada")["score"] is None


def test_the_folder_alone_holds_what_a_marker_needs(graded):
    marking = Marking(graded.out)
    assert "telescopes" in marking.report("ada").answers["proof"][0].text
    assert marking.writing("bo").documents == {"proof.pdf": b"%PDF-1.4"}
    assert list(marking.report("cy").candidates) == ["first.py", "second.py"]
    assert [queued.answered for queued in marking.queue("proof")] == [True, False, False]
    assert "9c1e40bd" not in (graded.out / ".grader" / "class.json").read_text("utf-8")
    with pytest.raises(UserError, match="not a folder of results"):
        Marking(graded.submissions)


def test_a_sheet_gives_marks_and_lateness_applies_to_the_whole(course):
    assert "above the maximum of proof, 30" in course.adjust("student,proof\nada,31\n").output
    assert "above the maximum of huber, 10" in course.adjust("student,huber\nada,11\n").output
    course.adjust(
        "student,Proof,shrink,submitted,file,note\n"
        "ada,20,,2030-03-16 12:00,,\n"
        "bo,30,5,,,Nearly\n"
        "cy,0,,,second.py,\n"
    )
    assert course.scores() == {ADA: 36, BO: 45, CY: 20}
    assert set(course.column("status").values()) == {"graded"}
    assert (course.column("proof")[BO], course.column("shrink")[BO]) == ("30", "5")
    assert gradebook(course) == {ADA: "36.00", BO: "45.00", CY: "20.00"}
    for folder in ("ada", "bo"):
        results = course.results(folder)
        assert results["score"] == sum(entry["score"] for entry in results["tests"])


def test_files_are_not_offered_as_ready_while_an_answer_waits_for_marks(course):
    said = course.run("grade", course.assignment).output
    assert "To import after marking:" in said
    assert "To hand out after marking:" in said
    marks = course.sheet("student,proof\nada,5\nbo,5\n")
    said = course.run("grade", course.assignment, "--adjust", marks).output
    assert "To import:" in said
    assert "To hand out:" in said


def test_sheets_gradebook_and_feedback_follow_marks_and_their_items(course):
    marking = Marking(course.out)
    mark(marking, "ada", "Expands the square", "Telescopes", comment="Well argued")
    mark(marking, "bo", "Telescopes", points=1)
    mark(marking, "cy", comment="Ask for the proof")
    marking.set_item("proof", "Telescopes", 15, by="Tam")
    marking.rule("cy", "file", "first.py", by="Tam")
    marking.publish()
    assert course.scores() == {ADA: 45, BO: 26, CY: None}
    assert course.column("status")[CY] == "unmarked"
    assert gradebook(course) == {ADA: "45.00", BO: "26.00"}
    assert "Well argued" in course.feedback()["ada.html"]

    course.edit("Telescopes: 20", "Telescopes: 18")
    course.edit("Expands the square", "Expands it")
    course.run("grade", course.assignment)
    assert course.scores() == {ADA: None, BO: 29, CY: None}
    assert "its rubric has lost" in course.column("note")[ADA]


def test_a_mark_that_cannot_be_right_is_refused(course):
    marking = Marking(course.out)
    for items, points in ((["Telescopes"], 11), ([], -1), ([], float("nan")), (["Rhymes"], None)):
        with pytest.raises(UserError):
            mark(marking, "ada", *items, points=points)
    with pytest.raises(UserError, match="not among the files"):
        marking.rule("cy", "file", "third.py", by="Tam")
    assert marking.standing("ada") == marking.standing("cy") == []


def test_a_mark_outlives_a_resubmission_and_is_flagged_if_its_answer_changed(course, week):
    marking = Marking(course.out)
    mark(marking, "ada", "Telescopes")
    sheet = course.sheet("student,proof\nbo,5\n")
    course.run("grade", course.assignment, "--adjust", sheet)

    def states_after(files):
        course.hand_in(files)
        course.run("grade", course.assignment, course.submissions, "--adjust", sheet)
        return {queued.folder: queued.state for queued in marking.queue("proof")}

    same_answer = {"ada.ipynb": notebook(week.huber, "The sum telescopes.")}
    assert states_after(same_answer)["ada"] == "marked"
    other_answers = {"ada.ipynb": notebook(week.huber, "It does not."), "bo/proof.pdf": "%PDF-2"}
    assert states_after(other_answers) == {"ada": "changed", "bo": "changed", "cy": "unmarked"}
    assert course.scores() == {ADA: 30, BO: 15, CY: None}
    assert "has changed" in course.column("note")[ADA]

    mark(marking, "bo", points=6)
    assert states_after({})["bo"] == "marked"
    assert course.scores()[BO] == 16


def test_a_changed_picture_is_a_changed_answer_and_the_earlier_one_is_kept(course, week):
    def hand_in(picture):
        answer = notebook(week.right, "![my proof](proof.png)")
        course.hand_in({"di/hw.ipynb": answer, "di/proof.png": picture})
        course.run("grade", course.assignment, course.submissions)

    marking = Marking(course.out)
    hand_in("one")
    mark(marking, "di", "Telescopes")
    first = marking.writing("di")
    hand_in("two")
    assert "has changed" in course.column("note")["di"]
    assert marking.earlier("di", "proof") == first != marking.writing("di")


def test_a_chosen_file_brings_its_own_answer_and_a_choice_is_never_ignored(course, week):
    files = {
        "v1.ipynb": (week.huber, "By induction."),
        "v2.ipynb": (week.shrink, "By telescoping."),
    }
    course.hand_in({f"di/work/{name}": notebook(*cells) for name, cells in files.items()})
    sheet = course.sheet("student,file\ndi,V1.ipynb\ncy,third.py\n")
    course.run("grade", course.assignment, course.submissions, "--adjust", sheet)
    assert course.column("huber")["di"] == "10"
    answer = Marking(course.out).report("di").answers["proof"]
    assert [block.text for block in answer] == ["By induction."]
    assert "Choose first.py or second.py" in course.column("note")[CY]


def test_two_markers_lose_no_mark_and_overwrite_none_unseen(course):
    def add_points(folder):
        marking, added = Marking(course.out), 0
        while added < 5:
            seen = marking.ruling(folder, "proof")
            try:
                points = (seen.number if seen else 0) + 1
                mark(marking, folder, points=points, replaces=seen and seen.at)
            except Conflict:
                continue
            added += 1

    with ThreadPoolExecutor(4) as markers:
        list(markers.map(add_points, ["ada", "ada", "bo", "bo"]))
    assert [queued.points for queued in Marking(course.out).queue("proof")] == [10, None, 10]
    with pytest.raises(Conflict, match="Tam has changed"):
        mark(Marking(course.out), "ada", points=1, by="Uma", replaces=None)


MARKER = """
import itertools, pathlib, sys
from grader.course.marking.marks import Marking
marking, seen = Marking(pathlib.Path(sys.argv[1])), None
for number in itertools.count():
    mark = dict(points=1, comment=str(number), by="Tam", work="", replaces=seen)
    seen = marking.mark("ada", "proof", **mark).at
    print(number, flush=True)
"""


def test_a_saved_mark_survives_sigkill(course):
    with subprocess.Popen(
        [sys.executable, "-c", MARKER, course.out], stdout=subprocess.PIPE
    ) as run:
        saved = [run.stdout.readline() for _ in range(5)]
        run.send_signal(signal.SIGKILL)
        saved += run.stdout.readlines()
    assert int(Marking(course.out).ruling("ada", "proof").note) >= int(saved[-1])


def test_marks_travel_between_folders_and_the_later_one_counts(graded, copy_course):
    mine, theirs = copy_course(graded, "mine"), copy_course(graded, "theirs")
    here, there = Marking(mine.out), Marking(theirs.out)
    mark(there, "bo", points=1, by="Uma")
    mark(here, "bo", points=2)
    there.set_item("proof", "Sign error: step 2", -2.125, by="Uma")
    comment = '=Nearly,\nbut see "step 2".'
    mark(there, "ada", "Telescopes", "Sign error: step 2", points=0.5, comment=comment, by="Uma")
    there.rule("ada", "due", "2030-03-20 12:00", note="Travel", by="Uma")
    there.rule("cy", "file", "second.py", by="Uma")
    there.rule("cy", "huber", "2.5", note="Copied", by="Uma")

    printed = mine.adjust(there.sheet().decode(), name="marks.csv").output
    assert "kept the later bo, proof 2, from Tam" in printed
    for folder in ("ada", "cy"):
        assert here.standing(folder) == there.standing(folder)
    assert mine.scores() == {ADA: 38.375, BO: 12, CY: None}

    # Every marker's sheet has this name, so one must not take away another's marks.
    mine.adjust("student,proof\ncy,1\n", name="marks.csv")
    mine.adjust(Marking(graded.out).sheet().decode(), name="marks.csv")
    assert mine.scores() == {ADA: 38.375, BO: 12, CY: 13.5}


def test_giving_the_same_sheet_again_undoes_nothing_that_a_marker_did_since(course):
    sheet = "student,proof,points\nada,10,\nbo,10,-1\n"
    course.adjust(sheet)
    marking = Marking(course.out)
    mark(marking, "ada", points=12)
    penalty = marking.standing("bo")[-1]
    marking.withdraw("bo", "points", key=penalty.key, by="Tam", replaces=penalty.at)
    assert course.adjust(sheet).output.count("kept the later") == 2
    assert course.scores() == {ADA: 32, BO: 20, CY: None}
    assert "proof 12, from Tam" in course.adjust(sheet.replace("ada,10", "ada,11")).output
    assert course.scores() == {ADA: 31, BO: 20, CY: None}
