"""What is said of a wrong result on an assignment with no hints, and what `up_to` accepts."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.assignment.case import make_case
from grader.assignment.spec import Closeness, Expect, Function
from grader.judge.attempt import Task, attempt
from grader.judge.behaviour import Behaviour
from grader.judge.checks import is_close
from grader.sandbox.in_process import InProcessWorker

RNG = np.random.default_rng(0)
INPUTS = [RNG.normal(size=(n, d)).round(2) for n, d in [(3, 2), (4, 3), (5, 2), (6, 4)]]


def rows(A):
    return np.cumsum(A, axis=0)


def mean(A):
    return A.mean(axis=0)


def size(A):
    return float(np.linalg.norm(A))


def both(A):
    return size(A), mean(A)


def behaviour_of(answer, reference):
    task = Task("f", Function(signature="(A)", prompt="A task.", tests=[]), None)
    cases = [make_case({"A": A}, reference(A)) for A in INPUTS]
    expect, worker = Expect(reference=Closeness()), InProcessWorker(answer)
    return Behaviour(task, [attempt(task, expect, case, worker) for case in cases])


def in_place(A):
    for row in range(1, len(A)):
        A[row] += A[row - 1]
    return A


@pytest.mark.parametrize(
    ("reference", "answer", "said", "is_slip"),
    [
        (rows, lambda A: rows(A)[1:], "lacks its first row", True),
        (rows, lambda A: rows(A)[:-1].tolist(), "lacks its last row", True),
        (rows, lambda A: np.vstack([rows(A), A[:1]]), "too many at its end", True),
        (rows, lambda A: np.vstack([0 * A[:1], rows(A)]), "too many at its start", True),
        (rows, lambda A: rows(A).T, "transpose", True),
        (rows, in_place, "", True),
        (rows, lambda A: rows(A).ravel(), "another shape", False),
        (rows, lambda A: rows(A)[-1], "last row alone", False),
        (rows, lambda A: rows(A)[:1], "ends too soon", False),
        (rows, lambda A: rows(A)[::-1], "another order", False),
        (rows, lambda A: (rows(A), 1.0), "only the first", False),
        (
            rows,
            lambda A: rows(A).astype(np.float16).astype(float) / 20 + rows(A) * 0.95,
            "near",
            False,
        ),
        (mean, lambda A: -mean(A), "negative", False),
        (mean, lambda A: 2 * mean(A), "twice", False),
        (mean, lambda A: -mean(A) / 2, "-0.5 times", False),
        (mean, lambda A: A.sum(axis=0), "times len(A)", False),
        (mean, lambda A: mean(A) / A.shape[1], "divided by A.shape[1]", False),
        (size, lambda A: size(A) / len(A) ** 0.5, "divided by the root of len(A)", False),
        (mean, lambda A: mean(A) / size(A), "wrong length", False),
        (mean, lambda A: A / len(A), "sum is", False),
        (mean, lambda A: abs(mean(A)), "never negative", False),
        (size, lambda A: size(A) + 1, "1 more", False),
        (size, lambda A: size(A) ** 2, "the square of", False),
        (size, lambda A: 1 / size(A), "one over", False),
        (both, lambda A: (size(A) / 2, mean(A)), "Part [0] of your answer is half", False),
        (both, lambda A: (size(A), A[0]), "Part [1] of your answer is wrong", False),
        (both, lambda A: (size(A), mean(A)[1:]), "Part [1] of your answer lacks", True),
    ],
)
def test_a_relation_is_told(reference, answer, said, is_slip):
    related = behaviour_of(answer, reference).related
    assert said in related.say
    assert related.is_slip == is_slip


@pytest.mark.parametrize(
    ("reference", "answer"),
    [
        (size, lambda A: float(abs(A).sum())),
        (mean, lambda A: np.median(A, axis=0)),
        (mean, lambda A: np.zeros(A.shape[1])),
        (rows, lambda A: A),
        (rows, lambda A: -rows(A)[1:]),
        (rows, lambda A: rows(A)[1:] if len(A) < 6 else rows(A)[:-1]),
        (rows, lambda A: rows(A)[1:] if len(A) < 6 else 1 / 0),
        (rows, lambda A: [[1.0], [2.0, len(A)]]),
        (rows, lambda A: f"{len(A)} rows"),
        (rows, lambda A: {"rows": rows(A)}),
        (rows, lambda A: np.nan * A),
        (both, lambda A: (mean(A), size(A))[:1]),
        (both, lambda A: (size(A),)),
    ],
)
def test_nothing_is_told_unless_it_holds_on_every_case(reference, answer):
    assert behaviour_of(answer, reference).related is None


def test_answers_share_a_digest_if_only_rounding_or_a_list_tells_them_apart():
    summed = behaviour_of(lambda A: A.sum(axis=0), mean).digest
    assert summed == behaviour_of(lambda A: (mean(A[::-1]) * len(A)).tolist(), mean).digest
    assert summed != behaviour_of(lambda A: A.sum(axis=0) * 1.0001, mean).digest


@pytest.mark.parametrize("answer", [mean, lambda A: 1 / 0, lambda A: None, lambda A: 0 * A[0], abs])
def test_only_a_telling_failure_has_a_digest(answer):
    assert bool(behaviour_of(answer, mean).digest) == (answer is abs)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=2)
ARRAYS = arrays.arrays(
    st.sampled_from([float, int, bool, complex]), arrays.array_shapes(min_side=0, max_side=3)
)
RESULTS = st.recursive(
    SCALARS | ARRAYS,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers(0, 1), inner)
    ),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.sampled_from([rows, mean, size, both]), st.lists(RESULTS, min_size=4, max_size=4))
@example(size, [-1.7e308, 1.7976931348623157e308, 10**5000, 0.0])
def test_no_result_is_too_odd_to_be_described(reference, results):
    behaviour = behaviour_of(lambda A: results[len(A) - 3], reference)
    assert bool(behaviour.digest) == behaviour.is_telling
    assert behaviour.related is None or behaviour.is_telling


V = np.array([3.0, -1.0, 2.0])
M = np.array([[1.0, 2.0], [3.0, -4.0], [5.0, 6.0]])


@pytest.mark.parametrize(
    ("up_to", "expected", "result", "is_right"),
    [
        ("sign", V, -V, True),
        ("sign", V, list(V), True),
        ("sign", V, abs(V), False),
        ("sign", V, -2 * V, False),
        ("sign", 2.0, -2.0, True),
        ("sign", M, M * [1, -1], True),
        ("sign", M, abs(M), False),
        ("sign", V[:, None], abs(V[:, None]), False),
        ("sign", (2.0, V), (2.0, -V), True),
        ("sign", (2.0, V), (-2.0, -V), False),
        ("scale", V, -1e-9 * V, True),
        ("scale", V, 0 * V, False),
        ("scale", 0 * V, V, False),
        ("scale", V, V + 1, False),
        ("scale", M, M * [2, -3], True),
        ("scale", M, M * [2, 0], False),
        ("order", V, V[::-1], True),
        ("order", V, V[[0, 0, 1]], False),
        ("order", V, V[:2], False),
        ("order", M, M[::-1] + 1e-12, True),
        ("order", M, M[:, ::-1], False),
        ("order", [("a", 0.3), ("b", 1.0)], [("b", 1.0), ("a", 0.1 + 0.2)], True),
        ("order", (1.0, 2.0), (2.0, 1.0), True),
        ("order", V, None, False),
    ],
)
def test_up_to(up_to, expected, result, is_right):
    assert is_close(result, expected, Closeness(up_to=up_to)) == is_right
