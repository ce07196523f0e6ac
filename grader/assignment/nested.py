"""Walk arguments and results: lists, tuples and dictionaries, nested to any depth.

A leaf is anything else that they hold, such as a number or an array.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

# A tuple, because ``list | tuple | dict`` would be built anew at every call.
_CONTAINERS = (list, tuple, dict)


class Labelled(dict[str, Any]):
    """A Series as its "index" and "values", or a DataFrame as its "index" and named "columns".

    Where an array is wanted, it is its values.
    """

    @property
    def kind(self) -> str:
        return "pandas Series" if "values" in self else "pandas DataFrame"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if "values" in self:
            return np.array(self["values"], dtype)
        return np.array([*self["columns"].values()], dtype).T


def mapped(value: object, change: Callable[[Any], object]) -> Any:
    """Return a copy of the value with each leaf changed.

    A ``Labelled`` stays one. Any other subclass becomes a plain list, tuple or dictionary.
    """
    if not isinstance(value, _CONTAINERS):
        return change(value)
    if isinstance(value, dict):
        entries = {key: mapped(item, change) for key, item in value.items()}
        return Labelled(entries) if isinstance(value, Labelled) else entries
    items = [mapped(item, change) for item in value]
    return items if isinstance(value, list) else tuple(items)


def leaves(value: object) -> list[Any]:
    """Return the leaves from left to right. A dictionary's keys are not among them."""
    if not isinstance(value, _CONTAINERS):
        return [value]
    found = []
    for item in value.values() if isinstance(value, dict) else value:
        if isinstance(item, _CONTAINERS):
            found += leaves(item)
        else:
            found.append(item)
    return found


def identical(one: Any, other: Any) -> bool:
    """Whether two values have the same types throughout, and equal leaves.

    Arrays are compared by their shapes and bytes, so a NaN in one equals itself.
    """
    if type(one) is not type(other):
        return False
    if isinstance(one, np.ndarray):
        return bool(one.shape == other.shape and one.tobytes() == other.tobytes())
    if not isinstance(one, _CONTAINERS):
        return bool(one == other)
    if isinstance(one, dict):
        return one.keys() == other.keys() and all(identical(one[key], other[key]) for key in one)
    return len(one) == len(other) and all(map(identical, one, other))
