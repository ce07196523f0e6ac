"""Draws reach the edges of their ranges, and neither a move nor shrinking takes one outside."""

import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

from grader.assignment import spec
from grader.assignment.modules import Modules
from grader.cases.drawing.entries import Entry


def entry(text, parameters=("x", "y")):
    test = spec.Test(name="t", points=1)
    return Entry(yaml.safe_load(text), test, parameters, {}, Modules(Path()))


def result_of(values):
    return values["x"]


def draws(text, count=150):
    stream = entry(text).edge_draws(1, result_of)
    return list(itertools.islice(stream, count))


def is_definite(x):
    return (x == x.T).all() and np.linalg.eigvalsh(x)[0] > 0 and abs(x).max() <= 5


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("{x: {float: [0.5, 9]}, y: {float: [x, 20]}}", lambda x, y: 0.5 <= x <= y <= 20),
        (
            "{x: {list: {of: {int: [-3, 9]}, length: [1, 6]}}, y: {int: [0, len(x) - 1]}}",
            lambda x, y: type(x[y]) is int and y >= 0 and len(x) <= 6 and min(x) >= -3,
        ),
        (
            "{x: {array: {shape: [n, d]}}, y: {array: {shape: [n + 1], choices: [-1, 1]}},"
            " n: {int: [1, 5]}, d: {int: [1, 3]}}",
            lambda x, y, n, d: x.shape == (n, d) and len(y) == n + 1 and set(y) <= {-1, 1},
        ),
        ("{x: {array: {shape: [[1, 4], [1, 4]], entries: [-5, 5], definite: true}}}", is_definite),
        (
            "{x: {array: {shape: [2, [1, 4]], total: 1}},"
            " y: {array: {shape: [3, 2], one_hot: true}}}",
            lambda x, y: np.allclose(x.sum(1), 1) and x.min() >= 0 and (np.sort(y) == [0, 1]).all(),
        ),
        (
            "{x: {array: {shape: [[0, 9]], entries: [0, 4], whole: true, sorted: true}},"
            " y: {array: {shape: [3, 2], ones_column: 0}}}",
            lambda x, y: x.dtype == int and list(x) == sorted(x) and (y[:, 0] == 1).all(),
        ),
        (
            "{x: {list: {of: {tuple: [{text: {alphabet: ab, length: [1, 3]}}, {bool: }]}}},"
            " y: {dict: {rate: {float: [0, 1]}}}}",
            lambda x, y: (
                0 <= y["rate"] <= 1
                and all(word and not word.strip("ab") and type(flag) is bool for word, flag in x)
            ),
        ),
    ],
)
def test_every_draw_keeps_what_its_ranges_say(text, holds):
    drawn = draws(text)
    simpler = [each for draw in drawn[1:40:8] for each in draw.shrunk(lambda d: d, result_of, 5)]
    assert len(drawn) == 150
    assert simpler
    for draw in drawn + simpler:
        assert holds(**draw.values), draw


def test_sizes_reach_both_ends_also_through_a_name():
    drawn = draws("{n: {int: [1, 300]}, x: {array: {shape: [n, [2, 90]]}}}", 20)
    assert {(1, 2), (300, 90)} <= {draw.values["x"].shape for draw in drawn}


def test_ordinary_draws_owe_nothing_to_each_other():
    vector = "{array: {shape: [3], entries: [-50, 50]}}"
    drawn = itertools.islice(entry(f"{{x: {vector}, y: {vector}}}").draws(1), 50)
    vectors = [tuple(vector) for draw in drawn for vector in draw.values.values()]
    assert len(set(vectors)) == 100


DRAWING = """
import itertools, pathlib, sys
from grader.assignment.spec import Test
from grader.assignment.modules import Modules
from grader.cases.drawing.entries import Entry
if sys.argv[1:]:
    import answers
written = {"n": {"int": [0, 10**6]}, "text": {"strategies:texts": {}}}
entry = Entry(written, Test(name="t", points=1), ["n", "text"], {}, Modules(pathlib.Path()))
print(ascii([draw.values for draw in itertools.islice(entry.draws(1), 200)]))
"""


def test_draws_take_nothing_from_imported_code_and_leave_no_files(tmp_path):
    (tmp_path / "answers.py").write_text("SECRET = 421701\n")
    (tmp_path / "strategies.py").write_text(
        "from hypothesis import strategies as st\ndef texts():\n    return st.text('ab')\n"
    )
    alone, beside_a_secret = (
        subprocess.check_output([sys.executable, "-Bc", DRAWING, *words], cwd=tmp_path, text=True)
        for words in ([], ["import"])
    )
    assert alone == beside_a_secret and "421701" not in alone
    assert sorted(path.name for path in tmp_path.iterdir()) == ["answers.py", "strategies.py"]


def test_a_strategys_values_move_only_where_the_entry_says():
    def stream(text):
        found = entry(text, ("H",)).edge_draws(1, lambda values: None)
        return list(itertools.islice(found, 40))

    built = stream("{psd_matrices: {d: 3}}")
    assert all(draw.values["answer"] is True and not draw.steps for draw in built)
    varied = [draw for draw in stream("{psd_matrices: {d: 3}, vary: {H: [-9, 9]}}") if draw.steps]
    assert varied
    for draw in varied:
        H = draw.values["H"]
        assert (H == H.T).all() and abs(H).max() <= 9
        assert draw.lost_answer and not draw.values.keys() & {"answer", "because"}


def test_hypothesis_shrinks_sizes_and_numbers():
    text = "{n: {int: [1, 30]}, x: {array: {shape: [n, 2]}}, y: {array: {shape: [n]}}, vary: []}"

    def failing(draw):
        return draw if draw.values["x"][0, 1] * draw.values["y"][0] < -1 else None

    large = next(draw for draw in draws(text) if 2 < draw.values["n"] < 8 and failing(draw))
    small = large.shrunk(failing, result_of, 300)[0].values
    assert small["x"].shape == (1, 2) and small["x"][0, 0] == 0
    assert small["x"][0, 1] * small["y"][0] == -2


def test_a_large_array_is_drawn_whole():
    (draw,) = draws("{x: {array: {shape: [10000, 100], entries: [-1, 1]}}}", 1)
    assert draw.values["x"].shape == (10_000, 100)
    assert len(np.unique(draw.values["x"])) == 201


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{x: {int: [5, 1]}}", "from low to high"),
        ("{x: {float: 1-5}}", r"as \[low, high\]"),
        ("{x: {array: {shape: [m]}}, n: {int: [1, 2]}}", "x needs 'm', which has no value"),
        ("{x: {int: [0, y]}, y: {int: [0, x]}}", "need each other"),
        ("{x: {array: {shape: [2], symetric: true}}}", "nearest valid name is 'symmetric'"),
        ("{x: 1, hiden: 3}", "nearest valid name is 'hidden'"),
        ("{x: 1, vary: [z]}", "'z' is no parameter"),
    ],
)
def test_errors_name_their_cause(text, words):
    with pytest.raises(ValueError, match=words):
        entry(text)
