"""Other libraries' arrays and tables as plain data, and the way back.

None of those libraries is imported until one of its objects is built, so the judge needs none.
"""

import importlib
import math
import sys
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from grader.assignment.nested import Labelled, mapped

# A sparse matrix is compared and stored with its zeros.
DENSE_ENTRIES = 4_000_000


class TooLarge(ValueError):
    """A value has too many entries or levels to be sent."""


@dataclass(frozen=True, eq=False)
class Foreign:
    """An argument that arrives as another library's type, or in less than double precision.

    ``kind`` names what builds it from ``data``, which is an array or else ``Labelled``.
    """

    kind: str
    data: Any
    options: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(value: Any) -> "Foreign | None":
        """Return a copy of the value, or None if it is plain or of a type that is not known."""
        options: dict[str, Any]
        if _is_a(value, "torch", "Tensor"):
            options = {"dtype": str(value.dtype).removeprefix("torch.")}
            return Foreign("torch.tensor", _plain(value), options | {"grad": value.requires_grad})
        if _is_a(value, "jax", "Array"):
            return Foreign("jax.numpy.array", _plain(value), {"dtype": str(value.dtype)})
        if _is_sparse(value):
            kind = f"scipy.sparse.{type(value).__name__}"
            return Foreign(kind, _plain(value), {"dtype": str(value.dtype)})
        if _is_a(value, "pandas", "Series"):
            options = {"dtype": str(value.dtype), "name": _entry(value.name)}
            return Foreign("pandas.Series", _plain(value), options | _index_options(value.index))
        if _is_a(value, "pandas", "DataFrame"):
            dtypes = zip(_column_names(value), map(str, value.dtypes), strict=True)
            options = {"dtype": dict(dtypes)}
            return Foreign("pandas.DataFrame", _plain(value), options | _index_options(value.index))
        if isinstance(value, np.ndarray) and value.dtype.name in _NARROW:
            return Foreign("numpy.array", _widened(value), {"dtype": value.dtype.name})
        return None

    def __repr__(self) -> str:
        return f"{self.kind}({self.data!r})"

    @property
    def module(self) -> str:
        """What the ``source`` needs imported."""
        return self.kind.rpartition(".")[0]

    @property
    def epsilon(self) -> float:
        """The relative size of a rounding error in its least precise entries."""
        dtype = self.options["dtype"]
        names = dtype.values() if isinstance(dtype, dict) else [dtype]
        return max([sys.float_info.epsilon, *(_NARROW.get(name.lower(), 0.0) for name in names)])

    def source(self, literal: Callable[[Any], str]) -> str:
        """Return Python that builds it, in which ``literal`` spells each plain value."""
        data, dtype = self.data, self.options["dtype"]
        if self.kind == "torch.tensor":
            grad = ", requires_grad=True" if self.options["grad"] else ""
            return f"torch.tensor({literal(data)}, dtype=torch.{dtype}{grad})"
        if self.module != "pandas":
            return f"{self.kind}({literal(data)}, dtype={dtype!r})"
        index = self._index_source(literal)
        if self.kind == "pandas.Series":
            values, name = literal(data["values"]), self.options["name"]
            return f"pandas.Series({values}, {index}, name={name!r}).astype({dtype!r})"
        return f"pandas.DataFrame({literal(data['columns'])}, {index}).astype({dtype!r})"

    def _index_source(self, literal: Callable[[Any], str]) -> str:
        labels, names = literal(self.data["index"]), self.options["index_names"]
        if len(names) > 1:
            return f"pandas.MultiIndex.from_tuples({labels}, names={names!r})"
        return f"pandas.Index({labels}, {self.options['index_dtype']!r}, name={names[0]!r})"

    def build(self) -> Any:
        """Return a new object of its own type."""
        importlib.import_module(self.module)
        library = self.module.partition(".")[0]
        names: dict[str, object] = {library: sys.modules[library]}

        def name_for(value: object) -> str:
            name = f"value{len(names)}"
            names[name] = deepcopy(value)
            return name

        return eval(self.source(name_for), names)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.data, dtype)


