"""What an author gets from a reference and plain ranges, with no mistake written."""

import csv
import json
import re

import numpy as np
import pytest

from grader.assignment.assignment import load_assignment

YAML = """
grader: 1
title: Geometry
seed: 1
files: [data]
functions:
  distance:
    signature: "(p: Vector, a: Vector, b: Vector, scale: float = 1.0) -> float"
    prompt: The distance from p to the segment from a to b.
    reference: reference:distance
    tests:
      - name: ordinary
        points: 8
        given: &points
          d: {int: [1, 4]}
          p: {array: {shape: [d], entries: [-50, 50]}}
          a: {array: {shape: [d], entries: [-50, 50]}}
          b: {array: {shape: [d], entries: [-50, 50]}}
          vary: []
      - {name: edges, points: 2, given: {<<: *points, vary: [p, a, b]}}
  above:
    signature: "(x: float, level: float) -> bool"
    prompt: Whether x is above the level.
    reference: reference:above
    tests:
      - {name: t, points: 1, hidden: 2, given: {x: {float: [0, 1]}, level: {float: [0, 1]}}}
  total:
    signature: "(A: Matrix) -> float"
    prompt: The sum of the data.
    reference: reference:total
    tests:
      - {name: a file, points: 1, given: {A: {file: data/A.csv}}}
      - {name: a name, points: 1, cases: [{A: reference:TABLE}]}
variables:
  rows: {type: int, points: 1, prompt: How many rows., reference: "reference:ROWS", secret: true}
"""
REFERENCE = """
import numpy as np

print("loading")
TABLE = 2 * np.loadtxt("data/A.csv", delimiter=",")
ROWS = len(TABLE)

def distance(p, a, b, scale=1.0):
    print("measuring")
    along = b - a
    share = np.clip((p - a) @ along / (along @ along), 0, 1) if along.any() else 0
    return scale * float(np.linalg.norm(p - a - share * along))

def above(x, level):
    return x > level

def total(A):
    result, row = 0.0, 0
    while row < len(A):
        result += A[row].sum()
        row += 1
    return result
"""
SHARE = "np.clip((p - a) @ (b - a) / ((b - a) @ (b - a){}), 0, 1)"
DISTANCE = "np.linalg.norm(p - a - (b - a) * ({}))"
GUARDED = DISTANCE.format(SHARE.format("") + " if (a != b).any() else 0")
RIGHT = {
    "guarded": GUARDED,
    "ends_that_all_but_meet": f"np.linalg.norm(p - a) if np.allclose(a, b) else {GUARDED}",
    "least_squares": DISTANCE.format(
        "np.linalg.lstsq((b - a)[:, None], p - a, None)[0].clip(0, 1)"
    ),
}
WRONG = {
    "no_guard": DISTANCE.format(SHARE.format("")),
    "epsilon": DISTANCE.format(SHARE.format(" + 1e-8")),
    "close_ends": f"np.linalg.norm(p - a) if np.allclose(a, b, atol=1e-3) else {GUARDED}",
    "one_equal_entry": f"np.linalg.norm(p - a) if (a == b).any() else {GUARDED}",
    "snapped": f"{GUARDED} if {GUARDED} > 1e-4 else 0.0",
}


@pytest.fixture(scope="module")
def locked(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("geometry")
    (folder / "data").mkdir()
    (folder / "data" / "A.csv").write_text("1,2\n3,4.5\n")
    (folder / "reference.py").write_text(REFERENCE)
    (folder / "assignment.yaml").write_text(YAML)
    done = grader("lock", folder)
    assert done.returncode == 0, done.stderr
    return folder, done.stdout


def cases(folder, function, test):
    locked = load_assignment(folder).lock.tests[function][test]
    return locked.public, locked.hidden


def test_locking_shows_its_progress_and_not_the_references_prints(locked):
    _, shown = locked
    assert re.findall(r"^\[(\d)/4\]", shown, re.MULTILINE) == ["1", "2", "3", "4"]
    assert "loading" not in shown and "measuring" not in shown


def test_slips_at_edges_cost_only_the_cheap_test_and_show_in_the_kit(grader, locked, tmp_path):
    (tmp_path / "class").mkdir()
    for name, text in (RIGHT | WRONG).items():
        source = f"import numpy as np\ndef distance(p, a, b, scale=1):\n    return {text}\n"
        (tmp_path / "class" / f"{name}.py").write_text(source)
    out = tmp_path / "out"
    assert grader("grade", locked[0], tmp_path / "class", "--out", out).returncode == 0
    with open(out / "grades.csv", encoding="utf-8-sig") as sheet:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(sheet)}
    assert scores == dict.fromkeys(RIGHT, 10) | dict.fromkeys(WRONG, 8)
    for name in WRONG:
        tests = json.loads((out / "students" / name / "results.json").read_text())["tests"]
        assert any("print(distance(p, a, b))" in test.get("output", "") for test in tests)


