from collections import OrderedDict, namedtuple

import numpy as np
import pytest

from grader.assignment.nested import Labelled, identical, leaves, mapped


def test_leaves_come_in_order_and_without_keys():
    assert leaves([1, (2, {"a": [3], "b": "text"}), [], None]) == [1, 2, 3, "text", None]
    assert leaves(1.5) == [1.5]


def test_mapping_keeps_the_containers():
    changed = mapped([1, (2, {"a": 3}), Labelled(index=[4], values=[5])], lambda n: -n)
    assert identical(changed, [-1, (-2, {"a": -3}), Labelled(index=[-4], values=[-5])])


def test_mapping_makes_other_subclasses_plain():
    pair = namedtuple("Pair", "x y")(1, OrderedDict(a=2))
    assert identical(mapped(pair, abs), (1, {"a": 2}))


def test_an_array_with_nan_is_identical_to_its_copy():
    value = {"x": [np.array([1.0, np.nan])]}
    assert identical(value, mapped(value, np.copy))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (1, 1.0),
        ([1], (1,)),
        ([1], [1, 2]),
        ({"a": 1}, {"b": 1}),
        ({"a": 1}, {"a": 2}),
        ({"a": 1}, Labelled(a=1)),
        (np.zeros(2), np.zeros((2, 1))),
        (np.zeros(2), np.ones(2)),
    ],
)
def test_values_that_are_not_identical(one, other):
    assert not identical(one, other)
