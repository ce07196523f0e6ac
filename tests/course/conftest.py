"""Made-up classes, and a quick way to read what `grader grade` wrote."""

import csv
import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from grader.cli import main

LATE_POLICY = "\nlate: {due: 2030-03-15T23:59:00-05:00, grace_minutes: 15, percent_a_day: 10}\n"


HOMEWORK = """\
grader: 1
seed: 1
title: Step sizes
functions:
  step_size:
    signature: "(B: float, L: float, T: int) -> float"
    prompt: Return B / (L sqrt(T)).
    reference: reference:step_size
    tests:
      - {name: any, points: 8, given: {B: {float: [1, 5]}, L: {float: [1, 5]}, T: {int: [2, 50]}}}
  iterations_needed:
    signature: "(B: float, L: float, eps: float) -> int"
    prompt: Return the least T for which L B / sqrt(T) is at most eps.
    reference: reference:iterations_needed
    tests:
      - name: any
        points: 12
        cases: [{B: 1.0, L: 2.0, eps: 0.3}, {B: 2.0, L: 3.0, eps: 0.7}]
        hidden_cases: [{B: 1.5, L: 1.0, eps: 0.4}, {B: 4.0, L: 1.0, eps: 0.9}]
  step:
    signature: "(x: float, slope: float) -> float"
    prompt: Return x less the slope.
    reference: reference:step
    tests:
      - {name: any, points: 80, given: {x: {float: [-5, 5]}, slope: {float: [-5, 5]}}}
"""


class Answers:
    """Answers to HOMEWORK, with the points that they earn."""

    one = "def step_size(B, L, T):\n    return B / (L * T**0.5)\n"
    wrong = "def step_size(B, L, T):\n    return -1.0\n"
    two = (
        f"import math\n{one}def iterations_needed(B, L, eps):\n"
        "    return math.ceil((L * B / eps) ** 2)\n"
    )
    right = f"{two}def step(x, slope):\n    return x - slope\n"
    one_score, two_score = 8, 20


class Course:
    """A folder with ``class`` in it, graded into ``out``."""

    def __init__(self, folder, assignment):
        self.folder, self.assignment = folder, assignment
        self.submissions, self.out = folder / "class", folder / "out"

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
        """Run a command on ``out``. It starts in this process, and with one job, to be quick."""
        folder = ["--out", self.out, "--jobs", 1] if command == "grade" else [self.out]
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
        run = self.run("grade", self.assignment, self.submissions, *options)
        assert run.exit_code == 0, run.output
        return run.stdout

    def refusal(self, *options):
        run = self.run("grade", self.assignment, self.submissions, *options)
        assert run.exit_code == 1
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
def answers():
    return Answers


@pytest.fixture(scope="session")
def homework(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    (folder / "assignment.yaml").write_text(HOMEWORK, "utf-8")
    (folder / "reference.py").write_text(Answers.right, "utf-8")
    run = CliRunner().invoke(main, ["lock", str(folder)])
    assert run.exit_code == 0, run.output
    return folder


@pytest.fixture
def course(tmp_path, homework):
    return Course(tmp_path, homework)


@pytest.fixture
def own_course(tmp_path, homework):
    """A course with its own copy of the assignment, which has a late policy."""
    assignment = shutil.copytree(homework, tmp_path / "homework")
    (assignment / "assignment.yaml").write_text(HOMEWORK + LATE_POLICY, "utf-8")
    return Course(tmp_path, assignment)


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
def new_week_course(root):
    """Make a course whose assignment is quick to grade, with more YAML if any is given."""

    def make(folder, more=""):
        week3 = shutil.copytree(root / "tests" / "format_1" / "week3", folder / "week3")
        course = Course(folder, week3)
        with open(course.assignment / "assignment.yaml", "a", encoding="utf-8") as spec:
            spec.write(more)
        return course

    return make


@pytest.fixture
def week_course(tmp_path, new_week_course):
    return new_week_course(tmp_path, LATE_POLICY)


@pytest.fixture
def copy_course(tmp_path):
    """Copy a course that has been graded once for many tests."""

    def copy(original, name="copy"):
        folder = shutil.copytree(original.folder, tmp_path / name)
        course = Course(folder, folder / original.assignment.name)
        course.submissions = course.folder / original.submissions.name
        return course

    return copy
