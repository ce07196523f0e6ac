"""Whatever a folder has been through, its grades are those of a fresh run on the latest work."""

import os
import re
import shutil
import zipfile
from datetime import datetime

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.cli import main

from .conftest import Course, Week

WRONG_SHRINK = "def shrink(v, weight):\n    return v - weight\n"
WORKS = [
    {"solution.py": Week.right},
    {"solution.py": Week.huber + WRONG_SHRINK},
    # Which file is the answer depends on whether shrink is asked for.
    {"hw.py": Week.huber + WRONG_SHRINK, "hw_final.py": Week.right},
    {"part1.py": Week.huber, "part2.py": Week.shrink},
]
STUDENTS = ["Ada Example", "Bo Sample"]

STEPS = st.one_of(
    st.tuples(st.just("edit"), st.booleans(), st.sampled_from([6, 16])),
    st.tuples(st.just("download"), st.integers(1, 4)),
    st.tuples(
        st.just("rule"),
        st.sampled_from(["Untidy", "Erratum"]),
        st.dictionaries(st.sampled_from(STUDENTS), st.sampled_from([-3, 1, 2])),
    ),
)


@pytest.fixture(scope="module")
def versions(tmp_path_factory, root):
    """An assignment without shrink, and the same with it."""
    folder = tmp_path_factory.mktemp("versions")
    both = shutil.copytree(root / "tests" / "format_1" / "week3", folder / "both")
    one = shutil.copytree(both, folder / "one", ignore=shutil.ignore_patterns("shrink"))
    spec = (one / "assignment.yaml").read_text("utf-8")
    (one / "assignment.yaml").write_text(spec.partition("  shrink:")[0], "utf-8")
    assert CliRunner().invoke(main, ["lock", str(one)]).exit_code == 0
    return {False: one, True: both}


def moodle_zip(path, day, works):
    """A download on a day of March 2024, which has no submission times."""
    with zipfile.ZipFile(path, "w") as archive:
        for number, (student, files) in enumerate(works.items(), 11):
            for name, code in files.items():
                place = f"{student}_{number}_assignsubmission_file/{name}"
                archive.writestr(zipfile.ZipInfo(place, (2024, 3, day, 12, 0, 0)), code)
    return path


def download(course, day):
    works = {name: WORKS[(day + position) % len(WORKS)] for position, name in enumerate(STUDENTS)}
    return moodle_zip(course.folder / "download.zip", day, works)


def grade(course, *words):
    run = course.run("grade", course.assignment, *words)
    assert run.exit_code == 0, run.output
    return run.output


def points_sheet(course, name, rulings):
    rows = [f"{who},{n},{why}\n" for why, own in rulings.items() for who, n in own.items()]
    return course.sheet("student,points,note\n" + "".join(rows), name)


@settings(max_examples=5)
@given(steps=st.lists(STEPS, min_size=3, max_size=5))
@example(steps=[("download", 2), ("download", 1), ("edit", True, 6)])
def test_a_regrade_gives_what_a_fresh_run_gives(tmp_path_factory, versions, steps):
    folder = tmp_path_factory.mktemp("regrade")
    course = Course(folder, shutil.copytree(versions[False], folder / "homework"))
    grade(course, download(course, 1))
    last_day, rulings = 1, {}
    for step in steps:
        match step:
            case "edit", has_shrink, points:
                shutil.rmtree(course.assignment)
                shutil.copytree(versions[has_shrink], course.assignment)
                course.edit("points: 6", f"points: {points}")
                grade(course)
            case "download", day:
                last_day = max(last_day, day)
                grade(course, download(course, day))
            case "rule", reason, own:
                sheet = points_sheet(course, f"{reason}.csv", {reason: own})
                choice = sheet.name if reason in rulings else "none"
                grade(course, "--adjust", sheet, "--corrects", choice)
                rulings[reason] = own

    regraded = [row | {"note": ""} for row in course.rows()]
    course.out = course.folder / "fresh"
    grade(course, download(course, last_day), "--adjust", points_sheet(course, "all.csv", rulings))
    assert regraded == [row | {"note": ""} for row in course.rows()]


