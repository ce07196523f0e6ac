"""Baseline: a hand-written pytest file, 100 derandomized examples a function."""

import model as reference
import numpy as np
import pytest
import solution
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

S = settings(max_examples=100, derandomize=True, deadline=None, database=None)


def arr(*shape, m=3):
    return arrays(np.float64, shape, elements=st.floats(-m, m, allow_subnormal=False))


@st.composite
def psd(draw, d):
    A = draw(arr(d, draw(st.integers(0, d))))
    return A @ A.T


@st.composite
def matrices(draw):
    d = draw(st.integers(1, 8))
    H = draw(psd(d))
    if draw(st.booleans()):
        return H, True
    return H - (np.linalg.eigvalsh(H)[0] + draw(st.floats(1e-3, 10))) * np.eye(d), False


@st.composite
def functions(draw):
    d = draw(st.integers(1, 4))
    k = draw(st.integers(1, 3))
    H, A, b = draw(psd(d)), draw(arr(k, d)), draw(arr(k))
    if draw(st.booleans()):
        return (lambda x: float(x @ H @ x + (A @ x + b).max())), d, True
    c = np.linalg.eigvalsh(H)[-1] + draw(st.floats(1, 5))
    return (lambda x: float(x @ H @ x - c * x @ x + A[0] @ x + b[0])), d, False


@st.composite
def quadratics(draw):
    d = draw(st.integers(1, 8))
    H, b = draw(psd(d)), draw(arr(d))
    eta = draw(st.floats(0.01, 1)) / (1 + np.linalg.eigvalsh(H)[-1])
    return (lambda x: H @ x - b), draw(arr(d)), eta, draw(st.integers(0, 200))


@st.composite
def lipschitz(draw):
    d = draw(st.integers(1, 64))
    c, x0, L = draw(arr(d)), draw(arr(d)), draw(st.floats(0.1, 10))
    if draw(st.booleans()):
        f = lambda x: float(L * np.linalg.norm(x - c))
        g = lambda x: L * (x - c) / max(np.linalg.norm(x - c), 1e-9)
    else:
        f = lambda x: float(L * np.abs(x - c).max())
        g = lambda x: L * np.sign(x - c) * (np.arange(d) == np.abs(x - c).argmax())
    return f, g, x0, max(float(np.linalg.norm(x0 - c)), 0.1), L, draw(st.integers(4, 400))


@S
@given(matrices())
def test_is_psd(case):
    H, want = case
    assert solution.is_psd(H.copy()) == want


@S
@given(functions())
def test_is_convex(case):
    f, d, want = case
    assert solution.is_convex(f, -np.ones(d), np.ones(d)) == want


@S
@given(quadratics())
def test_gd(case):
    grad, x0, eta, T = case
    np.testing.assert_allclose(
        solution.gd(grad, x0.copy(), eta, T), reference.gd(grad, x0, eta, T), rtol=1e-7, atol=1e-12
    )


@S
@given(st.floats(0.01, 100), st.floats(0.01, 100), st.integers(1, 10**6))
def test_step_size(B, L, T):
    assert solution.step_size(B, L, T) == pytest.approx(reference.step_size(B, L, T))


@S
@given(lipschitz())
def test_minimize(case):
    f, g, x0, B, L, T = case
    assert f(np.asarray(solution.minimize(f, g, x0.copy(), B, L, T))) <= L * B / np.sqrt(T) + 1e-9
