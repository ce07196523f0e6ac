"""Make one call of a student's function, and put what came of it into a message."""

import re
import struct
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby, product
from math import inf
from traceback import walk_stack, walk_tb
from types import FrameType, FunctionType, ModuleType
from typing import Any

from msgspec.structs import replace
from numpy import asarray, dtype, ndarray

from grader.assignment.foreign import TooLarge
from grader.sandbox import limits
from grader.sandbox.outcome import BrokenRule, Frame, Raised
from grader.sandbox.protocol import Call, Failed, Oversized, Result, decode_tokens, encode
from grader.sandbox.seeding import seed_randomness, was_drawn_on
from grader.sandbox.values import (
    Items,
    PackedArray,
    Proxied,
    Token,
    is_unchanged,
    opaque,
    pack,
    real_if_exact,
    unpack,
    well_formed,
)
from grader.source.lines import enclosing_lines, line_text

Exchange = Callable[[bytes], bytes]

_FLOAT = dtype("float64")
_unpack_float = struct.Struct("d").unpack


def perform(
    call: Call,
    function: Callable[..., object],
    connect: Callable[[Proxied], Exchange],
    sources: Mapping[str, str],
) -> tuple[Result | Failed | Oversized, BaseException | None]:
    """Return how the call ended, and the exception if it raised."""
    oracles: dict[object, Proxied] = {}

    def proxy_for(oracle: Proxied) -> object:
        proxy = make_proxy(oracle, connect(oracle))
        oracles[proxy] = oracle
        return proxy

    def token_for(value: object) -> Token:
        return (oracles.get(value) if type(value) is FunctionType else None) or opaque(value)

    def as_bytes(argument: object) -> bytes:
        return encode(pack(argument, token_for, inf, is_argument=True))

    def was_modified(position: int) -> bool:
        before, after = call.arguments[position], arguments[position]
        if isinstance(after, (int, float, str, FunctionType)):
            return False
        if type(after) is ndarray and isinstance(array := before[0], PackedArray):
            return not is_unchanged(after, array)
        try:
            # Bytes are compared because nan differs from itself.
            return as_bytes(after) != (as_built.get(position) or encode(before))
        except TooLarge:
            return True

    arguments = [unpack(tokens, proxy_for) for tokens in call.arguments]
    as_built = {
        position: as_bytes(arguments[position])
        for position, tokens in enumerate(call.arguments)
        if any(type(token) is Items and token.kind == "foreign" for token in tokens)
    }
    count = len(arguments) - len(call.keywords)
    keywords = dict(zip(call.keywords, arguments[count:], strict=True))
    seed_randomness(call.seed)
    try:
        value = pack(function(*arguments[:count], **keywords))
        # An author's call may be there to watch an update in place.
        modified = () if call.through else tuple(filter(was_modified, range(len(arguments))))
    except TooLarge:
        return Oversized(call.serial), None
    except BaseException as error:
        raised = describe_exception(error, sources)
        used_randomness = was_drawn_on(call.seed)
        return Failed(call.serial, replace(raised, used_randomness=used_randomness)), error
    return Result(call.serial, value, modified, was_drawn_on(call.seed)), None


def make_proxy(oracle: Proxied, exchange: Exchange) -> Callable[..., Any]:
    proxy = (_general_proxy if oracle.dimension is None else _vector_proxy)(oracle, exchange)
    proxy.__name__ = proxy.__qualname__ = oracle.name
    return proxy


def stale(oracle: Proxied) -> RuntimeError:
    return RuntimeError(f"this {oracle.name} was kept from an earlier call, and no longer answers")


def _general_proxy(oracle: Proxied, exchange: Exchange) -> Callable[..., Any]:
    def proxy(*arguments: object, **keywords: object) -> Any:
        try:
            question = encode(pack([arguments, keywords]))
        except TooLarge:
            raise ValueError(f"the arguments of {oracle.name} are too large") from None
        return unpack(decode_tokens(exchange(question)))

    return proxy


def _vector_proxy(oracle: Proxied, exchange: Exchange) -> Callable[..., Any]:
    expected, shape = (oracle.dimension,), oracle.shape

    def proxy(x: Any) -> Any:
        if type(x) is not ndarray or x.dtype is not _FLOAT or x.shape != expected:
            x = _as_vector(x, oracle)
        answer = exchange(x.tobytes())
        return ndarray(shape, _FLOAT, answer).copy() if shape else _unpack_float(answer)[0]

    # It then takes the keyword that the oracle's printed source takes, at no cost to each call.
    if oracle.parameter != "x":
        code = proxy.__code__
        proxy.__code__ = code.replace(co_varnames=(oracle.parameter, *code.co_varnames[1:]))
    return proxy


def _as_vector(x: Any, oracle: Proxied) -> Any:
    try:
        array = real_if_exact(asarray(x))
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
    reason = f"{oracle.name} takes one vector of shape ({oracle.dimension},), but was given {given}"
    raise BrokenRule("oracle", oracle.name).noted_on(ValueError(reason))


def way_to_the_loop(frame: FrameType | None, sources: Mapping[str, str]) -> tuple[Frame, ...]:
    """The student's calls down to the innermost `while` that is running, or else the first `for`.

    The very line would differ from run to run.
    """
    frames = _own_frames(reversed(list(walk_stack(frame))), sources) if frame else ()
    depths = range(len(frames))
    for keyword, depth in (*product(["while"], reversed(depths)), *product(["for"], depths)):
        inner = frames[depth]
        loops = [
            replace(inner, line=line, text=text[: limits.TEXT_CHARACTERS])
            for line, text in enclosing_lines(sources[inner.label], inner.line)
            if re.match(rf"{keyword}\b", text)
        ]
        if loops:
            return (*frames[:depth], loops[0 if keyword == "while" else -1])
    return ()


def _own_frames(
    stack: Iterable[tuple[FrameType, int | None]], sources: Mapping[str, str]
) -> tuple[Frame, ...]:
    visited = (
        (frame.f_code.co_filename, line or 0, frame.f_code.co_name)
        for frame, line in stack
        if frame.f_code.co_filename in sources
    )
    places = [place for place, _ in groupby(visited)]
    # The first frame says where the call began, and the last ones say what went wrong.
    del places[1 : -(limits.TRACEBACK_FRAMES - 1)]
    return tuple(
        Frame(label, line, function, line_text(sources[label], line)[: limits.TEXT_CHARACTERS])
        for label, line, function in places
    )


def describe_exception(error: BaseException, sources: Mapping[str, str]) -> Raised:
    """``sources`` holds the text of each of the student's files, by its name in code objects."""
    frames = _own_frames(walk_tb(error.__traceback__), sources)
    name = None
    if isinstance(error, NameError) or (
        isinstance(error, AttributeError) and isinstance(error.obj, ModuleType)
    ):
        name = error.name
    missing_name = well_formed(name) if isinstance(name, str) else ""
    type_name = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    return Raised(type_name, _message(error), frames, missing_name, BrokenRule.of(error))


def _message(error: BaseException) -> str:
    if isinstance(error, MemoryError):
        return limits.MEMORY_MESSAGE
    if isinstance(error, RecursionError):
        # Python's own wording depends on where the stack happened to end.
        return "maximum recursion depth exceeded"
    if isinstance(error, SystemExit):
        return "exit() ends the whole program; use return"
    try:
        return well_formed(str(error)[: limits.TEXT_CHARACTERS])
    except Exception:
        return "(its message cannot be shown)"
