"""The run in Gradescope's container, on a lab with staff files, a secret and a question."""

import json
import re
import shutil
import subprocess
import sys
import zipfile

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Gradescope runs Linux")

LAB = {
    "assignment.yaml": """\
grader: 1
title: Lab
files: [helpers.py, data]
late: {due: "2130-03-01T23:59:00-05:00", percent_a_day: 10}
functions:
  scaled:
    signature: "(x: float) -> float"
    prompt: Multiply x by the number in data/scale.txt.
    reference: reference:scaled
    hints:
      - {name: added, say: Multiply., mistakes: [added], credit: 0.4}
      - {name: capped, say: Let it grow., mistakes: [capped], credit: 0.6}
    tests:
      - {name: any, points: 10, cases: [{x: 1.0}, {x: 2.0}], hidden_cases: [{x: 3.5}, {x: 4.5}]}
  inverse:
    signature: "(x: float) -> float"
    prompt: One over x.
    reference: reference:inverse
    expect: {check: "checks:is_inverse"}
    tests:
      - {name: any, points: 20, cases: [{x: 1.0}, {x: 2.0}], hidden_cases: [{x: 4.0}, {x: 8.0}]}
variables:
  gamma: {type: float, points: 5, prompt: The step., reference: "reference:gamma", secret: true}
questions:
  proof: {points: 30, prompt: Prove it.}
""",
    "helpers.py": """\
def scale():
    with open("data/scale.txt") as file:
        return float(file.read())
""",
    "mistakes/scaled/added.py": "def scaled(x):\n    return 3 + x\n",
    # Only the hidden cases show this one.
    "mistakes/scaled/capped.py": "def scaled(x):\n    return 3 * min(x, 3)\n",
    "data/scale.txt": "3\n",
    # It divides by zero on an answer of 0, which its author did not foresee.
    "checks.py": "def is_inverse(result, x):\n    return abs(1 / result - x) < 1e-9\n",
    "reference.py": """\
from helpers import scale

gamma = 0.618034


def scaled(x):
    return scale() * x


def inverse(x):
    return 1 / x
""",
}
RIGHT = LAB["reference.py"]


@pytest.fixture(scope="module")
def source(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    for name, text in LAB.items():
        (folder / "lab" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "lab" / name).write_text(text)
    for command in (["lock"], ["gradescope", "--out", folder / "autograder.zip"]):
        run = grader(*command, folder / "lab")
        assert run.returncode == 0, run.stdout + run.stderr
    zipfile.ZipFile(folder / "autograder.zip").extractall(folder / "source")
    return folder / "source"


def submit(source, root, files, created_at="2130-03-01T12:00:00Z", **metadata):
    """Return the results, and what only staff see."""
    if source != root / "source":
        shutil.copytree(source, root / "source")
    (root / "submission").mkdir()
    for name, text in files.items():
        (root / "submission" / name).write_text(text)
    (root / "submission_metadata.json").write_text(
        json.dumps({"created_at": created_at, **metadata})
    )
    command = [sys.executable, "-m", "grader.platforms.gradescope", root]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    return json.loads((root / "results" / "results.json").read_text("utf-8")), run.stderr


def visible(results):
    shown = [test for test in results["tests"] if test["visibility"] == "visible"]
    return {**results, "score": None, "tests": shown}


@pytest.fixture(scope="module")
def right(source, tmp_path_factory):
    files = {"solution.py": RIGHT, "helpers.py": "def scale():\n    return 0\n"}
    results, _ = submit(source, tmp_path_factory.mktemp("right"), files)
    return results


def test_the_staffs_files_are_used_and_questions_are_left_to_a_person(right):
    assert right["score"] == 35 == sum(test["max_score"] for test in right["tests"])
    assert "A person marks your answers to: proof." in right["output"]


def test_nothing_shows_at_once_of_a_wrong_secret_or_a_fault_on_a_hidden_case(
    source, right, tmp_path
):
    answer = RIGHT.replace("0.618034", "0.5").replace("1 / x", "1 / x if x < 3 else 0.0")
    results, log = submit(source, tmp_path, {"solution.py": answer})
    assert visible(results) == visible(right)
    assert results["score"] == 10 == sum(test["score"] for test in results["tests"])
    (left_open,) = [test for test in results["tests"] if test["max_score"] == 20]
    assert "could not judge" in left_open["output"]
    assert "inverse was not judged" in log and "ZeroDivisionError" in log


def test_a_secret_is_not_given_away_where_points_show_at_once(source, tmp_path, edit):
    shutil.copytree(source, tmp_path / "source")
    for copy in ("public", "whole"):
        spec = tmp_path / "source" / copy / "assignment.yaml"
        edit(spec, "title:", "visibility: visible\ntitle:")
    answer = {"solution.py": RIGHT.replace("0.618034", "0.5")}
    results, _ = submit(tmp_path / "source", tmp_path, answer, "2130-03-02T12:00:00Z")
    assert results["score"] == 27
    assert "not the right value" in json.dumps(visible(results))
    assert "0.618" not in json.dumps(results)


@pytest.mark.parametrize(("closes", "is_shown"), [("2130", False), ("2020", True)])
def test_a_hidden_case_is_shown_only_once_no_work_can_earn_points(
    source, tmp_path, closes, is_shown
):
    dates = {"due_date": "2020-03-01T00:00:00Z", "late_due_date": f"{closes}-03-05T00:00:00Z"}
    answer = RIGHT.replace("0.618034", "0.5").replace("scale() * x", "scale() * min(x, 3)")
    results, _ = submit(source, tmp_path, {"solution.py": answer}, assignment=dates)
    assert results["score"] == 26
    for words in ("3.5", "0.618034", "capped"):
        assert (words in json.dumps(results)) == is_shown


def test_a_known_mistake_earns_its_credit_though_every_public_case_fails(source, tmp_path):
    answer = RIGHT.replace("scale() * x", "x + scale()")
    results, _ = submit(source, tmp_path, {"solution.py": answer})
    assert results["score"] == 29 == sum(test["score"] for test in results["tests"])
    assert "Multiply." in json.dumps(visible(results))


def test_feedback_from_the_command_withholds_the_reason_for_credit_too(source, grader, tmp_path):
    (tmp_path / "ada.py").write_text(RIGHT.replace("scale() * x", "scale() * min(x, 3)"))
    lab = shutil.copytree(source.parent / "lab", tmp_path / "lab")

    def feedback():
        run = grader("grade", lab, tmp_path / "ada.py", "--out", tmp_path / "out")
        assert run.returncode == 0, run.stderr
        assert "capped" in (tmp_path / "out/students/ada/report.html").read_text("utf-8")
        return zipfile.ZipFile(tmp_path / "out/feedback.zip").read("ada.html").decode()

    # Beside a secret variable, not even the points are shown.
    assert not re.search("capped|partial credit|6 / 10", feedback())
    (lab / "assignment.yaml").write_text(LAB["assignment.yaml"].replace(", secret: true", ""))
    assert grader("lock", lab).returncode == 0
    page = feedback()
    assert "6 / 10" in page and "capped" not in page
