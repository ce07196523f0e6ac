"""One case, and its spelling in JSON."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.assignment.foreign import Foreign, plain
from grader.assignment.nested import Labelled
from grader.errors import UserError
from grader.problems.oracle import Oracle, oracle

# Longer arrays are stored once, by digest: a function and its gradient share their matrix.
_INLINE_ENTRIES = 16
# Arrays with more entries than this stay binary, in a file of their own.
STORED_APART = 10_000
_DTYPES = {"f": "<f8", "i": "<i8", "u": "<i8", "b": "|b1", "c": "<c16"}

# By digest: an array's bytes in Base64, or a large array itself.
Pool = dict[str, str | NDArray[np.generic]]


@dataclass(frozen=True, eq=False)
class Case:
    """The arguments by name, facts such as ``f_star``, and what the reference returned."""

    id: str
    values: dict[str, Any]
    expected: Any = None
    # By name, a sketch of the result of each known mistake that is wrong here.
    mistakes: Mapping[str, tuple[str, float, float]] = field(default_factory=dict)

    @property
    def seed(self) -> int:
        return int(self.id[1:], 16)

    @cached_property
    def plain_values(self) -> dict[str, Any]:
        """The values as checks see them, with a tensor as an array."""
        return {name: plain(value) for name, value in self.values.items()}

    @cached_property
    def epsilon(self) -> float:
        """The machine epsilon of its least precise argument, or 0 if none is another library's."""
        foreign = (value for value in self.values.values() if isinstance(value, Foreign))
        return max((value.epsilon for value in foreign), default=0.0)

    @cached_property
    def size(self) -> int:
        """How much there is to read. Cases run smallest first."""
        pool: Pool = {}
        text = json.dumps([encode(self.values, pool), encode(self.expected, pool)])
        return len(text) + sum(
            len(each) if isinstance(each, str) else each.nbytes for each in pool.values()
        )


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, default=str).encode()).hexdigest()[:16]


def array_key(array: NDArray[np.generic]) -> str:
    content = hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()
    return digest([array.dtype.str, array.shape, content])


def make_case(values: dict[str, Any], expected: object = None) -> Case:
    """Build a case from values as they will be once stored and read back."""
    pool: Pool = {}
    stored = encode(values, pool)
    # The letter keeps YAML from reading an id such as 123e4567 as a number.
    return Case(
        f"c{digest(stored)[:7]}", decode(stored, pool), decode(encode(plain(expected), pool), pool)
    )


def encode(value: object, pool: Pool) -> Any:
    """Return the value as JSON's plain data. Its long arrays go into the ``pool``."""
    if isinstance(value, np.generic) or (isinstance(value, np.ndarray) and value.ndim == 0):
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if isinstance(value, Labelled):
        return {"labelled": encode(dict(value), pool)}
    if isinstance(value, list):
        return [encode(item, pool) for item in value]
    if isinstance(value, tuple):
        return {"tuple": encode(list(value), pool)}
    if isinstance(value, dict):
        return {"dict": [encode(list(pair), pool) for pair in value.items()]}
    if isinstance(value, np.ndarray) and value.dtype.kind in _DTYPES:
        return _encode_array(value, pool)
    if isinstance(value, FunctionType):
        value = oracle(value)
    if isinstance(value, Oracle):
        return {
            "oracle": value.name,
            "source": value.source,
            "constants": encode(value.constants, pool),
            "dimension": value.dimension,
            "shape": list(value.shape),
            "scalar": value.scalar,
        }
    foreign = value if isinstance(value, Foreign) else Foreign.of(value)
    if foreign:
        return {"foreign": encode([foreign.kind, foreign.data, foreign.options], pool)}
    raise UserError(
        f"a case cannot hold a {type(value).__name__}: use numbers, strings, lists, tuples, "
        "dictionaries, numeric arrays, tensors, pandas tables and functions"
    )


def _encode_array(value: NDArray[np.generic], pool: Pool) -> dict[str, object]:
    # A case's own arrays are read-only, and so can be shared.
    array = value.astype(_DTYPES[value.dtype.kind], order="C", copy=value.flags.writeable)
    head = {"array": array.dtype.str, "shape": list(array.shape)}
    if array.size <= _INLINE_ENTRIES and array.dtype.kind != "c":
        return {**head, "entries": array.ravel().tolist()}
    if array.size > STORED_APART:
        key = array_key(array)
        pool[key] = array
        return {**head, "apart": key}
    text = base64.b64encode(array.tobytes()).decode()
    key = digest(text)
    pool[key] = text
    return {**head, "stored": key}


def decode(data: Any, pool: Pool) -> Any:
    if isinstance(data, list):
        return [decode(item, pool) for item in data]
    if not isinstance(data, dict):
        return data
    if "tuple" in data:
        return tuple(decode(data["tuple"], pool))
    if "dict" in data:
        return dict(decode(data["dict"], pool))
    if "complex" in data:
        return complex(*data["complex"])
    if "labelled" in data:
        return Labelled(decode(data["labelled"], pool))
    if "foreign" in data:
        return Foreign(*decode(data["foreign"], pool))
    if "array" in data:
        return _decode_array(data, pool)
    constants, shape = decode(data["constants"], pool), tuple(data["shape"])
    return Oracle(
        data["oracle"], data["source"], constants, data["dimension"], shape, data["scalar"]
    )


def _decode_array(data: dict[str, Any], pool: Pool) -> NDArray[np.generic]:
    if "entries" in data:
        array = np.array(data["entries"], data["array"])
    else:
        kept = pool[data.get("apart") or data["stored"]]
        if isinstance(kept, str):
            kept = np.frombuffer(base64.b64decode(kept), data["array"])
        array = kept
    array = array.reshape(data["shape"])
    # One case serves a whole class, so no check or oracle may change it.
    array.flags.writeable = False
    return array
