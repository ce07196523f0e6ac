"""The decoder takes any bytes: it gives plain data or Malformed, and nothing else."""

import os
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.sandbox import limits
from grader.sandbox.channel import HEADER, MESSAGE, Channel, Malformed
from grader.sandbox.outcome import Frame, Opaque, Raised, Returned
from grader.sandbox.protocol import Call, Failed, Result, Transcript, decode_report, encode
from grader.sandbox.values import BigInteger, Items, Other, PackedArray, Proxied, pack

CALL = Call(1, "run", [[1.0]], 0)

scalars = st.none() | st.booleans() | st.integers(-(2**200), 2**200) | st.floats() | st.text()
values = st.recursive(
    scalars | arrays.arrays(st.sampled_from([float, np.int64, bool]), arrays.array_shapes()),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner),
    max_leaves=6,
)
small = st.integers(0, 3)
tokens = st.one_of(
    st.floats(),
    st.builds(Items, st.sampled_from(["list", "tuple", "dict"]), small),
    st.builds(
        PackedArray, st.sampled_from(["float64", "bool"]), st.tuples(small), st.binary(max_size=8)
    ),
    st.builds(BigInteger, st.binary()),
    st.builds(Other, st.text()),
)


def receive(data):
    return Transcript().outcome(CALL, decode_report(data))


def result(tokens):
    return encode(Result(1, tokens, (), False))


def is_plain(value):
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, (list, tuple)):
        return all(map(is_plain, value))
    if isinstance(value, np.ndarray):
        return value.dtype.name in ("float64", "int64", "bool")
    return value is None or type(value) in (bool, int, float, str, Opaque)


def assert_harmless(data):
    with suppress(Malformed):
        outcome = receive(data)
        assert not isinstance(outcome, Returned) or is_plain(outcome.value)


@given(values)
def test_plain_values_arrive_unchanged(value):
    received = receive(result(pack(value))).value
    assert type(received) is type(value)
    np.testing.assert_equal(received, value)


@settings(max_examples=300)
@given(st.binary())
def test_arbitrary_bytes_are_harmless(data):
    assert_harmless(data)
    assert_harmless(result([])[:9] + data)


@settings(max_examples=300)
@given(st.data())
def test_a_damaged_message_is_harmless(data):
    failed = Failed(1, Raised("ValueError", "no", (Frame("a.py", 1, "run", "x"),)))
    honest = [encode(failed), result(pack([np.eye(2), {"a": 2**70}, (None, "text")]))]
    message = bytearray(data.draw(st.sampled_from(honest)))
    for _ in range(data.draw(st.integers(1, 3))):
        message[data.draw(st.integers(0, len(message) - 1))] = data.draw(st.integers(0, 255))
    assert_harmless(bytes(message))


@settings(max_examples=200)
@given(st.lists(tokens, max_size=5))
def test_arbitrary_tokens_are_harmless(tokens):
    assert_harmless(result(tokens))


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(result([Items("list", 1)] * 5000 + [0]), id="deep"),
        pytest.param(result([Items("list", 4_000_000)]), id="missing items"),
        pytest.param(result([PackedArray("float64", (10**6, 10**6), b"")]), id="missing data"),
        pytest.param(result([PackedArray("float64", (10**6, 10**6, 0), b"")]), id="vast but empty"),
        pytest.param(result([BigInteger(b"\1" * 10**5)]), id="vast integer"),
        pytest.param(result([Proxied(0, "f", 1, ())]), id="oracle"),
        pytest.param(result([1, 2]), id="two values"),
        pytest.param(result([])[:9] + b"\xdd\xff\xff\xff\xff", id="claims four billion entries"),
        pytest.param(encode(Result(2, [1], (), False)), id="another call's"),
        pytest.param(encode(Result(1, [1], (7,), False)), id="no such argument"),
        pytest.param(b"\x91" * 100_000, id="nested"),
    ],
)
def test_forgeries_are_refused(data):
    with pytest.raises(Malformed):
        receive(data)


def test_an_oversized_frame_is_refused_from_its_header():
    channel = Channel(*os.pipe(), limit=limits.MESSAGE_BYTES)
    os.write(channel.outgoing, HEADER.pack(MESSAGE, limits.MESSAGE_BYTES + 1))
    with pytest.raises(Malformed):
        channel.receive()
    channel.close()