# The types of less than double precision, each with its machine epsilon.
_NARROW = {"float32": 2.0**-23, "complex64": 2.0**-23, "float16": 2.0**-10, "bfloat16": 2.0**-7}


def converted(value: object) -> Any:
    """Return another library's array or table as an array or ``Labelled``. All else is kept."""
    if isinstance(value, float | int | np.ndarray | np.generic | Labelled):
        return value
    if isinstance(value, Foreign):
        return value.data
    if not (hasattr(type(value), "__array__") or _is_sparse(value)):
        return value
    data = _plain(value)
    # NumPy wraps an object that it cannot read.
    is_wrapped = isinstance(data, np.ndarray) and data.dtype == object and not data.ndim
    return value if is_wrapped else data


def plain(value: object) -> Any:
    """Return the value with all that it holds ``converted``, as the judge sees it."""
    return mapped(value, converted)


def built(value: object) -> Any:
    """Return the value with each ``Foreign`` in it built."""
    return mapped(value, lambda part: part.build() if isinstance(part, Foreign) else part)


def _is_a(value: object, module: str, name: str) -> bool:
    """No such object exists unless its library has been imported."""
    kind = getattr(sys.modules.get(module), name, None)
    return isinstance(kind, type) and isinstance(value, kind)


def _is_sparse(value: object) -> bool:
    return _is_a(value, "scipy.sparse", "spmatrix") or _is_a(value, "scipy.sparse", "sparray")


def _plain(value: Any) -> NDArray[np.generic] | Labelled:
    if _is_a(value, "pandas", "DataFrame"):
        columns = (_column(column) for _, column in value.items())
        named = dict(zip(_column_names(value), columns, strict=True))
        return Labelled(index=_column(value.index), columns=named)
    if _is_a(value, "pandas", "Series"):
        return Labelled(index=_column(value.index), values=_column(value))
    is_tensor = _is_a(value, "torch", "Tensor")
    if (is_tensor or _is_sparse(value)) and math.prod(value.shape) > DENSE_ENTRIES:
        raise TooLarge(f"an array of shape {tuple(value.shape)} is too large to compare")
    if is_tensor:
        # NumPy has no bfloat16.
        dense = value.detach().to_dense()
        return _widened((dense.double() if dense.is_floating_point() else dense).numpy(force=True))
    return _widened(value.toarray() if _is_sparse(value) else np.asarray(value))


def _widened(array: NDArray[np.generic]) -> NDArray[np.generic]:
    if array.dtype.name not in _NARROW:
        return array.copy()
    return array.astype(complex if array.dtype.kind == "c" else float)


def _column(column: Any) -> NDArray[np.generic] | list[object]:
    """A pandas column or index as an array if it holds NumPy's numbers, and else as a list."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "fiubc":
        return _widened(column.to_numpy())
    return [_entry(each) for each in column.tolist()]


def _entry(entry: object) -> object:
    """A label or cell as a number, a tuple or text, such as a date's. What is missing is None."""
    if isinstance(entry, tuple):
        return tuple(map(_entry, entry))
    if sys.modules["pandas"].isna(entry) is True:
        return None
    if isinstance(entry, np.number | np.bool_):
        return entry.item()
    return entry if isinstance(entry, int | float | str) else str(entry)


def _column_names(frame: Any) -> list[object]:
    """A name that is repeated is told apart by its position."""
    names = [_entry(name) for name in frame.columns]
    is_repeated = frame.columns.duplicated()
    return [(name, at) if is_repeated[at] else name for at, name in enumerate(names)]


def _index_options(index: Any) -> dict[str, object]:
    return {"index_dtype": str(index.dtype), "index_names": [*map(_entry, index.names)]}
