"""The curvature assignment's constants and promises, each checked in another way."""

import itertools

import numpy as np
import pytest

from grader.assignment.folder import find_folder
from grader.assignment.modules import Modules
from grader.problems import expression as ex

shapes, promises = map(Modules(find_folder("curvature")).load, ["shapes", "promises"])
LO, HI = np.array([-1.0]), np.array([1.0])
(X,) = ex.variables(1)


def on_a_grid(shape, derivative):
    """The gradients or Hessians on a grid over the box, which has the centre and the corners."""
    n, half = len(shape.half_sides), np.array(shape.half_sides)
    oracle = derivative(shape.function(*ex.variables(n)), n)
    axes = np.linspace(-half, half, {1: 201, 2: 11}.get(n, 3)).T
    return np.array([oracle(point) for point in itertools.product(*axes)])


def test_each_lipschitz_constant_is_the_longest_gradient():
    for name, shape in shapes.LIPSCHITZ.items():
        longest = np.linalg.norm(on_a_grid(shape, ex.gradient_oracle), axis=1).max()
        assert max(shape.broken) < longest == pytest.approx(shape.sharp), name


def test_each_smoothness_constant_is_the_largest_eigenvalue_in_size():
    for name, shape in shapes.SMOOTH.items():
        largest = np.abs(np.linalg.eigvalsh(on_a_grid(shape, ex.hessian_oracle))).max()
        assert max(shape.broken) < largest == pytest.approx(shape.sharp, rel=1e-3), name


def test_each_strong_convexity_constant_is_the_least_eigenvalue():
    for name, shape in shapes.STRONGLY_CONVEX.items():
        least = np.linalg.eigvalsh(on_a_grid(shape, ex.hessian_oracle)).min()
        assert min(shape.broken) > least == pytest.approx(shape.sharp), name


@pytest.mark.parametrize(
    ("L", "answer", "fair"),
    [(2.1, True, True), (2.0, True, False), (1.0, False, True), (1.8, False, False)],
)
def test_a_lipschitz_case_near_the_line_is_refused(L, answer, fair):
    assert promises.clear_lipschitz_case(ex.value_oracle(X**2, 1), L, LO, HI, answer) == fair


@pytest.mark.parametrize(
    ("alpha", "answer", "fair"),
    [(1.9, True, True), (2.0, True, False), (3.0, False, True), (2.02, False, False)],
)
def test_a_strong_convexity_case_near_the_line_is_refused(alpha, answer, fair):
    f, grad = ex.value_oracle(X**2, 1), ex.gradient_oracle(X**2, 1)
    assert promises.clear_strong_convexity_case(f, grad, alpha, LO, HI, answer) == fair


@pytest.mark.parametrize(("alpha", "L", "fair"), [(1, 3, True), (2.1, 5, False), (1, 1.9, False)])
def test_constants_that_the_function_lacks_are_refused(alpha, L, fair):
    grad = ex.gradient_oracle(X**2, 1)
    assert promises.strongly_convex_and_smooth(grad, HI, alpha, L, np.zeros(1)) == fair


def test_rows_and_matrices_that_rounding_could_decide_are_refused():
    assert not promises.separate_rows(np.array([[0.0], [0.001]]))
    assert not promises.separate_rows(np.zeros((2, 1)))
    assert not promises.eigenvalues_differ(np.ones((3, 3)))
