"""A case is kept only if it is on a human scale, and every exact method passes it."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import yaml
from numpy.linalg import lstsq

from grader.assignment import spec
from grader.assignment.assignment import load_assignment
from grader.assignment.modules import Modules
from grader.cases import fairness
from grader.cases.drawing.entries import Entry
from grader.cases.rehearsal import rehearse

BUILT = "{psd_matrices: {}}"


@pytest.mark.parametrize(
    ("given", "values", "fault"),
    [
        (BUILT, {"x": [0.0, 1e-6, 1e6, np.inf]}, ""),
        (BUILT, {"x": [1.0, 2e10]}, fairness.OUT_OF_SCALE),
        (BUILT, {"x": [1.0, 1e-7]}, fairness.OUT_OF_SCALE),
        (BUILT, {"x": [2.0, 5.0], "y": [3.0, 5.0 + 1e-9]}, fairness.TOO_NEAR),
        (BUILT, {"x": [2.0, 5.0], "y": [2.0, 5.01]}, ""),
        (BUILT, {"x": np.arange(1.0, 61) + np.array([[0], [1e-9]])}, fairness.TOO_NEAR),
        (BUILT, {"x": np.random.default_rng(0).normal(size=(200, 9))}, ""),
        (BUILT, {"x": 2e-6, "y": 2.005e-6}, fairness.TOO_NEAR),
        (BUILT, {"x": 0.999999}, fairness.TOO_NEAR),
        (BUILT, {"x": 10**12, "y": 10**12 + 1}, ""),
        ("{psd_matrices: {}, any_scale: true}", {"x": 2e10}, ""),
        ("{x: {float: [0, 1]}}", {"x": 0.999999}, fairness.TOO_NEAR),
        ("{x: {float: [0, 0.999999]}}", {"x": 0.999999}, ""),
        ("{x: {float: [1.0e-9, 1]}}", {"x": 2e-9}, ""),
        ("{x: {float: [0, 1.0e+24]}}", {"x": 6e23}, ""),
        ("{x: 1.0e-8}", {"x": 1e-8}, ""),
    ],
)
def test_scale(given, values, fault):
    entry = Entry(yaml.safe_load(given), spec.Test(name="t", points=1), "xy", {}, Modules(Path()))
    assert fairness.scale_fault(entry, values) == fault


def vector(low, high):
    return {"array": {"shape": [3], "entries": [low, high]}}


def faults(given, function, **options):
    rehearsed = rehearse({**given, "vary": []}, lambda values: function(**values), **options)
    return {each.unfair for each in rehearsed}


def fit(x, y, powers):
    return lstsq(np.vander([*x, 0.5, 1.5, 2.5, 3.5], powers), [*y, 0, 0, 0, 0], rcond=None)[0]


@pytest.mark.parametrize(
    ("given", "function", "fault"),
    [
        ({"x": vector(1, 9)}, lambda x: x / np.linalg.norm(x), ""),
        ({"x": vector(1e10, 2e10)}, lambda x: x / np.linalg.norm(x), fairness.CANCELLING),
        ({"x": {"float": [1e20, 1e24]}}, lambda x: 1e-21 * x, ""),
        ({"x": {"float": [1, 9]}}, lambda x: x > round(x, 3), fairness.UNSTABLE),
        ({"x": {"float": [1, 9]}, "exact": True}, lambda x, **_: x > round(x, 3), ""),
        ({"x": vector(1, 4), "y": vector(1, 9), "powers": 2}, fit, ""),
        ({"x": vector(1, 4), "y": vector(1, 9), "powers": 6}, fit, fairness.ILL_CONDITIONED),
    ],
)
def test_rounding(given, function, fault):
    assert faults(given, function, count=6) == {fault}


def test_a_tolerance_must_leave_room_for_another_order_of_summing():
    def total(x):
        return float(x.sum())

    assert faults({"x": vector(1, 9)}, total, closeness=spec.Closeness(rtol=1e-11)) == {""}
    assert "" not in faults({"x": vector(1, 9)}, total, closeness=spec.Closeness(rtol=1e-15))


RIDGE = """
import numpy as np

