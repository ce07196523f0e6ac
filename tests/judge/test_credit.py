"""Partial credit, from the YAML to the grades of a class and to a kit."""

import csv
import json
import shutil

import pytest

SPEC = """
grader: 1
title: Descent on a parabola
seed: 3
slips: 0.75
functions:
  descend:
    signature: "(x0: Vector, eta: float, T: int) -> Trajectory"
    prompt: Take T steps on |x|^2, and return the T + 1 points.
    reference: reference:descend
    tests:
      - name: runs
        points: 20
        given:
          x0: {array: {shape: [[2, 3]], entries: [1, 5]}}
          eta: {float: [0.05, 0.4]}
          T: {int: [2, 6]}
    hints:
      - {name: ascent, say: 'Which way does the gradient point?', mistakes: [ascent], credit: 0.4}
      - {name: no start, say: Keep the start., mistakes: [no_start], credit: 0.6}
      - {name: halved, say: Differentiate again., mistakes: [half_gradient], credit: 0.7}
      - {name: short step, say: Look at eta., mistakes: [half_step], credit: 0.5}
variables:
  rate:
    type: float
    points: 10
    prompt: The factor by which a step of 0.1 shrinks x.
    reference: reference:rate
    secret: true
    hints: [{name: forgot two, say: The gradient is 2x., mistakes: [no_two], credit: 0.5}]
"""


def descend(step="x - eta * 2 * x", returned="xs"):
    return f"""
import numpy as np

def descend(x0, eta, T):
    xs = [x0.copy()]
    for _ in range(T):
        x = xs[-1]
        xs.append({step})
    xs = np.array(xs)
    return {returned}
"""


FILES = {
    "assignment.yaml": SPEC,
    "reference.py": descend() + "\nrate = 0.8\n",
    "mistakes/descend/ascent.py": descend("x + eta * 2 * x"),
    "mistakes/descend/no_start.py": descend(returned="xs[1:]"),
    "mistakes/descend/half_gradient.py": descend("x - eta * x"),
    "mistakes/descend/half_step.py": descend("x - eta / 2 * 2 * x"),
    "mistakes/rate/no_two.py": "rate = 0.9\n",
}
# Each made-up student's file, and the points for descend.
CLASS = {
    "right": (descend() + "rate = 0.8\n", 20),
    "uphill": (descend("(1 + 2 * eta) * x", "xs.tolist()") + "rate = 1 - 0.1\n", 8),
    "uphill_and_transposed": (descend("x + eta * 2 * x", "xs.T"), 0),
    "no_start": (descend(returned="xs[1:]"), 12),
    "no_end": (descend(returned="xs[:-1]"), 15),
    "transposed": (descend(returned="xs.T"), 15),
    "changes_x0": (descend(returned="(xs, x0.fill(0))[0]"), 15),
    "one_of_two": (descend("x - eta * x"), 10),
    "doubled": (descend(returned="2 * xs"), 0),
    "constant": (descend(returned="0 * xs"), 0),
    "raises": (descend(returned="1 / 0"), 0),
}


@pytest.fixture(scope="module")
def homework(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("homework")
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    done = grader("lock", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


@pytest.fixture(scope="module")
def kit(grader, homework, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit") / "kit"
    done = grader("kit", homework, "--out", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


def graded(grader, assignment, answers, folder):
    (folder / "class").mkdir()
    for name, text in answers.items():
        (folder / "class" / f"{name}.py").write_text(text)
    done = grader("grade", assignment, "class", "--out", "out", "--reveal", cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    with open(folder / "out/grades.csv", encoding="utf-8-sig") as sheet:
        return {row["student"]: row for row in csv.DictReader(sheet)}


@pytest.fixture(scope="module")
def results(grader, homework, kit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("results")
    lines = map(json.loads, (kit / "tests/cases.lock").read_text().splitlines())
    shown = [dict(line["values"]["dict"]) for line in lines if "public" in line]
    etas = [values["eta"] for values in shown if "eta" in values]
    answers = {name: text for name, (text, _) in CLASS.items()}
    answers["uphill_in_public"] = descend(f"x + eta * 2 * x if eta in {etas} else 7 * x")
    answers["transposed_in_public"] = descend(returned=f"xs.T if eta in {etas} else 7 * xs.T")
    return graded(grader, homework, answers, folder), folder / "out/students"


def test_a_function_earns_the_credit_for_how_it_behaves(results):
    rows, _ = results
    assert {name: float(rows[name]["descend"]) for name in CLASS} == {
        name: points for name, (_, points) in CLASS.items()
    }
    assert (rows["uphill"]["rate"], rows["uphill"]["score"]) == ("5", "13")


def test_credit_needs_the_hidden_cases_too(results):
    rows, _ = results
    assert rows["uphill_in_public"]["descend"] == rows["transposed_in_public"]["descend"] == "0"


def test_a_report_says_why_and_gives_only_a_sure_hint(results):
    def report(name):
        return (results[1] / name / "report.html").read_text("utf-8")

    assert "Which way does the gradient point?" in report("uphill")
    assert "earns 40% of its points" in report("uphill")
    assert "last row missing" in report("no_end")
    assert "twice the expected value" in report("doubled")
    assert "Differentiate again" not in report("one_of_two")
    assert "Look at eta" not in report("one_of_two")


def test_a_kit_says_what_a_mistake_would_cost_but_nothing_of_a_secret(run_pytest, kit, tmp_path):
    kit = shutil.copytree(kit, tmp_path / "kit")
    (kit / "solution.py").write_text(CLASS["uphill"][0])
    output = " ".join(run_pytest(cwd=kit).stdout.split())
    assert "Which way does the gradient point?" in output
    assert "earns 40% of its points" in output
    assert "forgot two" not in output
    assert "50%" not in output.replace("[ 50%]", "")


def test_without_the_keys_only_tests_give_points(grader, homework, edit, tmp_path):
    folder = shutil.copytree(homework, tmp_path / "homework")
    for key in ("slips: 0.75", ", credit: 0.4"):
        edit(folder / "assignment.yaml", key, "")
    rows = graded(grader, folder, {name: CLASS[name][0] for name in ("uphill", "no_end")}, tmp_path)
    assert [row["descend"] for row in rows.values()] == ["0", "0"]


def test_verify_refuses_credit_that_a_table_and_a_guess_would_earn(
    grader, homework, edit, tmp_path
):
    folder = shutil.copytree(homework, tmp_path / "homework")
    listed = "      - {name: listed, points: 1, cases: [{x0: [1, 2], eta: 0.1, T: 9}]}\n"
    edit(folder / "assignment.yaml", "    hints:\n", f"{listed}    hints:\n")
    (folder / "mistakes/descend/ascent.py").write_text(descend(returned="x0 * 0"))
    grader("lock", folder)
    done = grader("verify", folder)
    assert done.returncode == 1
    assert "'ascent' has a credit" in done.stdout
