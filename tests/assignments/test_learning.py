"""The learning assignment: its certificates, its checks, and what its public cases give away."""

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.api import Wrong
from grader.assignment.loading import load_assignment
from grader.assignment.locate import find_folder
from grader.assignment.modules import Modules

MODULES = Modules(find_folder("learning"))
checks, ramps, sets, strategies = map(MODULES.load, ["checks", "ramps", "sets", "strategies"])

DECAYING_MEAN = """
import numpy as np

def minimize_on(f, grad, project, x0, D, L, T):
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(project(xs[-1] - {c} * D / (L * t**0.5) * grad(xs[-1])))
    return np.mean(xs[{rows}], axis=0)
"""


@given(strategies.box_points())
def test_no_corner_is_beyond_the_box_answer(case):
    z, pull = case["answer"], case["x"] - case["answer"]
    assert ((case["lo"] <= z) & (z <= case["hi"])).all()
    assert np.maximum(pull * (case["lo"] - z), pull * (case["hi"] - z)).max() <= 1e-12


@given(strategies.ball_points(reach=(0, 3)))
def test_no_point_of_the_ball_is_beyond_its_answer(case):
    offset, pull = case["answer"] - case["center"], case["x"] - case["answer"]
    assert np.linalg.norm(offset) <= case["r"] + 1e-9
    assert case["r"] * np.linalg.norm(pull) - pull @ offset <= 1e-8


@given(st.booleans().flatmap(lambda ties: strategies.simplex_points(kept=(1, 50), ties=ties)))
def test_no_vertex_is_beyond_the_simplex_answer(case):
    z, pull = case["answer"], case["x"] - case["answer"]
    assert z.min() >= 0 and z.sum() == pytest.approx(1)
    assert pull.max() - pull @ z <= 1e-9


@pytest.mark.parametrize("shape", sets.SHAPES)
def test_a_projection_agrees_with_a_solver(shape):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 3))
    length, z, x = np.linalg.norm(b - a), cp.Variable(3), cp.Parameter(3)
    along = (z - a) @ (b - a) / length
    across = z - a - along * (b - a) / length
    inside = {
        "segment": [across == 0, along >= 0, along <= length],
        "double cone": [cp.norm(across) <= along, cp.norm(across) <= length - along],
        "ball": [cp.norm(z - (a + b) / 2) <= length / 2],
        "box": [z >= np.minimum(a, b), z <= np.maximum(a, b)],
    }
    nearest = cp.Problem(cp.Minimize(cp.sum_squares(z - x)), inside[shape])
    region = sets.spanning(shape, a, b)
    assert length <= region.diameter <= 1.01 * length
    for spread in np.geomspace(0.05, 3, 12):
        x.value = (a + b) / 2 + spread * length * rng.normal(size=3)
        nearest.solve(solver="CLARABEL")
        assert region.project(x.value) == pytest.approx(z.value, abs=1e-3)


@given(strategies.constrained_problems(d=(2, 8)))
def test_no_projected_step_improves_on_x_star(case):
    f, x_star, scale = case["f"], case["x_star"], case["L"] * case["D"]
    assert checks.in_the_set(x_star, case["project"])
    for step in np.geomspace(1e-3, 10, 5) * case["D"] / case["L"]:
        moved = case["project"](x_star - step * case["grad"](x_star))
        assert f(moved) >= case["f_star"] - 1e-9 * scale


@pytest.mark.parametrize("T", [10, 22])
def test_a_ramp_is_one_lipschitz_and_never_negative(T):
    slopes = ramps.ramp(T).slopes
    assert np.linalg.norm(slopes, axis=1).max() <= 1 and not slopes[0].any()


@pytest.mark.parametrize(
    ("c", "rows"), [("1", ":"), ("1", "1:"), ("0.5**0.5", ":"), ("0.5**0.5", ":-1")]
)
def test_the_mean_of_decaying_steps_loses_the_worst_case_points(grader, tmp_path, c, rows):
    (tmp_path / "solution.py").write_text(DECAYING_MEAN.format(c=c, rows=rows))
    grader("grade", "learning", tmp_path / "solution.py", "--out", tmp_path / "out", check=True)
    header, row = (tmp_path / "out" / "grades.csv").read_text("utf-8-sig").splitlines()
    assert dict(zip(header.split(","), row.split(","), strict=True))["minimize_on"] == "10"


def test_no_public_case_prints_the_projection_on_a_ball_or_a_box():
    tests = load_assignment("learning").lock.tests
    printed = {
        case.values["project"].source
        for name in ("minimize_on", "decaying_gd")
        for test in tests[name].values()
        for case in test.public
    }
    ends = np.zeros(1), np.ones(1)
    assert printed and printed.isdisjoint({sets.ball(*ends).source, sets.box(*ends).source})


@pytest.mark.parametrize(
    ("point", "headline"),
    [
        ([0.0, 0.0], "shape"),
        ([], "shape"),
        ([-1e-8], "outside the set"),
        ([1e308], "outside the set"),
        ([0.501], "misses the bound"),
    ],
)
def test_the_bound_check_rejects(point, headline):
    project = sets.segment(np.zeros(1), np.ones(1))
    problem = {"f": sum, "project": project, "x0": np.ones(1), "D": 1, "L": 1, "T": 4, "f_star": 0}
    for right in (-1e-10, 0.5):
        checks.feasible_and_near_least(np.array([right]), **problem)
    with pytest.raises(Wrong, match=headline), np.errstate(all="ignore"):
        checks.feasible_and_near_least(np.array(point), **problem)


@pytest.mark.parametrize(
    ("point", "t", "headline"),
    [([1.0, 1.0], 3, "shape"), ([1.0], 4, "should stop at t = 3"), ([1.00001], 3, "is not x_3")],
)
def test_the_stopping_check_rejects(point, t, headline):
    run = {"expected": (np.ones(1), 3), "grad": lambda x: x, "tol": 1.5}
    checks.stops_on_time((np.array([1 + 1e-8]), 3), **run)
    with pytest.raises(Wrong, match=headline):
        checks.stops_on_time((np.array(point), t), **run)
