"""Made-up classes, and a quick way to read what `grader grade` wrote."""

import csv
import json
import shutil
import zipfile

import pytest
import yaml
from click.testing import CliRunner

from grader.cli import main

LATE_POLICY = "\nlate: {due: 2030-03-15T23:59:00-05:00, grace_minutes: 15, percent_a_day: 10}\n"


class Answers:
    """Answers to the two quickest functions of convex-gd, with the points that they earn."""

    one = "def step_size(B, L, T):\n    return B / (L * T**0.5)\n"
    wrong = "def step_size(B, L, T):\n    return -1.0\n"
    two = (
        f"import math\n{one}def iterations_needed(B, L, eps):\n"
        "    return math.ceil((L * B / eps) ** 2)\n"
    )

    def __init__(self, folder):
        functions = yaml.safe_load((folder / "assignment.yaml").read_text("utf-8"))["functions"]
        worth = {name: sum(t["points"] for t in f["tests"]) for name, f in functions.items()}
        self.worth = worth
        self.one_score = worth["step_size"]
        self.two_score = worth["step_size"] + worth["iterations_needed"]


class Course:
    """A folder with ``class`` in it, graded into ``out``."""

    def __init__(self, folder, grader):
        self.folder, self._grader = folder, grader
        self.submissions, self.out = folder / "class", folder / "out"
        self.assignment = "convex-gd"

    def hand_in(self, files):
        for name, text in files.items():
            (self.submissions / name).parent.mkdir(parents=True, exist_ok=True)
            (self.submissions / name).write_text(text, "utf-8")

    def download(self, files):
        self.submissions = self.folder / "submissions.zip"
        with zipfile.ZipFile(self.submissions, "w") as archive:
            for name, text in files.items():
                archive.writestr(name, text)

    def sheet(self, text, name="sheet.csv"):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_text(text, "utf-8", newline="")
        return self.folder / name

    def edit(self, old, new):
        spec = self.assignment / "assignment.yaml"
        text = spec.read_text("utf-8")
        assert old in text
        spec.write_text(text.replace(old, new, 1), "utf-8")

    def adjust(self, text, *options, name="sheet.csv"):
        """Give the class on record a sheet."""
        return self.run("grade", self.assignment, "--adjust", self.sheet(text, name), *options)

    def run(self, command, *words):
        """Run a command on ``out`` in this process, which saves starting one."""
        folder = ["--out", self.out] if command == "grade" else [self.out]
        words = map(str, [command, *folder, *words])
        return CliRunner().invoke(main, list(words), catch_exceptions=False)

    def feedback(self):
        with zipfile.ZipFile(self.out / "feedback.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def column(self, title):
        return {row["student"]: row[title] for row in self.rows()}

    def arguments(self, *options):
        return ["grade", self.assignment, self.submissions, "--out", self.out, *options]

    def grade(self, *options):
        run = self._grader(*self.arguments(*options))
        assert run.returncode == 0, run.stdout + run.stderr
        return run.stdout

    def grade_here(self):
        run = self.run("grade", self.assignment, self.submissions)
        assert run.exit_code == 0, run.output
        return run.output

    def refusal(self, *options):
        run = self._grader(*self.arguments(*options))
        assert run.returncode == 1
        (line,) = run.stderr.splitlines()
        return line

    def rows(self, name="grades.csv", **dialect):
        with open(self.out / name, encoding="utf-8-sig", newline="") as sheet:
            return list(csv.DictReader(sheet, **dialect))

    def scores(self, by="student"):
        return {row[by]: float(row["score"]) if row["score"] else None for row in self.rows()}

    def read(self, folder, name):
        return (self.out / "students" / folder / name).read_text("utf-8")

    def results(self, folder):
        return json.loads(self.read(folder, "results.json"))


@pytest.fixture(scope="session")
def answers(root):
    return Answers(root / "assignments" / "convex-gd")


@pytest.fixture
def course(tmp_path, grader):
    return Course(tmp_path, grader)


@pytest.fixture
def own_course(course, root):
    """A course with its own copy of the assignment, which has a late policy."""
    course.assignment = course.folder / "homework"
    shutil.copytree(root / "assignments" / "convex-gd", course.assignment)
    with open(course.assignment / "assignment.yaml", "a", encoding="utf-8") as spec:
        spec.write(LATE_POLICY)
    return course


class Week:
    """Answers to a small assignment: huber is worth 4 and 6 points, and shrink 10."""

    huber = (
        "def huber(u, delta):\n"
        "    return u * u / 2 if abs(u) <= delta else delta * (abs(u) - delta / 2)\n"
    )
    shrink = "def shrink(v, weight):\n    return v - v.clip(-weight, weight)\n"
    right = huber + shrink


@pytest.fixture(scope="session")
def week():
    return Week


@pytest.fixture(scope="session")
def new_week_course(root, grader):
    """Make a course whose assignment is quick to grade, with more YAML if any is given."""

    def make(folder, more=""):
        course = Course(folder, grader)
        course.assignment = shutil.copytree(root / "tests" / "format_1" / "week3", folder / "week3")
        with open(course.assignment / "assignment.yaml", "a", encoding="utf-8") as spec:
            spec.write(more)
        return course

    return make


@pytest.fixture
def week_course(tmp_path, new_week_course):
    return new_week_course(tmp_path, LATE_POLICY)


@pytest.fixture
def copy_course(tmp_path, grader):
    """Copy a course that has been graded once for many tests."""

    def copy(original, name="copy"):
        course = Course(shutil.copytree(original.folder, tmp_path / name), grader)
        course.assignment = course.folder / original.assignment.name
        course.submissions = course.folder / original.submissions.name
        return course

    return copy