def test_no_case_hangs_on_rounding(locked):
    public, hidden = cases(locked[0], "above", "t")
    gaps = [abs(case.values["x"] - case.values["level"]) for case in public + hidden]
    assert 5e-8 <= min(gaps) < 1e-2


def test_data_sets_and_variables(locked):
    ((of_file,), none), ((of_name,), _) = (
        cases(locked[0], "total", t) for t in ("a file", "a name")
    )
    assert np.array_equal(of_file.values["A"], [[1, 2], [3, 4.5]]) and not none
    assert (of_file.expected, of_name.expected) == (10.5, 21)
    (public,), (hidden,) = cases(locked[0], "rows", "value")
    assert (public.expected, hidden.expected) == (None, 2)


def test_verify_scores_the_mutants_and_lists_the_survivors(grader, locked):
    done = grader("verify", locked[0])
    assert done.returncode == 0, done.stdout
    verdict, *lines = done.stdout.splitlines()
    assert verdict.startswith("Everything holds in Geometry") and len(lines) < 15
    assert len(re.findall(r" \d+ of \d+$", done.stdout, re.MULTILINE)) == 3
    assert len(re.findall(r"reference.py, line \d+: ", done.stdout)) == 5
    assert re.findall(r"^\[(\d)/4\]", done.stderr, re.MULTILINE) == ["1", "2", "3", "4"]
    assert "`x > level` to `x >= level`" in grader("verify", "--details", locked[0]).stdout
    assert "measuring" not in done.stdout


def write(folder, reference, function):
    (folder / "reference.py").write_text(reference)
    spec = {"prompt": "P", "reference": "reference:f", **function}
    whole = {"grader": 1, "title": "T", "seed": 1, "functions": {"f": spec}}
    (folder / "assignment.yaml").write_text(json.dumps(whole))


def one_test(signature, given, **test):
    return {"signature": signature, "tests": [{"name": "t", "points": 1, "given": given, **test}]}


def test_a_draw_that_an_alternative_fails_is_left_out(grader, tmp_path):
    write(
        tmp_path,
        "def f(n):\n    return n**n\n",
        one_test("(n: int) -> int", {"n": {"int": [0, 30]}}),
    )
    (tmp_path / "alternatives" / "f").mkdir(parents=True)
    (tmp_path / "alternatives" / "f" / "other.py").write_text("def f(n):\n    return n and n**n\n")
    assert (
        "the alternative other fails were left out, such as f(0)" in grader("lock", tmp_path).stdout
    )
    public, hidden = cases(tmp_path, "f", "t")
    assert min(case.values["n"] for case in public + hidden) == 1


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("import random\n    return x + random.random()", "is random, so a right answer need not"),
        (
            "for _ in range(99):\n        x = 4 * x * (1 - x)\n    return x",
            "an answer that rounding could",
        ),
    ],
)
def test_a_result_that_no_right_answer_could_match_is_refused(grader, tmp_path, body, words):
    given = {"x": {"float": [0.1, 0.2]}}
    write(tmp_path, f"def f(x):\n    {body}\n", one_test("(x: float) -> float", given))
    assert words in grader("lock", tmp_path).stderr
    assert not (tmp_path / "cases.lock").exists()


def test_a_class_gets_mutants_through_its_call(grader, tmp_path):
    reference = (
        "class f:\n    def __init__(self, limit):\n        self.limit, self.sum = limit, 0\n"
        "    def add(self, n):\n        self.sum += n\n"
        "        if self.sum == self.limit:\n            self.sum = 0\n        return self.sum\n"
    )
    (tmp_path / "calls.py").write_text(
        "def twice(f, limit, n):\n    made = f(limit)\n    return [made.add(n), made.add(n)]\n"
    )
    given = {"limit": {"int": [1, 30]}, "n": {"int": [1, 30]}, "vary": []}
    write(tmp_path, reference, one_test("(limit: int)", given, call="calls:twice", public=1))
    assert grader("lock", tmp_path).returncode == 0
    for part in cases(tmp_path, "f", "t"):
        assert any(0 in case.expected for case in part)


def test_a_sample_has_each_family_in_public_and_in_secret(grader, tmp_path):
    (tmp_path / "strategies.py").write_text(
        "from hypothesis import strategies as st\ndef kinds():\n"
        "    return st.fixed_dictionaries({'n': st.integers(), 'family': st.sampled_from('abc')})\n"
    )
    given = {"strategies:kinds": {}, "public": 3, "hidden": 3}
    write(tmp_path, "f = abs\n", one_test("(n: int) -> int", given))
    assert grader("lock", tmp_path).returncode == 0
    for part in cases(tmp_path, "f", "t"):
        assert sorted(case.values["family"] for case in part) == ["a", "b", "c"]
