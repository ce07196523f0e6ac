"""The learning assignment: its certificates, its checks, and what its public cases give away."""

import itertools
import json

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given

from grader.api import Wrong
from grader.assignment.assignment import load_assignment
from grader.assignment.folder import find_folder
from grader.assignment.modules import Modules

MODULES = Modules(find_folder("learning"))
checks, ramps, sets, strategies = map(MODULES.load, ["checks", "ramps", "sets", "strategies"])

DESCENT = """
import numpy as np

def minimize_on(f, grad, project, x0, D, L, T):
    xs = [x0]
    for t in range(1, T + 1):
        xs.append(project(xs[-1] - {step} * D / L * grad(xs[-1])))
    return {answer}
"""


def public_output(grader, folder, methods):
    """What each of these (step, answer) is told at once."""
    (folder / "class").mkdir()
    for number, (step, answer) in enumerate(methods):
        (folder / "class" / f"s{number}.py").write_text(DESCENT.format(step=step, answer=answer))
    grader("grade", "learning", folder / "class", "--out", folder / "out", check=True)
    for number in range(len(methods)):
        results = folder / "out" / "students" / f"s{number}" / "results.json"
        tests = json.loads(results.read_text("utf-8"))["tests"]
        yield " ".join(test["output"] for test in tests if test["visibility"] == "visible")


@pytest.mark.parametrize("shape", sets.SHAPES)
def test_a_projection_agrees_with_a_solver(shape):
    rng = np.random.default_rng(0)
    a, b = rng.normal(size=(2, 3))
    length, z, x = np.linalg.norm(b - a), cp.Variable(3), cp.Parameter(3)
    along = (z - a) @ (b - a) / length
    across = z - a - along * (b - a) / length
    sides = np.pi / 32 * np.arange(1, 32, 2)
    inside = {
        "spun polygon": [
            np.cos(side) * (along - length / 2) + np.sin(side) * cp.norm(across)
            <= np.cos(np.pi / 32) * length / 2
            for side in sides
        ],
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


@given(strategies.constrained_problems(kind=None, shape=None, d=(2, 8), T=4))
def test_no_projected_step_improves_on_x_star(case):
    f, x_star, scale = case["f"], case["x_star"], case["L"] * case["D"]
    assert checks.in_the_set(x_star, case["project"])
    for step in np.geomspace(1e-3, 10, 5) * case["D"] / case["L"]:
        moved = case["project"](x_star - step * case["grad"](x_star))
        assert f(moved) >= case["f_star"] - 1e-9 * scale


@pytest.mark.parametrize("T", ramps.SLOPES)
def test_a_ramp_is_one_lipschitz_and_never_negative(T):
    slopes = ramps.ramp(T).slopes
    assert np.linalg.norm(slopes, axis=1).max() <= 1 and not slopes[0].any()


def test_shrinking_and_halved_steps_fail_a_public_case_however_they_end(grader, tmp_path):
    steps = ["t**-0.5", "(2 * t)**-0.5", "0.5 * T**-0.5"]
    answers = ["min(xs, key=f)", *(f"np.mean(xs[{rows}], axis=0)" for rows in (":", "1:", ":-1"))]
    shown = public_output(grader, tmp_path, list(itertools.product(steps, answers)))
    assert all("misses the bound" in output for output in shown)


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


def test_the_shape_then_the_set_then_the_bound_are_checked(grader, tmp_path):
    headlines = {
        "np.append(x0, 0)": "has shape",
        "x0 + 2 * D": "outside the set",
        "np.full_like(x0, 1e308)": "outside the set",
        "x0": "misses the bound",
    }
    shown = public_output(grader, tmp_path, [(0, answer) for answer in headlines])
    for headline, output in zip(headlines.values(), shown, strict=True):
        assert headline in output


def test_a_missed_bound_on_a_set_is_plotted(grader, tmp_path):
    (tmp_path / "solution.py").write_text(DESCENT.format(step="T**-0.5", answer="xs[-1]"))
    grader("grade", "learning", tmp_path / "solution.py", "--out", tmp_path / "out", check=True)
    report = tmp_path / "out" / "students" / "solution" / "report.html"
    assert "Your error against the bound" in report.read_text("utf-8")


def test_a_point_may_be_outside_the_set_by_rounding_alone():
    project = sets.segment(np.zeros(1), np.ones(1))
    checks.feasible(np.array([-1e-10]), project)
    with pytest.raises(Wrong, match="outside the set"):
        checks.feasible(np.array([-1e-8]), project)
