"""cvxpy reads the functions that cases are made of, and finds the curvature and minima we claim."""

from types import SimpleNamespace

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.problems import expression as ex
from grader.problems import hard
from grader.problems.convex import convex_functions
from grader.problems.lipschitz import lipschitz_problems

ATOMS = {
    "abs": cp.abs,
    "max": cp.maximum,
    "math": SimpleNamespace(exp=cp.exp, hypot=lambda *entries: cp.norm(cp.hstack(entries))),
    "np": SimpleNamespace(logaddexp=lambda *entries: cp.log_sum_exp(cp.hstack(entries))),
}


def in_cvxpy(oracle):
    """Run the oracle's own source on cvxpy's variables, and return the expression and them."""
    namespace, x = dict(ATOMS), cp.Variable(oracle.dimension)
    exec(oracle.source, namespace)
    return cp.Constant(0) + namespace[oracle.name]([x[i] for i in range(x.size)]), x


def least(expression):
    return cp.Problem(cp.Minimize(expression)).solve(solver=cp.CLARABEL)


@pytest.mark.parametrize("depth", [0, 1, 2])
@given(st.data())
def test_composed_functions_are_convex(depth, data):
    case = data.draw(convex_functions(kind=["smooth", "kinked", "affine"], depth=depth))
    expression, x = in_cvxpy(case["f"])
    x.value = (2 * case["lo"] + case["hi"]) / 3
    assert expression.is_convex()
    assert expression.value == pytest.approx(case["f"](x.value))


def one_more_operation(parts):
    unary = st.sampled_from([abs, ex.exp, ex.hinge, ex.logistic, lambda u: -u, lambda u: u**2])
    binary = st.sampled_from(
        [ex.Maximum, ex.LogSumExp, lambda u, v: u + v, lambda u, v: ex.Norm((u, v))]
    )
    return st.builds(lambda f, u: f(u), unary, parts) | st.builds(
        lambda f, u, v: f(u, v), binary, parts, parts
    )


@settings(max_examples=200)
@given(st.recursive(st.sampled_from(ex.variables(2)), one_more_operation, max_leaves=4))
def test_we_certify_nothing_that_cvxpy_does_not(formula):
    expression, _ = in_cvxpy(ex.value_oracle(formula, 2))
    assert formula.convex <= expression.is_convex()


@given(lipschitz_problems(d=(1, 3), B=(0.5, 5), L=(0.5, 5)))
def test_everyday_functions_have_the_stated_minimum(case):
    expression, _ = in_cvxpy(case["f"])
    assert least(expression) == pytest.approx(case["f_star"], rel=1e-5)


@given(st.one_of(hard.valleys(), hard.walls(T=(4, 12)), hard.stairs(T=(4, 12))))
def test_hard_functions_have_the_stated_minimum_and_slope(case):
    A, b, f = case["f"].constants["A"], case["f"].constants["b"], case["f"]
    # In units of B and LB around x_star, where the solver's tolerances mean the same for each case.
    B, L, z = case["B"], case["L"], cp.Variable(f.dimension)
    least(cp.max((A @ (case["x_star"] + B * z) + b) / (L * B)) + 1e-6 * cp.norm(z))
    assert f(case["x_star"] + B * z.value) == pytest.approx(case["f_star"], abs=1e-5 * L * B)
    assert np.linalg.norm(A, axis=1).max() == pytest.approx(L)
