"""The convexity assignment's checks tell witnesses and subgradients from near misses."""

import numpy as np
import pytest

from grader.api import Oracle, Wrong
from grader.assignment.folder import find_folder
from grader.assignment.modules import Modules

checks, promises = map(Modules(find_folder("convexity")).load, ["checks", "promises"])
LO, HI = -np.ones(2), np.ones(2)


def vectors(*rows):
    return tuple(np.array(row, float) for row in rows)


def test_promises_refuse_cases_that_a_right_answer_could_fail():
    def parabola(weight):
        return Oracle("f", f"def f(x): return {weight} * x[0] ** 2", dimension=1)

    rows = np.array([[0.0], [1.0]])
    assert promises.gaps_are_clear(parabola(1), rows, [0.5])
    assert not promises.gaps_are_clear(parabola(1e-6), rows, [0.5])
    rarely_bent = Oracle("hess", "def hess(x): return [[x[0] - 0.03]]", dimension=1, shape=(1, 1))
    assert promises.hessians_are_clear(rarely_bent, *vectors([0], [0.2]), convex=False)
    assert not promises.hessians_are_clear(rarely_bent, *vectors([0], [1]), convex=False)
    assert not promises.hessians_are_clear(rarely_bent, *vectors([0], [1]), convex=True)


def judge_pair(result):
    """x1^3, which is convex only where x1 >= 0."""
    f, grad = (lambda x: x[0] ** 3), (lambda x: np.array([3 * x[0] ** 2, 0]))
    checks.tangent_witness(result, f, grad, LO, HI, convex=False)


def judge_direction(result):
    checks.curvature_witness(result, lambda x: np.diag([1.0, -1.0]), LO, HI, convex=False)


def judge_subgradient(result):
    corners = np.array([[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]])
    checks.value_and_subgradient(result, LO, np.array([3.0, 3.0, 3.0, 1.0]), corners)


@pytest.mark.parametrize(
    ("judge", "result"),
    [
        (judge_pair, vectors([0, 0], [-1 - 1e-10, 1])),
        (judge_direction, vectors([1, 1], [0, 1e-300])),
        (judge_direction, vectors([0, 0], [1e300, -2e300])),
        (judge_subgradient, (3.0, np.array([0.5, 0.5]))),
        (judge_subgradient, (3.0, np.array([1 + 1e-7, 1 + 1e-7]))),
        (judge_subgradient, (3.0, np.array([0.0, 2.0]))),
    ],
)
def test_checks_accept_answers_at_the_edge(judge, result):
    assert judge(result) is None


@pytest.mark.parametrize(
    ("judge", "result", "headline"),
    [
        (judge_pair, None, "not convex"),
        (judge_pair, vectors([1, 0], [0, 0]), "not below the tangent"),
        (judge_pair, vectors([0, 0], [0, 1]), "not below the tangent"),
        (judge_pair, vectors([0, 0], [-1.001, 0]), "y is outside"),
        (judge_pair, vectors([np.nan, 0], [-1, 0]), "x is outside"),
        (judge_pair, vectors([0], [-1]), "shape"),
        (judge_direction, None, "not convex"),
        (judge_direction, vectors([0, 0], [0, 0]), "zero"),
        (judge_direction, vectors([0, 0], [1, 1]), "does not curve down"),
        (judge_direction, vectors([0, 0], [0, np.inf]), "does not curve down"),
        (judge_direction, vectors([0, 2], [0, 1]), "outside"),
        (judge_direction, vectors([0, 0], []), "shape"),
        (judge_subgradient, (1.0, np.zeros(2)), "right value"),
        (judge_subgradient, (3.0, np.array([1.001, 1.0])), "not a subgradient"),
        (judge_subgradient, (3.0, np.array([-0.001, 1.0])), "not a subgradient"),
        (judge_subgradient, (3.0, np.full(2, 1e308)), "not a subgradient"),
        (judge_subgradient, (3.0, np.zeros(3)), "shape"),
    ],
)
def test_checks_say_why_they_reject(judge, result, headline):
    with np.errstate(all="ignore"), pytest.raises(Wrong, match=headline):
        judge(result)
