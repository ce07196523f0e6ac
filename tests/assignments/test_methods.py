"""The lab ``methods``: its bounds by PEPit, its optima by cvxpy, and its way to a student."""

import ast
import json
import re
import sys
from unittest.mock import MagicMock

import cvxpy as cp
import numpy as np
import pytest
from PEPit import PEP
from PEPit.functions import SmoothConvexFunction

from grader.assignment.assignment import load_assignment

B, L = 2.0, 1.5

# The solver aims at eight digits and sometimes stops short. These tests need four.
pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")


@pytest.fixture(scope="module")
def methods():
    return load_assignment("methods")


@pytest.fixture(scope="module")
def cells(methods):
    notebook = json.loads((methods.folder / "lab.ipynb").read_text("utf-8"))
    return [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]


@pytest.fixture(scope="module")
def lab(methods, cells):
    """The names that the whole notebook leaves, with its solutions and its experiments."""
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(methods.folder)
        patch.setattr(sys, "dont_write_bytecode", True)
        for module in "matplotlib", "matplotlib.pyplot":
            patch.setitem(sys.modules, module, MagicMock())
        exec("\n".join(text for kind, text in cells if kind == "code"), names)
    del sys.modules["tumours"]
    return names


def worst_error(run):
    """The largest error of ``run(grad, x0)`` over all convex L-smooth functions."""
    problem = PEP()
    f = problem.declare_function(SmoothConvexFunction, L=L)
    x_star, x0 = f.stationary_point(), problem.set_initial_point()
    problem.set_initial_condition((x0 - x_star) ** 2 <= B**2)
    problem.set_performance_metric(f(run(f.gradient, x0)) - f(x_star))
    return problem.solve(verbose=0, solver="CLARABEL")


@pytest.mark.parametrize("T", [1, 4])
def test_descend_has_the_known_worst_case(lab, T):
    worst = worst_error(lambda grad, x0: lab["descend"](grad, x0, L, T)[-1])
    assert worst == pytest.approx(L * B**2 / (4 * T + 2), rel=1e-4)


@pytest.mark.parametrize("T", [1, 3, 8])
def test_accelerate_meets_its_bound_on_every_function(lab, methods, T):
    alternative = {}
    exec((methods.folder / "alternatives/accelerate/simple_momentum.py").read_text(), alternative)
    for accelerate in lab["accelerate"], alternative["accelerate"]:
        worst = worst_error(lambda grad, x0, method=accelerate: method(grad, x0, L, T))
        assert worst <= 2 * L * B**2 / (T + 1) ** 2


def least(objective, *constraints):
    return cp.Problem(cp.Minimize(objective), list(constraints)).solve(solver="CLARABEL")


def test_the_logistic_optimum_and_the_race(lab):
    data, x = lab["tumours"], cp.Variable(10)
    logistic = cp.sum(cp.logistic(-cp.multiply(data.y, data.A @ x))) / len(data.y)
    optimum = least(logistic + data.RIDGE * cp.sum_squares(x) / 2)
    assert optimum == pytest.approx(data.LEAST_LOSS, abs=1e-7)
    assert lab["B"] - 0.01 < np.linalg.norm(x.value) <= lab["B"]

    errors = {name: data.loss(run[-1]) - data.LEAST_LOSS for name, run in lab["runs"].items()}
    assert 0 < errors["newton"] < 1e-9 < errors["backtrack"] < errors["descend"]
    assert errors["Adam on minibatches"] < 0.02
    smoothness, distance = lab["smoothness"], lab["B"]
    for T, plain, fast in zip(lab["Ts"], lab["plain"], lab["fast"], strict=True):
        assert 0 < data.loss(plain) - data.LEAST_LOSS <= smoothness * distance**2 / (2 * T)
        assert 0 < data.loss(fast) - data.LEAST_LOSS <= 2 * smoothness * distance**2 / (T + 1) ** 2


def test_the_sparse_optima(lab):
    data, x = lab["tumours"], cp.Variable(10)
    squares = cp.sum_squares(data.A @ x - data.y) / (2 * len(data.y))
    assert least(squares + data.WEIGHT * cp.norm1(x)) == pytest.approx(data.LEAST_LASSO, abs=1e-7)
    run = lab["proximal_descent"](data.squares_gradient, np.zeros(10), 6.0, data.WEIGHT, 5000)
    assert run[-1] == pytest.approx(x.value, abs=1e-4)
    assert least(squares, cp.norm1(x) <= data.RADIUS) == pytest.approx(data.LEAST_IN_BALL, abs=1e-7)
    assert 0 < lab["in_ball"][-1] - data.LEAST_IN_BALL < 1e-4


def test_the_given_derivatives_and_the_smoothness(lab):
    data, x, nudges = lab["tumours"], np.linspace(-1, 1, 10), 1e-6 * np.eye(10)
    assert (data.A.shape, (data.y == 1).sum()) == ((569, 10), 212)
    pairs = [(data.loss, data.gradient), (data.gradient, data.hessian)]
    for function, derivative in [*pairs, (data.squares, data.squares_gradient)]:
        slopes = np.array([function(x + h) - function(x - h) for h in nudges]) / 2e-6
        assert slopes == pytest.approx(derivative(x), abs=1e-7)
    rows = [data.row_gradient(i, x) for i in range(569)]
    assert np.mean(rows, axis=0) == pytest.approx(data.gradient(x))
    assert np.linalg.eigvalsh(data.hessian(0 * x))[-1] == pytest.approx(lab["smoothness"])


def test_the_notebook_and_the_handout_say_the_same(methods, cells):
    spec = methods.spec
    prose = " ".join(" ".join(text for kind, text in cells if kind == "markdown").split())
    texts = [spec.introduction, *(question.prompt for question in spec.questions.values())]
    texts += [text for each in spec.functions.values() for text in (each.prompt, each.promises)]
    assert [text for text in texts if " ".join(text.split()) not in prose] == []


def test_the_worked_examples_are_true(methods, lab):
    prompts = " ".join(" ".join(each.prompt for each in methods.spec.functions.values()).split())
    examples = re.findall(r"Example: `(.+?)` returns `(.+?)`", prompts)
    assert len(examples) == 6
    for call, shown in examples:
        assert eval(call, lab) == pytest.approx(np.array(ast.literal_eval(shown)), abs=1e-6)
    assert lab["accelerate"](lambda x: 2 * x, 8.0, 4.0, 3) == pytest.approx(0.718, abs=5e-4)


def test_the_kit_has_the_data_and_no_model_answers(grader, tmp_path):
    kit = tmp_path / "kit"
    grader("kit", "methods", "--out", kit, check=True)
    assert "CC BY 4.0" in (kit / "data" / "CREDIT.md").read_text("utf-8")
    (starter,) = kit.glob("*.ipynb")
    text = starter.read_text("utf-8")
    assert "## Question: rates" in text
    assert "telescopes" not in text and "loglog" not in text
