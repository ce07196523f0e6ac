"""cvxpy, which shares no code with us, agrees about curvature, minima and projections."""

import cvxpy as cp
import numpy as np
import pytest

from reference import convexity, descent, projections, properties, rates, risks


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


def least(objective, constraints=()):
    return cp.Problem(cp.Minimize(objective), list(constraints)).solve(solver=cp.CLARABEL)


def as_function(expression, variable):
    def f(x):
        variable.value = x
        return float(expression.value)

    return f


SETS = {
    "box": (
        lambda x: projections.project_box(x, np.zeros(4), np.arange(4.0)),
        lambda z: [z >= 0, z <= np.arange(4.0)],
        np.sqrt(14),
    ),
    "ball": (
        lambda x: projections.project_ball(x, np.ones(4), 3.0),
        lambda z: [cp.norm(z - 1) <= 3],
        6.0,
    ),
    "simplex": (projections.project_simplex, lambda z: [z >= 0, cp.sum(z) == 1], np.sqrt(2)),
}


@pytest.mark.parametrize("name", SETS)
def test_projections_are_the_nearest_points(rng, name):
    project, constraints, _ = SETS[name]
    x, z = rng.normal(scale=1.5, size=4), cp.Variable(4)
    least(cp.sum_squares(z - x), constraints(z))
    assert project(x) == pytest.approx(z.value, abs=1e-3)


@pytest.mark.parametrize("name", SETS)
def test_projected_descent_comes_within_its_bound_of_the_minimum(rng, name):
    project, constraints, D = SETS[name]
    A, b, z = rng.normal(size=(6, 4)), rng.normal(scale=5, size=6), cp.Variable(4)
    L, T = np.linalg.norm(A, axis=1).max(), 2000

    def f(x):
        return np.max(A @ x + b)

    x = descent.minimize_on(f, lambda x: A[np.argmax(A @ x + b)], project, project(b[:4]), D, L, T)
    assert project(x) == pytest.approx(x)
    assert -1e-6 <= f(x) - least(cp.max(A @ z + b), constraints(z)) <= rates.error_bound(D, L, T)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_descent_on_a_risk_finds_its_minimum(rng, loss):
    X, y, v = rng.normal(size=(30, 3)), rng.choice([-1.0, 1.0], size=30), cp.Variable(3)
    losses = cp.square(X @ v - y) if loss == "squared" else cp.logistic(-cp.multiply(y, X @ v))
    eta = 1 / (2 * np.linalg.norm(X, 2) ** 2)
    w, _ = descent.descend_until(
        lambda w: risks.risk_gradient(w, X, y, loss), np.zeros(3), eta, 1e-6, 5000
    )
    assert risks.risk(w, X, y, loss) == pytest.approx(least(cp.sum(losses)))


def test_partial_min_is_the_minimum_over_y(rng):
    A, x, y = rng.normal(size=(5, 5)), rng.normal(size=2), cp.Variable(3)
    S, jointly_convex = properties.partial_min(A.T @ A, 2)
    assert jointly_convex
    assert x @ S @ x == pytest.approx(least(cp.sum_squares(A @ cp.hstack([x, y]))))


@pytest.mark.parametrize("slopes", [[0.0, 2.0], [-1.0, 2.0], [0.5, 1.0]])
def test_compose_covers_what_the_composition_rules_prove(rng, slopes):
    A, x, offsets = rng.normal(size=(3, 2)), cp.Variable(2), rng.normal(size=2)
    inner = cp.sum_squares(A @ x)
    h = cp.maximum(*(s * inner + offset for s, offset in zip(slopes, offsets, strict=True)))
    x.value = rng.normal(size=2)
    value, gradient, covered = properties.compose(
        np.array(slopes), offsets, lambda u: u @ u, lambda u: 2 * u, A, x.value
    )
    assert covered == h.is_convex()
    assert value == pytest.approx(h.value)
    assert gradient == pytest.approx(h.grad[x].toarray().ravel())


@pytest.mark.parametrize(
    "build",
    [cp.log_sum_exp, cp.norm1, cp.max, cp.sum, cp.min, lambda x: cp.sum(cp.log(x))],
    ids=["log_sum_exp", "norm1", "max", "sum", "min", "log"],
)
def test_is_convex_agrees_on_atoms(build):
    x = cp.Variable(2)
    f = as_function(build(x), x)
    assert convexity.is_convex(f, np.full(2, 0.5), np.full(2, 4.0)) == build(x).is_convex()
