"""A plot shows the difference that its failure names, or there is no plot."""

import re

import numpy as np
import pytest

from grader.assignment.assignment import load_assignment
from grader.judge.figures import _thinned
from grader.judge.judge import callable_grading
from grader.reports.plot import lay_out


def spots(curve):
    return np.array([spot.split(",") for spot in curve.line.removeprefix("M").split()], float)


@pytest.mark.parametrize(
    ("first_wrong", "factor"),
    [(2, 0.0), (2, 1.001), (0, 1.001)],
    ids=["far off past x2", "a little off past x2", "a little off everywhere"],
)
def test_the_two_paths_are_drawn_apart(first_wrong, factor):
    def gd(grad, x0, eta, T):
        etas = np.where(np.arange(len(x0)) < first_wrong, eta, factor * eta)
        xs = [x0]
        for _ in range(T):
            xs.append(xs[-1] - etas * grad(xs[-1]))
        return np.array(xs)

    tests = callable_grading(load_assignment("convex-gd"), {"gd": gd}).function("gd").tests
    figures = [test.public.figure for test in tests if test.public]
    assert figures
    for figure in figures:
        right, yours = map(spots, lay_out(figure).curves)
        assert np.abs(yours - right).max() > 5


def graded(name, function):
    return callable_grading(load_assignment("convex-gd"), {name: function}).function(name)


def test_the_start_and_the_step_that_the_text_names_are_marked():
    def gd(grad, x0, eta, T):
        xs = [x0]
        for step in range(T):
            xs.append(xs[-1] - eta * grad(xs[-1]) * (1 if step < 2 else 0.5))
        return np.array(xs)

    failures = [test.public for test in graded("gd", gd).tests if test.public]
    assert failures
    for failure in failures:
        step = int(re.match(r"step (\d+)", failure.headline)[1])
        plot = lay_out(failure.figure)
        assert [mark.label for mark in plot.marks] == ["start", f"your step {step}"]
        rings = [(mark.x, mark.y) for mark in plot.marks]
        assert np.allclose(rings, spots(plot.curves[1])[[0, step]], atol=0.6)


@pytest.mark.parametrize("period", [2, 3, 4])
@pytest.mark.parametrize("count", [401, 801, 1201])
def test_thinning_keeps_a_zigzag(period, count):
    errors = np.where(np.arange(count) % period, 1.0, 1 / (1 + np.arange(count)))
    last_tenth = [errors[row] for row in _thinned(errors) if row > 0.9 * count]
    assert len(last_tenth) < 30
    assert max(last_tenth) == 1
    assert min(last_tenth) < 0.01


def test_the_summary_of_all_cases_shows_every_failure_or_is_left_out():
    def last_iterate(f, grad, x0, B, L, T):
        for _ in range(T):
            x0 = x0 - B / (L * T**0.5) * grad(x0)
        return x0

    def in_place(f, grad, x0, B, L, T):
        x0[:] = last_iterate(f, grad, x0, B, L, T)
        return x0

    assert max(graded("minimize", last_iterate).summary.series[1].y) > 1
    assert graded("minimize", in_place).summary is None
