"""Plain data as a flat list of tokens, so that no message nests and every size is known."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from itertools import chain
from numbers import Integral, Real
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from numpy import asarray, float64, frombuffer, generic, iscomplexobj, ndarray
from numpy.typing import NDArray

from grader.assignment.foreign import Foreign, TooLarge, converted
from grader.assignment.nested import Labelled
from grader.sandbox import limits
from grader.sandbox.channel import Malformed
from grader.sandbox.outcome import Opaque

Container = Literal["list", "tuple", "dict", "labelled", "foreign"]
Dtype = Literal["float64", "int64", "bool", "complex128"]
Size = Annotated[int, Meta(ge=0, le=limits.MESSAGE_BYTES)]


class Tagged(Struct, tag=True, array_like=True, frozen=True):
    """A member of a union on the wire."""


class Items(Tagged, frozen=True):
    """Followed by ``count`` values. A dictionary's keys and values alternate.

    A ``Foreign`` is sent as its fields, and only to a worker.
    """

    kind: Container
    count: Size


class PackedArray(Tagged, frozen=True):
    dtype: Dtype
    shape: Annotated[tuple[Size, ...], Meta(max_length=limits.VALUE_DEPTH)]
    # A view, so that a large array is not copied on its way into or out of a message.
    data: memoryview


class BigInteger(Tagged, frozen=True):
    data: bytes


class Complex(Tagged, frozen=True):
    real: float
    imag: float


class Other(Tagged, frozen=True):
    type_name: Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)]


class Proxied(Tagged, frozen=True):
    """All that a worker knows of a ``Served``."""

    index: int
    name: str
    dimension: int | None
    shape: tuple[int, ...]
    parameter: str = "x"


Token = (
    bool | int | float | str | Items | PackedArray | BigInteger | Complex | Other | Proxied | None
)

# Larger integers would overflow a float, and Python refuses to print much larger ones.
_INTEGER_BITS = 1023
_ARRAY_ENTRIES_AN_ITEM = limits.ARRAY_ENTRIES // limits.VALUE_ENTRIES
_DICTIONARY_KEYS = 1000
_DTYPES: dict[str, Dtype] = {
    "c": "complex128",
    "f": "float64",
    "i": "int64",
    "u": "int64",
    "b": "bool",
}


def well_formed(text: str) -> str:
    """Escape lone surrogates, which a Python string can hold and UTF-8 cannot."""
    return str.encode(text, "utf-8", "backslashreplace").decode()


def real_if_exact(value: Any) -> Any:
    """Drop an imaginary part of zero, which newer NumPy's ``eig`` gives to real eigenvalues."""
    is_complex = isinstance(value, (complex, ndarray, generic)) and iscomplexobj(value)
    return value.real if is_complex and not asarray(value).imag.any() else value


def opaque(value: object) -> Token:
    return Other(type(value).__name__[: limits.TEXT_CHARACTERS])


def pack(
    value: object,
    other: Callable[[object], Token] = opaque,
    room: float = limits.VALUE_ENTRIES,
    *,
    is_argument: bool = False,
) -> list[Token]:
    """Flatten a value of at most ``room`` entries. ``other`` handles what is not plain.

    An argument keeps its type. Of anything else, only the values count.
    """
    if type(value) is float or type(value) is bool:
        return [value]
    if type(value) is int:
        return [_integer(value)]
    packer = _Packer(other, room, is_argument)
    packer.add(value, 0)
    return packer.tokens