def ridge(X, y, weight):
    return np.linalg.solve(X.T @ X + weight * np.eye(X.shape[1]), X.T @ y)
"""
RIDGE_YAML = """
grader: 1
title: Ridge
seed: 1
functions:
  ridge:
    signature: "(X: Matrix, y: Vector, weight: float) -> Vector"
    prompt: P
    reference: reference:ridge
    tests:
      - name: t
        points: 1
        given:
          n: {int: [2, 12]}
          X: {array: {shape: [n, [1, 5]], entries: [-100, 100]}}
          y: {array: {shape: [n], entries: [-100, 100]}}
          weight: {float: [0, 10]}
"""


def test_a_ridge_fit_by_any_exact_method_passes_every_case(grader, tmp_path):
    (tmp_path / "reference.py").write_text(RIDGE)
    (tmp_path / "assignment.yaml").write_text(RIDGE_YAML)
    assert grader("lock", tmp_path).returncode == 0
    test = load_assignment(tmp_path).lock.tests["ridge"]["t"]
    assert len(test.public) > 30
    for case in test.public + test.hidden:
        X, y, weight = (case.values[name] for name in ("X", "y", "weight"))
        X, y, ridge = X[::-1].copy(), y[::-1], weight * np.eye(X.shape[1])
        stacked = np.vstack([X, np.sqrt(ridge)]), np.append(y, np.zeros(len(ridge)))
        for result in (np.linalg.inv(X.T @ X + ridge) @ X.T @ y, lstsq(*stacked, rcond=None)[0]):
            assert abs(result - case.expected).max() <= 1e-8 * max(1, abs(case.expected).max())


STRATEGIES = """
from hypothesis import strategies as st

def points(size):
    return st.fixed_dictionaries({"x": st.integers(2, 999).map(lambda n: n * size)})
"""


def scaled(folder, *entries):
    (folder / "reference.py").write_text("def f(x):\n    return 3 * x\n")
    (folder / "strategies.py").write_text(STRATEGIES)
    given = [{"strategies:points": {"size": size}, **settings} for size, settings in entries]
    function = {"signature": "(x: float) -> float", "prompt": "P", "reference": "reference:f"}
    function["tests"] = [{"name": "t", "points": 1, "given": given}]
    whole = {"grader": 1, "title": "T", "seed": 1, "functions": {"f": function}}
    (folder / "assignment.yaml").write_text(json.dumps(whole))


@pytest.mark.parametrize(
    ("entries", "keeps_huge"),
    [
        ([(1.0, {}), (1e9, {})], False),
        ([(1.0, {}), (1e9, {"any_scale": True})], True),
        ([(1e9, {})], True),
    ],
)
def test_an_entry_out_of_scale_is_left_out_unless_that_is_the_point(
    grader, tmp_path, entries, keeps_huge
):
    scaled(tmp_path, *entries)
    done = grader("lock", tmp_path)
    test = load_assignment(tmp_path).lock.tests["f"]["t"]
    assert any(case.values["x"] > 1e6 for case in test.public) == keeps_huge
    assert ("entry 2 of 't' gave 0 of 8 cases" in done.stdout) != keeps_huge


def test_locking_an_older_assignment_drops_its_unfair_drawn_cases(grader, tmp_path):
    """Release 0.2 locked the stored folder."""
    folder = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "older")

    def numbers():
        test = load_assignment(folder).lock.tests["shrink"]["t"]
        return {case.id: case.values["share"] for case in test.public + test.hidden}

    before, done = numbers(), grader("lock", folder)
    assert done.returncode == 0 and "shrink: dropped " in done.stdout
    after = numbers()
    assert sum(0.999 < share < 1 for share in before.values()) > 1
    assert [share for share in after.values() if 0.999 < share < 1] == [0.99999]
    assert {key for key, share in before.items() if 0.01 < share < 0.99} <= after.keys()
    assert "as before" in grader("lock", folder).stdout
