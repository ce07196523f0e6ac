"""The plugin, run as a student or an author runs it."""

import json
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from grader.assignment.assignment import load_assignment

BUSY = [sys.executable, "-c", "while True: pass"]


@pytest.fixture
def grade(run_pytest, root, tmp_path):
    def run(source, *options, **more):
        (tmp_path / "solution.py").write_text(source)
        folder = root / "assignments" / "convex-gd"
        common = ["--submission", "solution.py", "--rootdir", folder, "-o", f"cache_dir={tmp_path}"]
        return run_pytest(folder, *common, *options, cwd=tmp_path, **more)

    return run


@pytest.fixture
def mistake(root, right_answer):
    def source(name):
        return right_answer + (root / f"assignments/convex-gd/mistakes/{name}.py").read_text()

    return source


def test_full_marks_exit_zero(grade, right_answer):
    done = grade(right_answer)
    assert done.returncode == 0
    assert re.search(r"total +100 / 100", done.stdout)


def test_an_untouched_function_takes_one_line(grade):
    done = grade("def gd(grad, x0, eta, T):\n    raise NotImplementedError\n", "-k", "gd[")
    assert done.returncode == 1
    assert done.stdout.count("not started") == 1
    assert re.search(r"= \d+ failed, \d+ deselected", done.stdout)


def test_selection_options_and_junit(grade, mistake, tmp_path):
    source = mistake("is_psd/no_tolerance")
    assert "1 failed, 1 passed" in grade(source, "-x").stdout
    assert "1 failed" in (output := grade(source, "--lf").stdout)
    assert "passed" not in output
    grade(source, "-k", "is_psd", "--junitxml", "junit.xml")
    cases = ElementTree.parse(tmp_path / "junit.xml").iter("testcase")
    assert [case.find("failure") is None for case in cases] == [True, False, True]


def test_selecting_a_test_does_not_hide_state_kept_between_calls(grade, mistake):
    assert (
        "wrong after an earlier one"
        in grade(mistake("is_psd/mutable_default"), "-k", "near").stdout
    )


def test_a_jump_by_projection_is_not_called_a_long_step(grade, mistake):
    source = mistake("minimize/ball_around_the_origin")
    for ending in ("np.mean(xs, axis=0)", "min(xs, key=f)"):
        output = grade(source.replace("np.mean(xs, axis=0)", ending), "-k", "minimize").stdout
        assert "not one fixed multiple" in output
        assert "too long" not in output


def test_prints_and_only_the_students_frames_are_shown(grade):
    output = grade("def step_size(B, L, T):\n    print('T is', T)\n    return B / 0\n").stdout
    assert "At solution.py, line 3, in step_size: return B / 0" in output
    assert re.search(r"Captured stdout call -+\nT is \d+", output)
    assert "grader/" not in output.partition("FAILURES")[2]


def test_pytest_and_a_class_agree_on_a_busy_machine(grade, grader, root, tmp_path):
    folder = tmp_path / "class"
    students = ("bo_example", "di_example")
    for student in students:
        # Under the name that pytest is given, since a failure says where its function is defined.
        (folder / student).mkdir(parents=True)
        shutil.copy(root / "examples/class" / f"{student}.py", folder / student / "solution.py")
    hogs = [subprocess.Popen(BUSY) for _ in range(2)]
    try:
        for jobs in (1, 3):
            grader("grade", "convex-gd", folder, "--out", tmp_path / str(jobs), "--jobs", jobs)
        outputs = {s: grade((folder / s / "solution.py").read_text()).stdout for s in students}
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert (tmp_path / "1/grades.csv").read_text() == (tmp_path / "3/grades.csv").read_text()
    for student, output in outputs.items():
        one, three = (
            json.loads((tmp_path / f"{jobs}/students/{student}/results.json").read_text())
            for jobs in (1, 3)
        )
        assert one["tests"] == three["tests"]
        assert re.search(rf"total +{one['score']:g} / 100", output)
        failed = [t for t in one["tests"] if t.get("status") == "failed" and not t["max_score"]]
        assert failed
        assert all(test["output"].strip() in output for test in failed)


def test_a_notebook_gets_the_same_examples_under_pytest_and_in_a_class(
    run_pytest, grader, root, tmp_path
):
    cell = {"cell_type": "code", "source": "def step_size(B, L, T):\n    return 12.25"}
    notebook, folder = tmp_path / "work.ipynb", root / "assignments" / "convex-gd"
    notebook.write_text(json.dumps({"nbformat": 4, "cells": [cell]}))
    grader("grade", folder, notebook, "--out", tmp_path / "out")
    tests = json.loads((tmp_path / "out/students/work/results.json").read_text())["tests"]
    shown = next(test["output"] for test in tests if "step_size" in test["tags"])
    assert "paste into your notebook" in shown
    assert "import step_size" not in shown
    options = ["--submission", notebook, "-p", "no:cacheprovider"]
    assert shown.strip() in run_pytest(folder, *options, cwd=tmp_path).stdout