class _Packer:
    def __init__(self, other: Callable[[object], Token], room: float, is_argument: bool) -> None:
        self.tokens: list[Token] = []
        self._other, self._room, self._is_argument = other, room, is_argument

    def add(self, value: object, depth: int) -> None:
        if type(value) is float or type(value) is bool or value is None:
            self.tokens.append(value)
        elif type(value) is float64:
            self.tokens.append(float(value))
        elif isinstance(value, (ndarray, generic)):
            self._add_array(asarray(value), depth)
        elif isinstance(value, str):
            self._spend(len(value) // 4)
            self.tokens.append(well_formed(value))
        elif isinstance(value, (int, Integral)):
            self.tokens.append(_integer(int(value)))
        elif isinstance(value, dict):
            kind: Container = "labelled" if isinstance(value, Labelled) else "dict"
            self._add_items(kind, list(chain.from_iterable(value.items())), depth)
        elif isinstance(value, Sequence) and not isinstance(value, (bytes, bytearray)):
            self._add_items("tuple" if isinstance(value, tuple) else "list", value, depth)
        else:
            self._add_unusual(value, depth)

    def _add_unusual(self, value: object, depth: int) -> None:
        if isinstance(value, complex) and (value.imag or self._is_argument):
            self.tokens.append(Complex(value.real, value.imag))
        elif isinstance(real := real_if_exact(value), (Real, Decimal)):
            self.tokens.append(float(real))
        elif isinstance(value, Foreign) and self._is_argument:
            self._add_items("foreign", (value.kind, value.data, value.options), depth)
        elif (plain := converted(value)) is not value:
            self.add(plain, depth)
        else:
            self.tokens.append(self._other(value))

    def _add_array(self, array: NDArray[Any], depth: int) -> None:
        if array.dtype.kind == "c" and not self._is_argument:
            array = real_if_exact(array)
        dtype = _DTYPES.get(array.dtype.kind)
        # Numbers in an array cost far less to send and to judge than items of a list.
        self._spend(array.size // _ARRAY_ENTRIES_AN_ITEM if dtype else array.size)
        if array.ndim > limits.VALUE_DEPTH or depth > limits.VALUE_DEPTH:
            raise TooLarge
        if dtype and array.ndim:
            self.tokens.append(PackedArray(dtype, array.shape, _bytes_of(array, dtype)))
        else:
            self.add(float(array) if dtype == "float64" else array.tolist(), depth + 1)

    def _add_items(self, kind: Container, items: Sequence[object], depth: int) -> None:
        if depth >= limits.VALUE_DEPTH:
            raise TooLarge
        self._spend(len(items))
        self.tokens.append(Items(kind, len(items)))
        for item in items:
            self.add(item, depth + 1)

    def _spend(self, entries: int) -> None:
        self._room -= entries
        if self._room < 0:
            raise TooLarge


def _bytes_of(array: NDArray[Any], dtype: str) -> memoryview:
    view: memoryview = array.astype(dtype, copy=False).ravel().view("uint8").data
    return view


def is_unchanged(array: NDArray[Any], sent: PackedArray) -> bool:
    """Bits are compared, because nan differs from itself."""
    if array.shape != sent.shape or array.dtype != sent.dtype:
        return False
    if array.size < 1000 or sent.dtype == "bool":
        return bool(array.tobytes() == sent.data)
    return bool((array.ravel().view("int64") == frombuffer(sent.data, "int64")).all())


def _integer(value: int) -> Token:
    bits = value.bit_length()
    if bits < 64:
        return value
    if bits > _INTEGER_BITS:
        return Other("huge int")
    return BigInteger(value.to_bytes(bits // 8 + 1, "little", signed=True))


def unpack(tokens: list[Token], proxy: Callable[[Proxied], object] | None = None) -> Any:
    """Rebuild a value from untrusted tokens, or raise Malformed."""
    if len(tokens) == 1 and not isinstance(tokens[0], Tagged):
        return tokens[0]
    stream = iter(tokens)
    try:
        value = _take(stream, proxy, 0)
    except (StopIteration, ValueError) as error:
        raise Malformed from error
    for _ in stream:
        raise Malformed
    return value


def _take(stream: Iterator[Token], proxy: Callable[[Proxied], object] | None, depth: int) -> Any:
    token = next(stream)
    if not isinstance(token, Tagged):
        return token
    if isinstance(token, PackedArray) and _is_proportionate(token.shape):
        if token.dtype == "bool":
            return frombuffer(token.data, "uint8").reshape(token.shape) != 0
        return frombuffer(token.data, token.dtype).reshape(token.shape).copy()
    if isinstance(token, Items) and depth < limits.VALUE_DEPTH:
        items = [_take(stream, proxy, depth + 1) for _ in range(token.count)]
        if token.kind != "foreign":
            return _container(token.kind, items)
        # Only a worker has proxies, and only the judge's tokens may name what is to be built.
        if proxy:
            return Foreign(*items).build()
    if isinstance(token, Complex):
        return complex(token.real, token.imag)
    if isinstance(token, BigInteger):
        number = int.from_bytes(token.data, "little", signed=True)
        if number.bit_length() <= _INTEGER_BITS:
            return number
    if isinstance(token, Other):
        return Opaque(token.type_name)
    if isinstance(token, Proxied) and proxy:
        return proxy(token)
    raise Malformed


def _is_proportionate(shape: tuple[int, ...]) -> bool:
    """An empty array of shape (10**6, 10**6, 0) is tiny until someone makes a list of it."""
    return bool(shape) and math.prod(side or 1 for side in shape) <= limits.MESSAGE_BYTES


def _container(kind: Container, items: list[Any]) -> Any:
    if kind in ("list", "tuple"):
        return items if kind == "list" else tuple(items)
    # Keys chosen to collide would take quadratic time to insert.
    if len(items) > 2 * _DICTIONARY_KEYS:
        return Opaque("large dict")
    try:
        entries = dict(zip(items[::2], items[1::2], strict=True))
    except TypeError:
        return Opaque("dict")
    is_table = "values" in entries or isinstance(entries.get("columns"), dict)
    return Labelled(entries) if kind == "labelled" and "index" in entries and is_table else entries
