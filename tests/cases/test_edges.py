"""Each edge goes where its name says, stays in its range, and keeps to a human scale."""

from contextlib import suppress

import numpy as np
import pytest

from grader.cases.drawing.edges import EDGES, moved
from grader.cases.drawing.ranges import Outside, Ranges, range_of

X = np.array([[3.1, -7.2, 5.4], [-2.6, 8.3, 1.7], [6.9, 4.2, -9.5], [-5.8, -1.3, 7.6]])
Y = X[::-1, ::-1] + 0.15
RESULT = np.array([0.25, 0.5, 0.75])
MATRIX = {"array": {"shape": [4, 3], "entries": [-50, 50]}}
RANGES = Ranges({"x": range_of(MATRIX), "y": range_of(MATRIX)})


def changed(x):
    return x[x != X]


def near(one, other):
    gaps = abs(one - other) / abs(other).max()
    return bool(((gaps >= 1e-3) & (gaps < 2e-2)).all())


def row_pairs(x):
    return [(x[i], x[j]) for i in range(len(x)) for j in range(len(x)) if i != j]


def has_a_multiple(x):
    return any((a == factor * b).all() for a, b in row_pairs(x) for factor in (-1, 0.5))


HOLDS = {
    "zeros": lambda x: not changed(x).any(),
    "equal arguments": lambda x: (x == Y.round(9)).all(),
    "beside a change": lambda x: 1e-3 < abs(x.max() / 20 - 1) < 2e-2,
    "lowest": lambda x: (changed(x) == -50).all(),
    "highest": lambda x: (changed(x) == 50).all(),
    "repeated rows": lambda x: len(np.unique(x, axis=0)) == 3,
    "small": lambda x: 1e-3 <= abs(x).max() <= 0.1 and (np.sign(x) == np.sign(X)).all(),
    "nearly equal arguments": lambda x: near(x, Y),
    "all zero": lambda x: not x.any(),
    "tiny": lambda x: 1e-5 <= abs(x).max() <= 1e-4,
    "all equal": lambda x: (x == x[0]).all(),
    "few values": lambda x: set(x.flat) <= {0, 1, 2},
    "one sign": lambda x: (x == abs(X)).all() or (x == -abs(X)).all(),
    "shared entries": lambda x: ((x == X) | (x == Y.round(9))).all(),
    "equal but for an entry": lambda x: (x != Y.round(9)).sum() == 1,
    "result nearly fed back": lambda x: near(x, RESULT),
    "uneven": lambda x: abs(changed(x)).max() <= 0.01,
    "repeated extreme": lambda x: changed(x).tolist() in ([X.min()], [X.max()]),
    "many digits": lambda x: (x != x.round(7)).all(),
    "ones": lambda x: (abs(changed(x)) == 1).all(),
    "result fed back": lambda x: (x == RESULT).all(),
    "rounded": lambda x: not (2 * x % 1).any() and abs(x - X).max() <= 0.5,
    "near a bound": lambda x: near(abs(changed(x)), np.array(50)),
    "zero row or column": lambda x: not x.any(axis=0).all() or not x.any(axis=1).all(),
    "dependent rows": has_a_multiple,
    "cancelling": lambda x: abs(x.sum()) < 1e-9,
    "clustered": lambda x: any(near(x, row) for row in X),
    "sorted": lambda x: len(set(np.sign(np.diff(x, axis=0)).flat)) == 1,
}


def result_of(name):
    if name == "beside a change":
        return lambda values: bool(values["x"].max() > 20)
    return lambda values: RESULT


@pytest.mark.parametrize("name", EDGES)
def test_an_edge(name):
    found = []
    for seed in range(20):
        with suppress(Outside):
            rng = np.random.default_rng(seed)
            values, _ = moved({"x": X, "y": Y}, EDGES[name], RANGES, ["x"], rng, result_of(name))
            assert (values["y"] == Y).all()
            found.append(values["x"])
    assert len(found) >= 10
    for x in found:
        assert HOLDS[name](x), x
        assert (x != X).any() and abs(x).max() <= 50 and abs(x[x != 0]).min(initial=1) >= 1e-6


def test_whole_numbers_land_on_both_sides_of_a_change():
    ranges, found = Ranges({"n": range_of({"int": [0, 9999]})}), set()
    for seed in range(20):
        rng, edge = np.random.default_rng(seed), EDGES["beside a change"]
        with suppress(Outside):
            found.add(moved({"n": 7}, edge, ranges, ["n"], rng, lambda v: v["n"] < 365)[0]["n"])
    assert found == {364, 365}