def test_work_that_is_only_dated_earlier_is_passed_over_and_flagged(week_course):
    course = week_course
    monday = moodle_zip(course.folder / "monday.zip", 4, {"Ada Example": WORKS[1]})
    friday = moodle_zip(course.folder / "friday.zip", 8, {"Ada Example": WORKS[0]})
    grade(course, friday)
    assert "Kept the later work" in grade(course, monday)
    assert course.scores() == {"Ada Example": 20}
    assert "dated earlier" in course.column("note")["Ada Example"]
    grade(course, friday)
    assert "dated earlier" not in course.column("note")["Ada Example"]
    grade(course, monday, "--replace")
    assert course.scores() == {"Ada Example": 10}


def test_an_unpacked_download_is_dated_by_its_files(week_course, week):
    course = week_course
    for day, work in ((8, week.right), (4, week.huber)):
        course.submissions = course.folder / f"day{day}"
        course.hand_in({"ada/solution.py": work, "bo.py": work})
        for path in course.submissions.rglob("*.py"):
            os.utime(path, (datetime(2024, 3, day).timestamp(),) * 2)
        grade(course, course.submissions)
    assert course.scores() == {"ada": 20, "bo": 20}


def test_deleting_the_later_of_two_rival_files_settles_the_choice(week_course, week):
    course = week_course
    course.hand_in({"ada/old.py": week.huber, "ada/new.py": week.shrink, "bo.py": week.right})
    os.utime(course.submissions / "ada" / "old.py", (datetime(2024, 3, 4).timestamp(),) * 2)
    grade(course, course.submissions)
    (course.submissions / "ada" / "new.py").unlink()
    grade(course, course.submissions)
    assert course.scores() == {"ada": 10, "bo": 20}


@pytest.mark.parametrize("second", ["one", "two"])
def test_a_second_section_does_not_replace_a_namesake(week_course, week, second):
    course = week_course
    course.submissions = course.folder / "one"
    course.hand_in({"sam.py": week.right, "ada.py": week.right})
    grade(course, course.submissions)
    shutil.rmtree(course.submissions)
    course.submissions = course.folder / second
    course.hand_in({"sam.py": week.huber, "bo.py": week.right})
    run = course.run("grade", course.assignment, course.submissions)
    assert re.search("add --replace.*rename sam.py", run.output)
    assert course.scores() == {"ada": 20, "sam": 20}
    (course.submissions / "sam.py").rename(course.submissions / "sam b.py")
    grade(course, course.submissions)
    assert course.scores() == {"ada": 20, "bo": 20, "sam": 20, "sam b": 10}


@pytest.mark.parametrize("names", [["sam"], ["sam", "lee"]])
def test_sections_with_their_own_gradebooks_keep_their_namesakes(week_course, week, names):
    course = week_course
    top = "Student,ID,Section,My assignment (7)\nPoints Possible,,,20\n"
    for section, (other, work) in enumerate([("ada", week.right), ("bo", week.huber)], 1):
        course.submissions = course.folder / f"section{section}"
        course.hand_in({f"{name}.py": work for name in [*names, other]})
        rows = [f"{name},{section}0{n},A,\n" for n, name in enumerate([*names, other])]
        options = ["--gradebook", course.sheet(top + "".join(rows))]
        run = course.run("grade", course.assignment, course.submissions, *options)
    assert "a name alone does not show" in run.output
    assert set(course.scores().values()) == {20}


@pytest.mark.parametrize(
    ("first", "second"), [("mail/solution.py", "mail/solution.py"), ("a/hw3.py", "b/hw3.py")]
)
def test_two_mailed_files_of_one_name_stay_apart(week_course, week, first, second):
    course = week_course
    course.hand_in({"ada.py": week.right})
    grade(course, course.submissions)
    grade(course, course.sheet(week.right, first))
    mailed = course.sheet(week.huber, second)
    assert "--student" in course.run("grade", course.assignment, mailed).output
    grade(course, mailed, "--student", "cy")
    assert sorted(course.scores().values()) == [10, 20, 20]


def test_mailed_work_is_not_handed_to_the_first_of_two_namesakes(week_course, week):
    course = week_course
    grade(course, course.sheet(week.right, "Sam Sample.py"))
    course.download({f"Sam Sample_{n}_assignsubmission_file/hw.py": week.huber for n in (11, 12)})
    run = course.run("grade", course.assignment, course.submissions)
    assert "could be from Sam Sample (11) or Sam Sample (12)" in run.output
    assert course.scores() == {"Sam Sample": 20}
