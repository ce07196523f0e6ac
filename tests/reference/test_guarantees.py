"""The reference keeps the promises in its docstrings, on functions whose truth is known."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import convexity, curvature, derivatives, descent, projections, rates, risks

generators = st.integers(0, 10**6).map(np.random.default_rng)
dimensions = st.integers(1, 5)
sizes = st.floats(0.01, 100)
horizons = st.integers(1, 60)
ROUNDING = 1 + 1e-9


def polyhedral(rng, d, L):
    """Return f(x) = 3 + max_k |a_k . (x - x*)|, with every ||a_k|| = L, its subgradient and x*."""
    rows = rng.normal(size=(d + 1, d))
    rows *= L / np.linalg.norm(rows, axis=1, keepdims=True)
    slopes, x_star = np.vstack([rows, -rows]), rng.normal(size=d)
    return (
        lambda x: 3 + np.max(slopes @ (x - x_star)),
        lambda x: slopes[np.argmax(slopes @ (x - x_star))],
        x_star,
    )


def at_distance(rng, center, distance):
    direction = rng.normal(size=len(center))
    return center + distance * direction / np.linalg.norm(direction)


def with_eigenvalues(rng, eigenvalues):
    basis, _ = np.linalg.qr(rng.normal(size=(len(eigenvalues),) * 2))
    H = basis * eigenvalues @ basis.T
    return (H + H.T) / 2


@given(generators, dimensions, sizes, sizes, sizes, horizons)
def test_regret_stays_under_its_bound_at_any_step(rng, d, B, L, eta, T):
    f, grad, x_star = polyhedral(rng, d, L)
    xs = descent.gd(grad, at_distance(rng, x_star, B), eta, T)
    assert rates.regret(f, xs[:T], 3) <= rates.regret_bound(B, L, eta, T) * ROUNDING


@given(sizes, sizes, horizons, st.sampled_from([0.5, 0.99, 1.01, 2]))
def test_the_step_minimises_the_regret_bound(B, L, T, factor):
    eta = rates.step_size(B, L, T)
    least = rates.regret_bound(B, L, eta, T)
    assert least < rates.regret_bound(B, L, factor * eta, T)
    assert least / T == pytest.approx(rates.error_bound(B, L, T))


@given(generators)
def test_iterations_needed_is_the_first_to_reach_the_error(rng):
    B, L, eps = rng.uniform(0.1, 5, size=3)
    T = rates.iterations_needed(B, L, eps)
    assert rates.error_bound(B, L, T) <= eps
    assert T == 1 or rates.error_bound(B, L, T - 1) > eps


@given(generators, dimensions, sizes, sizes, horizons)
def test_minimize_meets_the_error_bound(rng, d, B, L, T):
    f, grad, x_star = polyhedral(rng, d, L)
    x = descent.minimize(f, grad, at_distance(rng, x_star, B), B, L, T)
    assert f(x) - 3 <= rates.error_bound(B, L, T) * ROUNDING


@given(generators, dimensions, sizes, sizes, horizons)
def test_decaying_steps_meet_their_bound_on_a_ball(rng, d, D, L, T):
    f, grad, x_star = polyhedral(rng, d, L)
    x0 = at_distance(rng, x_star, D)
    center = (x0 + x_star) / 2
    xs = descent.decaying_gd(
        grad, lambda x: projections.project_ball(x, center, D / 2), x0, D, L, T
    )
    assert np.linalg.norm(xs - center, axis=1).max() <= D / 2 * ROUNDING
    assert rates.regret(f, xs[:T], 3) / T <= rates.decaying_bound(D, L, T)


@given(generators, st.floats(2, 100), horizons)
def test_strong_convexity_gives_a_linear_rate(rng, L, T):
    H, x0 = with_eigenvalues(rng, [1, (1 + L) / 2, L]), rng.normal(size=3)
    x = descent.minimize_strong(lambda x: H @ x, x0, 1, L, T)
    assert np.linalg.norm(x) <= rates.distance_bound(np.linalg.norm(x0), 1, L, T) * ROUNDING


@pytest.mark.parametrize(("start", "expected"), [(0.0, (0.0, 0)), (0.25, (-0.75, 7))])
def test_descend_until_may_stop_at_once_or_never(start, expected):
    x, t = descent.descend_until(np.sign, np.array([start]), eta=1.0, tol=0.5, max_steps=7)
    assert (x.item(), t) == expected


@given(generators, st.sampled_from(["squared", "logistic"]))
def test_risk_gradient_is_the_derivative_of_risk(rng, loss):
    w, X, y = rng.normal(size=3), rng.normal(size=(9, 3)), rng.choice([-1.0, 1.0], size=9)
    measured = derivatives.numerical_gradient(lambda w: risks.risk(w, X, y, loss), w)
    assert risks.risk_gradient(w, X, y, loss) == pytest.approx(measured, abs=1e-6)


@pytest.mark.parametrize("function", [risks.risk, risks.risk_gradient])
def test_an_unknown_loss_is_named(function):
    with pytest.raises(ValueError, match="'hinge'"):
        function(np.ones(1), np.ones((1, 1)), np.ones(1), "hinge")


@given(generators)
def test_sgd_on_whole_batches_is_descent_on_the_mean_risk(rng):
    w0, X, y = rng.normal(size=2), rng.normal(size=(5, 2)), rng.normal(size=5)

    def summed(w, X, y):
        return risks.risk_gradient(w, X, y, "squared")

    ws = descent.sgd(summed, w0, X, y, [np.arange(5)] * 4, 0.1)
    assert ws == pytest.approx(descent.gd(lambda w: summed(w, X, y) / 5, w0, 0.1, 4))


@given(generators, st.integers(2, 8))
def test_singular_gram_matrices_are_psd_until_shifted(rng, d):
    A = rng.integers(-9, 10, size=(d, d // 2)).astype(float)
    assert convexity.is_psd(A @ A.T)
    assert not convexity.is_psd(A @ A.T - 1e-3 * np.eye(d))


@pytest.mark.parametrize("least", [-0.5, 0.0, 0.5])
def test_chords_tangents_and_hessians_agree(least):
    H = with_eigenvalues(np.random.default_rng(1), [least, 1, 2])
    f, grad, box = (lambda x: x @ H @ x / 2), (lambda x: H @ x), (-np.ones(3), np.ones(3))
    pair = convexity.first_order_witness(f, grad, *box)
    direction = convexity.second_order_witness(lambda x: H, *box)
    assert derivatives.numerical_hessian(f, np.ones(3)) == pytest.approx(H, abs=1e-5)
    assert convexity.is_convex(f, *box) == (pair is None) == (direction is None) == (least >= 0)
    if least < 0:
        (x, y), (_, v) = pair, direction
        assert f(y) < f(x) + grad(x) @ (y - x)
        assert v @ H @ v < 0


def test_quadratic_constants_are_sharp():
    H = with_eigenvalues(np.random.default_rng(2), [1, 3])
    f, grad, box = (lambda x: x @ H @ x), (lambda x: 2 * H @ x), (-np.ones(2), np.ones(2))
    alpha, L, G = curvature.quadratic_constants(H, np.sqrt(2))
    assert curvature.is_strongly_convex(f, grad, alpha, *box)
    assert not curvature.is_strongly_convex(f, grad, 1.02 * alpha, *box)
    assert curvature.is_smooth(grad, L, *box)
    assert not curvature.is_smooth(grad, 0.98 * L, *box)
    assert curvature.is_lipschitz(f, G, *box)
    assert np.linalg.norm(grad(np.sqrt(2) * np.linalg.eigh(H)[1][:, -1])) == pytest.approx(G)
