"""The callables that a student's function gets in place of oracles. They only pass numbers on."""

import struct
from collections.abc import Callable
from typing import Any

from numpy import asarray, dtype, ndarray

from grader.sandbox.messages import decode_tokens, encode
from grader.sandbox.values import Oracle, TooLarge, pack, unpack

Exchange = Callable[[bytes], bytes]

_FLOAT = dtype("float64")
_unpack_float = struct.Struct("d").unpack


def make_proxy(oracle: Oracle, exchange: Exchange) -> Callable[..., Any]:
    proxy = (_general_proxy if oracle.dimension is None else _vector_proxy)(oracle, exchange)
    proxy.__name__ = proxy.__qualname__ = oracle.name
    return proxy


def stale(oracle: Oracle) -> RuntimeError:
    return RuntimeError(f"this {oracle.name} was kept from an earlier call, and no longer answers")


def _general_proxy(oracle: Oracle, exchange: Exchange) -> Callable[..., Any]:
    def proxy(*arguments: object) -> Any:
        try:
            question = encode(pack(arguments))
        except TooLarge:
            raise ValueError(f"the arguments of {oracle.name} are too large") from None
        return unpack(decode_tokens(exchange(question)))

    return proxy


def _vector_proxy(oracle: Oracle, exchange: Exchange) -> Callable[..., Any]:
    expected, shape = (oracle.dimension,), oracle.shape

    def proxy(x: Any) -> Any:
        if type(x) is not ndarray or x.dtype is not _FLOAT or x.shape != expected:
            x = _as_vector(x, oracle)
        answer = exchange(x.tobytes())
        return ndarray(shape, _FLOAT, answer).copy() if shape else _unpack_float(answer)[0]

    return proxy


def _as_vector(x: Any, oracle: Oracle) -> Any:
    try:
        array = asarray(x)
        if array.dtype.kind == "O" and None not in array.ravel().tolist():
            array = array.astype(_FLOAT)
    except (TypeError, ValueError):
        array = asarray(None)
    if array.dtype.kind not in "fiub":
        given = f"a {type(x).__name__} that is not a vector of real numbers"
    elif array.shape == (oracle.dimension,):
        return array.astype(_FLOAT, copy=False)
    else:
        given = f"shape {array.shape}" if array.ndim else "a single number"
    raise ValueError(
        f"{oracle.name} takes one vector of shape ({oracle.dimension},), but was given {given}"
    )
