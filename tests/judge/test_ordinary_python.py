"""Keywords, calls, random methods, large arrays and faulty checks, from the lock to a grade."""

import csv
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

SPEC = """
grader: 1
title: Ordinary Python
seed: 1
functions:
  scaled:
    signature: "(x: float, shift: float = 0.0, *, factor: float = 2.0) -> float"
    prompt: P
    reference: reference:scaled
    tests:
      - name: t
        points: 1
        cases: [{x: 1}, {x: 1, factor: 3}]
        hidden_cases: [{x: 2, shift: 1, factor: 5}]
  halve:
    signature: "(v: Vector) -> None"
    prompt: P
    reference: reference:halve
    tests:
      - {name: t, points: 1, call: calls:in_place, cases: [{n: 2}], hidden_cases: [{n: 0}]}
  pick:
    signature: "(n: int) -> int"
    prompt: P
    reference: reference:pick
    expect: {check: 'uniform(result, n)'}
    tests:
      - {name: t, points: 1, call: calls:many, cases: [{n: 3}], hidden_cases: [{n: 7}]}
  column_sums:
    signature: "(A: Matrix) -> Vector"
    prompt: P
    reference: reference:column_sums
    tests:
      - {name: t, points: 1, public: 1, hidden: 0, given: {'shapes:tall': {}}}
  rises:
    signature: "(f) -> bool"
    prompt: P
    reference: reference:rises
    tests:
      - {name: t, points: 1, cases: [{f: shapes:up}], hidden_cases: [{f: shapes:steep}]}
  root:
    signature: "(x: float) -> float"
    prompt: P
    reference: reference:root
    expect: {check: 'abs(x / result - result) < 1e-9'}
    tests:
      - {name: t, points: 1, cases: [{x: 4}], hidden_cases: [{x: 9}]}
"""
FILES = {
    "calls.py": """
import numpy as np

def in_place(halve, n):
    v = np.ones(n)
    try:
        halve(v)
    except ValueError:
        return "refused"
    return v

def many(pick, n):
    return [pick(n) for _ in range(1000)]
""",
    "shapes.py": """
import numpy as np
from hypothesis import strategies as st

def tall():
    return st.just({"A": np.random.default_rng(0).random((10_000, 100))})

def up(x):
    return x

def steep(x):
    return 9 * x
""",
    "reference.py": """
import numpy as np

def scaled(x, shift=0.0, *, factor=2.0):
    return factor * x + shift

def halve(v):
    if not len(v):
        raise ValueError
    v /= 2

def pick(n):
    return np.random.randint(n)

def column_sums(A):
    return A.sum(axis=0)

def rises(f):
    return f(1) > f(0)

def root(x):
    return x**0.5
""",
}
RIGHT = FILES["reference.py"]
WRONG = f"""{RIGHT}
def scaled(x, shift=0.0, *, factor=2.0):
    return 2 * x + shift

def halve(v):
    v = v / 2

def pick(n):
    return np.random.randint(n - 1)

def column_sums(A):
    return A[1:].sum(axis=0)

def rises(f):
    return True
"""
STUDENTS = {
    "right": RIGHT.replace("np.random.randint(n)", "np.random.default_rng().integers(n)"),
    "wrong": WRONG,
    "zero": RIGHT.replace("x**0.5", "0.0"),
}


@pytest.fixture(scope="module")
def folder(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ordinary")
    # Named as in a kit, where examples look for large arrays.
    for part, files in (("tests", {"assignment.yaml": SPEC, **FILES}), ("class", STUDENTS)):
        (folder / part).mkdir()
        for name, text in files.items():
            (folder / part / (name if "." in name else f"{name}.py")).write_text(text)
    locked = grader("lock", folder / "tests")
    assert locked.returncode == 0, locked.stderr
    grader("grade", "tests", "class", "--out", "out", cwd=folder)
    return folder


def row(folder, student):
    with open(folder / "out" / "grades.csv", encoding="utf-8-sig") as sheet:
        return next(each for each in csv.DictReader(sheet) if each["student"] == student)


def message(folder, function):
    results = json.loads((folder / "out/students/wrong/results.json").read_text("utf-8"))
    return "\n".join(test["output"] for test in results["tests"] if function in test["tags"])


def pasted(folder, function):
    (folder / "solution.py").write_text(WRONG)
    rest = message(folder, function).partition("and run:\n")[2]
    example = re.split(r"\n *(?:The entry|Hint:)", rest)[0]
    done = subprocess.run(
        [sys.executable, "-c", example], cwd=folder, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_right_work_passes_and_each_slip_costs_its_function(folder):
    assert (row(folder, "right")["score"], row(folder, "wrong")["score"]) == ("6", "1")


def test_an_example_passes_keywords_as_the_judge_did(folder):
    assert "factor=factor" in message(folder, "scaled")
    assert float(pasted(folder, "scaled")) == 2


def test_an_example_shows_the_call(folder):
    assert "def in_place(halve, n)" in message(folder, "halve")
    assert pasted(folder, "halve").strip() == "[1. 1.]"


def test_a_large_case_fails_with_a_short_message_that_runs(folder):
    assert len(message(folder, "column_sums")) < 1000
    assert (folder / "tests" / "cases.lock").stat().st_size < 100_000
    assert pasted(folder, "column_sums").startswith("[")


def test_a_guess_that_never_asks_earns_nothing(folder):
    assert "without calling the function" in message(folder, "rises")


def test_a_check_that_raises_leaves_only_its_function_open(folder):
    zero = row(folder, "zero")
    assert (zero["score"], zero["root"], zero["scaled"]) == ("", "", "1")
    assert "ZeroDivisionError" in zero["note"]


def test_a_changed_file_of_arrays_is_refused(grader, folder, tmp_path):
    copy = shutil.copytree(folder / "tests", tmp_path / "homework")
    np.savez(copy / "cases.npz", np.ones(3))
    assert "does not go with the cases.npz" in grader("verify", copy).stderr


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def many(pick, n):", "def many(pick, n, answer=0):", "cannot get answer"),
        ("    return [pick", "    import reference\n    return [pick", "cannot import reference"),
    ],
)
def test_a_call_holds_nothing_that_students_lack(grader, edit, folder, tmp_path, old, new, words):
    copy = shutil.copytree(folder / "tests", tmp_path / "homework")
    edit(copy / "calls.py", old, new)
    assert words in grader("lock", copy).stderr
