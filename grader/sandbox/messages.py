"""What the judge and a worker say to each other, apart from oracle calls and prints."""

from typing import Annotated

from msgspec import DecodeError, Meta, msgpack

from grader.sandbox import limits
from grader.sandbox.channel import Malformed
from grader.sandbox.outcome import Loading, Raised
from grader.sandbox.program import Program
from grader.sandbox.values import Tagged, Token

# A top-level statement: its module's name, and its position there.
Place = tuple[str, int]
# How a worker exits when it finds that it has reached a limit.
OUT_OF_MEMORY_STATUS, SCRATCH_FULL_STATUS, TOO_MANY_THREADS_STATUS = 86, 87, 88


class Load(Tagged, frozen=True):
    """Run a program's top level, without the statements that stopped an earlier worker."""

    program: Program
    module_name: str
    functions: tuple[str, ...]
    forbidden: tuple[str, ...] = ()
    skipped: tuple[tuple[Place, str], ...] = ()
    only_needed: bool = False
    compiled: bytes = b""


class Call(Tagged, frozen=True):
    serial: int
    function: str
    arguments: list[list[Token]]
    seed: int


class Ready(Tagged, frozen=True):
    """A worker's first message. ``obstacle`` says why it could not be confined."""

    obstacle: str = ""


class Compiled(Tagged, frozen=True):
    """Bytecode for the session's later workers. The judge passes it on and never opens it."""

    data: bytes


class Running(Tagged, frozen=True):
    place: Place


class Loaded(Tagged, frozen=True):
    loading: Loading


class Result(Tagged, frozen=True):
    serial: int
    value: Annotated[list[Token], Meta(max_length=limits.VALUE_ENTRIES + 1)]
    modified: tuple[Annotated[int, Meta(ge=0)], ...]
    used_randomness: bool


class Failed(Tagged, frozen=True):
    serial: int
    raised: Raised


class Oversized(Tagged, frozen=True):
    serial: int


Ending = Result | Failed | Oversized
Report = Ready | Compiled | Running | Loaded | Ending

encode = msgpack.Encoder().encode
decode_request = msgpack.Decoder(Load | Call).decode
_decode_report = msgpack.Decoder(Report).decode
_decode_tokens = msgpack.Decoder(list[Token]).decode
_DECODING_ERRORS = (DecodeError, UnicodeError, RecursionError)


def decode_report(data: bytes) -> Report:
    """Decode a worker's message, or raise Malformed."""
    try:
        report: Report = _decode_report(data)
    except _DECODING_ERRORS as error:
        raise Malformed from error
    return report


def decode_tokens(data: bytes) -> list[Token]:
    """Decode the arguments or the answer of an oracle that takes more than a vector."""
    try:
        return _decode_tokens(data)
    except _DECODING_ERRORS as error:
        raise Malformed from error