def test_explore_finds_and_shrinks_what_the_locked_cases_miss(run_pytest, own_assignment):
    test = load_assignment(own_assignment).lock.tests["decode"]["runs"]
    known = {str(list(case.values.values())): case.expected for case in test.public + test.hidden}
    memoriser = f"def decode(*arguments):\n    return {known}.get(str(list(arguments)), '')\n"
    (own_assignment / "solution.py").write_text(memoriser)
    assert run_pytest("-k", "decode", cwd=own_assignment).returncode == 0
    done = run_pytest("-k", "decode", "--explore", "--explore-seconds", 600, cwd=own_assignment)
    assert done.returncode == 1
    assert "characters, lengths = ['a', 'a', 'a'], [1, 1, 1]\n" in done.stdout


def test_explore_in_a_kit_says_what_it_tried(grader, run_pytest, right_answer, tmp_path):
    grader("kit", "convex-gd", "--out", tmp_path)
    (tmp_path / "solution.py").write_text(right_answer)
    done = run_pytest("--explore", "--explore-seconds", 0.3, "-k", "long or near", cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    assert "gd[long runs]: --explore tried" in done.stdout
    assert re.search(r"is_psd\[near misses\]: --explore tried \d+ new cases", done.stdout)


def test_breakpoint_stops_in_the_failing_case(grade):
    source = "def step_size(B, L, T):\n    breakpoint()\n    return B\n"
    case, values = re.search(
        r"(?s)Case (\w+).*?B, L, T = (.*?)\n", grade(source.replace("breakpoint()", "pass")).stdout
    ).groups()
    done = grade(source, "--case", case, input="p B, L, T\ncontinue\n")
    assert f"(Pdb) ({values})" in done.stdout


@pytest.mark.parametrize(
    ("function", "last_line"),
    [
        ("step_size(B, L, T)", "return B / 0"),
        ("step_size(B, L, T)", "return -1.0"),
        ("gd(grad, x0, eta, T)", "return grad([x0, x0])"),
    ],
)
def test_pdb_stops_in_the_students_frame(grade, function, last_line):
    source = f"def {function}:\n    marker = 1234\n    {last_line}\n"
    name = function.partition("(")[0]
    done = grade(source, "--in-process", "-k", f"{name}[", "--pdb", input="p marker\nquit\n")
    assert f"-> {last_line}\n(Pdb) 1234" in done.stdout


def test_outside_a_kit_a_submission_is_confined(grade, root):
    source = f"def step_size(B, L, T):\n    os.listdir({str(root)!r})\n    return B / L / T**0.5\n"
    source = f"import os\n{source}"
    assert "PermissionError" in grade(source, "-k", "step_size").stdout
    assert grade(source, "-k", "step_size", "--unconfined").returncode == 0


def test_a_missing_submission_gets_one_line(run_pytest, root, tmp_path):
    done = run_pytest(root / "assignments/convex-gd", "--submission", "none.py", cwd=tmp_path)
    assert done.returncode != 0
    (message,) = done.stderr.strip().splitlines()
    assert "none.py" in message


def test_unrelated_projects_are_left_alone(run_pytest, tmp_path):
    (tmp_path / "assignment.yaml").write_text("course: history\n")
    (tmp_path / "test_light.py").write_text(
        "import sys\n\ndef test_light():\n"
        "    assert not {'numpy', 'yaml', 'msgspec'} & sys.modules.keys()\n"
        "    assert 'grader.plugin' in sys.modules\n"
    )
    assert "1 passed" in run_pytest("-q", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--report", "solution.py"], "--report report.html"),
        (["--in-process", "--report", "report.html"], "do not go with"),
        (["--case", "c0000000"], "there is no case c0000000"),
    ],
)
def test_options_that_cannot_be_obeyed(grade, right_answer, tmp_path, options, words):
    (message,) = grade(right_answer, *options).stderr.strip().splitlines()
    assert words in message
    assert (tmp_path / "solution.py").read_text() == right_answer


def test_explore_in_a_kit_copes_with_a_rule_that_needs_the_reference(grader, run_pytest, tmp_path):
    own, kit = tmp_path / "own", tmp_path / "kit"
    own.mkdir()
    (own / "reference.py").write_text("def corner(x0):\n    return x0[0]\n")
    (own / "assignment.yaml").write_text(
        "grader: 1\ntitle: T\nseed: 1\nfunctions:\n  corner:\n    prompt: P\n"
        "    signature: '(x0: Vector) -> float'\n    reference: reference:corner\n"
        "    expect: {error: abs(result - expected), at_most: 0.1}\n"
        "    tests: [{name: t, points: 1, given: {lipschitz_problems: {d: 1}}}]\n"
    )
    assert grader("lock", own).returncode == grader("kit", own, "--out", kit).returncode == 0
    (kit / "solution.py").write_text((own / "reference.py").read_text())
    done = run_pytest("--explore", cwd=kit)
    assert done.returncode == 0, done.stdout
    assert "corner[t]: --explore tried" in done.stdout
