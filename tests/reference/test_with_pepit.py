"""PEPit computes exact worst cases over whole classes of functions, and our bounds match them."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PEPit import PEP
from PEPit.functions import (
    ConvexIndicatorFunction,
    ConvexLipschitzFunction,
    SmoothStronglyConvexFunction,
)
from PEPit.primitive_steps import proximal_step

from grader.problems import hard
from reference import descent, rates

B, L = 2.0, 1.5

# The solver aims at eight digits and sometimes stops short. These tests need five.
pytestmark = pytest.mark.filterwarnings("ignore:Solution may be inaccurate")


def solve(problem, metrics):
    """Return the worst case of one quantity, or of the least in a list."""
    for metric in metrics if isinstance(metrics, list) else [metrics]:
        problem.set_performance_metric(metric)
    return problem.solve(verbose=0, solver="CLARABEL")


def start_near(problem, x_star):
    x0 = problem.set_initial_point()
    problem.set_initial_condition((x0 - x_star) ** 2 <= B**2)
    return x0


def worst_case(error):
    """Return the largest error(f - f*, grad, x0) over all convex L-Lipschitz f."""
    problem = PEP()
    f = problem.declare_function(ConvexLipschitzFunction, M=L)
    x_star = f.stationary_point()
    x0 = start_near(problem, x_star)
    return solve(problem, error(lambda x: f(x) - f(x_star), f.gradient, x0))


def worst_case_on_a_set(error):
    """The same over all closed convex sets of diameter B, with a ``project`` before x0."""
    problem = PEP()
    f = problem.declare_function(ConvexLipschitzFunction, M=L)
    inside = problem.declare_function(ConvexIndicatorFunction, D=B)
    x_star = (f + inside).stationary_point()

    def project(x):
        return proximal_step(x, inside, 1)[0]

    x0 = problem.set_initial_point()
    inside.gradient(x0)  # Only points of the set have a subgradient, so this puts x0 there.
    return solve(problem, error(lambda x: f(x) - f(x_star), f.gradient, project, x0))


def mean(values):
    values = list(values)
    return sum(values[1:], values[0]) / len(values)


def fixed_steps(grad, x0, T):
    return descent.gd(grad, x0, rates.step_size(B, L, T), T)


@pytest.mark.parametrize("eta", [0.3, rates.step_size(B, L, 4), 2.0])
def test_the_regret_bound_holds_at_any_step(eta):
    worst = worst_case(lambda gap, grad, x0: mean(map(gap, descent.gd(grad, x0, eta, 3))))
    assert 0.8 <= 4 * worst / rates.regret_bound(B, L, eta, 4) <= 1 + 1e-4


# Named as in the table of docs/theory.md.
AVERAGE, BEST, LAST = "Average of $x_0, \\dots, x_{T-1}$", "Best iterate", "Last iterate"
OUTPUTS = {
    AVERAGE: lambda gap, xs: gap(mean(xs[:-1])),
    "Average of $x_0, \\dots, x_T$": lambda gap, xs: gap(mean(xs)),
    "Average of $x_1, \\dots, x_T$": lambda gap, xs: gap(mean(xs[1:])),
    BEST: lambda gap, xs: list(map(gap, xs)),
    LAST: lambda gap, xs: gap(xs[-1]),
}


@cache
def worst_ratio(output, T):
    worst = worst_case(lambda gap, grad, x0: OUTPUTS[output](gap, fixed_steps(grad, x0, T)))
    return worst / rates.error_bound(B, L, T)


@pytest.mark.parametrize("output", OUTPUTS, ids=["0..T-1", "0..T", "1..T", "best", "last"])
def test_the_documented_worst_cases_are_exact(root, output):
    ratios = " | ".join(f"{worst_ratio(output, T):.3f}" for T in (2, 4, 8))
    assert f"| {output} | {ratios} |" in (root / "docs" / "theory.md").read_text("utf-8")


def attained_ratio(output, case):
    B, L, T = case["B"], case["L"], case["T"]
    xs = descent.gd(case["grad"], case["x0"], rates.step_size(B, L, T), T)
    errors = OUTPUTS[output](lambda x: case["f"](x) - case["f_star"], xs)
    return np.min(errors) / rates.error_bound(B, L, T)


@pytest.mark.parametrize("T", [4, 8])
@pytest.mark.parametrize(
    ("output", "family", "shortfall"),
    [(LAST, hard.stairs, 1e-4), (AVERAGE, hard.valleys, 2e-3), (BEST, hard.walls, 1e-2)],
    ids=["stair", "valley", "wall"],
)
@settings(max_examples=5)
@given(st.data())
def test_our_hard_functions_attain_the_worst_cases(output, family, shortfall, T, data):
    share = attained_ratio(output, data.draw(family(T=T))) / worst_ratio(output, T)
    assert 1 - shortfall <= share <= 1 + 1e-5


def test_projection_keeps_the_error_bound():
    def error(gap, grad, project, x0):
        return gap(mean(descent.descend(grad, x0, [rates.step_size(B, L, 4)] * 3, project)))

    assert worst_case_on_a_set(error) == pytest.approx(rates.error_bound(B, L, 4), rel=1e-4)


@pytest.mark.parametrize("T", [2, 6])
def test_decaying_steps_meet_their_bound_on_a_bounded_set(T):
    def error(gap, grad, project, x0):
        return mean(map(gap, descent.decaying_gd(grad, project, x0, B, L, T)[:T]))

    assert 0.5 < worst_case_on_a_set(error) / rates.decaying_bound(B, L, T) <= 1


def worst_distance(method):
    problem = PEP()
    f = problem.declare_function(SmoothStronglyConvexFunction, mu=1.0, L=4.0)
    x_star = f.stationary_point()
    return np.sqrt(solve(problem, (method(f.gradient, start_near(problem, x_star)) - x_star) ** 2))


@pytest.mark.parametrize("eta", [0.1, 0.4, 0.45, 0.7])
def test_contraction_is_the_worst_case_of_one_step(eta):
    worst = worst_distance(lambda grad, x0: descent.gd(grad, x0, eta, 1)[-1])
    assert worst == pytest.approx(B * rates.contraction(1.0, 4.0, eta), rel=1e-4)


def test_the_distance_bound_is_the_worst_case_of_minimize_strong():
    worst = worst_distance(lambda grad, x0: descent.minimize_strong(grad, x0, 1.0, 4.0, 3))
    assert worst == pytest.approx(rates.distance_bound(B, 1.0, 4.0, 3), rel=1e-4)
