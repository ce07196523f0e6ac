"""Each check accepts what the handout allows, and rejects something."""

import math
from pathlib import Path

import numpy as np
import pytest

from grader.assignment.modules import Modules
from grader.assignment.spec import Closeness, Expect
from grader.judge.checks import check
from grader.judge.return_types import Wrong, as_kind
from grader.sandbox.outcome import Opaque

REFERENCE = Expect(reference=Closeness())
RELATIVE = Expect(reference=Closeness(rtol=1e-9))
BOUND = Expect(error="norm(result)", at_most="2 * radius")


def judge(expect, returns, result, expected, folder=Path()):
    scope = {"result": as_kind(result, returns), "expected": expected, "radius": 0.5}
    check(expect, scope, returns, Modules(folder))


@pytest.mark.parametrize(
    ("expect", "returns", "expected", "right", "wrong"),
    [
        (REFERENCE, "bool", False, [False, 0], [True, None, 2, "False", [], math.nan]),
        (REFERENCE, "int", 1, [1, 1.0], [2, 1.5, True, math.inf, "1", 10**400]),
        (REFERENCE, "float", 1.0, [1, 1 + 9e-8], [1 + 2e-7, math.nan, [1.0], True, 10**400]),
        (RELATIVE, "float", 1e-12, [1e-12 + 1e-22], [0.0, 1.00001e-12]),
        (REFERENCE, "Vector", np.ones(2), [[1, 1], (1.0, 1.0)], [[1], 1.0, [[1, 1]], ["1", "1"]]),
        (REFERENCE, "Matrix", np.eye(2), [[[1, 0], [0, 1]]], [[[1, 0], [0]], np.eye(3), None]),
        (REFERENCE, "str", "yes", ["yes"], ["Yes", 1, Opaque("Equal")]),
        (REFERENCE, "tuple[float, bool]", (1.0, True), [[1, 1]], [(1.0,), (1.0, False), 1.0]),
        (REFERENCE, "list[int]", [1, 2], [np.array([1, 2])], [[2, 1], [1, 2, 3], "12"]),
        (REFERENCE, "int | None", None, [None], [0, False]),
        (REFERENCE, "", {"a": 1.0}, [{"a": 1}], [{"b": 1}, {"a": 2}, {}, Opaque("Equal")]),
        (BOUND, "Vector", np.zeros(2), [[1, 0], [0, 1 + 9e-7]], [[1, 0.01], [0], [math.nan, 0]]),
        (Expect(check="result % 2 == 0"), "int", 2, [4], [3]),
    ],
)
def test_verdicts(expect, returns, expected, right, wrong):
    for result in right:
        judge(expect, returns, result, expected)
    for result in wrong:
        with pytest.raises(Wrong):
            judge(expect, returns, result, expected)


@pytest.mark.parametrize(
    "body", ["assert result > 0", "return result > 0", "if result < 0: raise Wrong('negative')"]
)
def test_a_check_of_ones_own_can_assert_return_or_raise(tmp_path, body):
    source = f"from grader.api import Wrong\n\ndef positive(result):\n    {body}\n"
    (tmp_path / "checks.py").write_text(source)
    judge(Expect(check="checks:positive"), "int", 5, 1, tmp_path)
    with pytest.raises(Wrong):
        judge(Expect(check="checks:positive"), "int", -5, 1, tmp_path)


def test_a_trajectory_names_its_first_wrong_step():
    with pytest.raises(Wrong, match="step 2 is the first") as caught:
        judge(REFERENCE, "Trajectory", [[4], [2], [1.5], [0]], np.array([[4], [2], [1], [0.5]]))
    assert (caught.value.details["yours"], caught.value.details["expected"]) == ("[1.5]", "[1.0]")
