"""A moved problem is the same problem in other units."""

import inspect
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.assignment.case import make_case
from grader.problems import expression as ex
from grader.problems import hard
from grader.problems.moves import Move
from grader.problems.plain import decimals
from grader.problems.runs import descent_runs
from reference import descent

SIZES, PLACES = decimals((0.01, 100)), decimals((-50, 50))
MOVES = st.builds(Move, SIZES, SIZES, PLACES, PLACES)


def run(problem):
    return descent.gd(*(problem[name] for name in ("grad", "x0", "eta", "T")))


@given(descent_runs(kind=["bowl", "wavy"], T=(1, 5)), MOVES, MOVES)
def test_descent_takes_the_same_path_after_two_moves_and_being_stored(problem, first, second):
    moved = make_case(second.problem(first.problem(problem))).values
    path = second.unit * (first.unit * run(problem) + first.shift) + second.shift
    assert np.allclose(run(moved), path, rtol=0, atol=1e-7 * first.unit * second.unit)


@given(hard.stairs(T=16, B=1, L=1), MOVES)
def test_a_moved_worst_case_is_as_bad(problem, move):
    moved = move.problem(problem, L="slope")
    B, L = moved["B"], moved["L"]
    last = descent.gd(moved["grad"], moved["x0"], B / (4 * L), 16)[-1]
    assert (moved["f"](last) - moved["f_star"]) / (L * B / 4) == pytest.approx(1.802, abs=1e-3)


def test_a_hessian_and_an_authors_own_def_move():
    def project(x):
        return np.clip(x, 0, 1)

    (x,) = ex.variables(1)
    problem = {"hess": ex.hessian_oracle(ex.exp(x), 1), "project": project, "L": 3.0}
    moved = Move(scale=8, unit=2, shift=5).problem(problem, L="curvature")
    assert moved["hess"]([7]) == pytest.approx(2 * math.e)
    assert moved["project"]([100, 6, 0]).tolist() == [7, 6, 5]
    assert moved["L"] == 6


def test_a_moved_oracle_shows_only_what_moved():
    f = ex.value_oracle(ex.variables(1)[0] ** 2, 1)
    assert Move().problem({"f": f})["f"] is f
    assert Move(level=-3).problem({"f": f})["f"].source.endswith("return plain_f(x) - 3")


def test_nothing_stays_behind_unnoticed():
    assert Move(scale=2).problem({"T": 3, "because": "f is 4 there."}) == {"T": 3}
    with pytest.raises(ValueError, match="to move L, say which it is"):
        Move(scale=2).problem({"L": 1.0})


@given(descent_runs(kind="bowl", unit=1000, shift=(1e5, 1e6)))
def test_a_movable_strategy_takes_a_move_as_options(problem):
    assert problem["x0"].min() > 9e4
    assert {"kind", "unit"} <= inspect.signature(descent_runs).parameters.keys()
