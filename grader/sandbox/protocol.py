"""What the judge and a worker say to each other, and the judge's half of a call."""

import marshal
import re
from collections.abc import Sequence
from functools import cache
from math import inf
from typing import TYPE_CHECKING, Annotated, NamedTuple

from msgspec import DecodeError, Meta, field, msgpack
from msgspec.structs import replace

from grader.problems.oracle import Oracle
from grader.sandbox import limits
from grader.sandbox.channel import Malformed
from grader.sandbox.loading import Compiled, Load, Loaded, Loading, Running
from grader.sandbox.outcome import Frame, Outcome, Raised, Returned, Stopped
from grader.sandbox.traces import OverBudget, Served, TraceRecord
from grader.sandbox.values import Proxied, Tagged, Token, pack, unpack

if TYPE_CHECKING:
    from grader.assignment.call import AuthorsCall

# How a worker exits when it finds that it has reached a limit.
OUT_OF_MEMORY_STATUS, SCRATCH_FULL_STATUS, TOO_MANY_THREADS_STATUS = 86, 87, 88

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


class Formula(Tagged, frozen=True):
    """A public oracle, for the worker to run. ``code`` is its source, compiled and marshalled."""

    name: str
    code: bytes
    constants: list[Token]
    scalar: bool
    budget: int


class Through(Tagged, frozen=True):
    """All that a worker knows of an ``AuthorsCall``."""

    name: str
    source: str
    subject: str


class Call(Tagged, frozen=True):
    """``keywords`` names the last of the arguments, and ``formulas`` go by an oracle's index."""

    serial: int
    function: str
    arguments: list[list[Token]]
    seed: int
    keywords: tuple[str, ...] = ()
    through: Through | None = None
    formulas: dict[int, Formula] = field(default_factory=dict)


class Batch(Tagged, frozen=True):
    """Calls to make in turn. A worker reads all of them before it answers the first."""

    calls: list[Call]


class Request(NamedTuple):
    """The judge's side of a call, with the arguments of ``Worker.call``."""

    arguments: Sequence[object]
    seed: int
    seconds: float
    keywords: Sequence[str] = ()
    through: "AuthorsCall | None" = None


class Ready(Tagged, frozen=True):
    """A worker's first message. ``obstacle`` says why it could not be confined."""

    obstacle: str = ""


class Stateless(Tagged, frozen=True):
    """Comes before ``Loaded`` if the program's functions can safely share this worker."""


class Result(Tagged, frozen=True):
    serial: int
    value: Annotated[list[Token], Meta(max_length=limits.VALUE_ENTRIES + 1)]
    modified: tuple[Annotated[int, Meta(ge=0)], ...]
    used_randomness: bool
    # One for each of the call's formulas.
    records: tuple[TraceRecord, ...] = ()


class Failed(Tagged, frozen=True):
    serial: int
    raised: Raised
    records: tuple[TraceRecord, ...] = ()


class Oversized(Tagged, frozen=True):
    serial: int


class Stuck(Tagged, frozen=True):
    """A worker's last words, when it is told that a call has run out of time."""

    frames: tuple[Frame, ...]


class BudgetPassed(Tagged, frozen=True):
    """The formula of this ``index`` was asked past its budget, and the worker is exiting."""

    serial: int
    index: int
    records: tuple[TraceRecord, ...]


class PointsAnswered(Tagged, frozen=True):
    """The call's formulas have answered for this many points so far."""

    points: int


Ending = Result | Failed | Oversized | BudgetPassed
Report = Ready | Compiled | Running | Stateless | Loaded | PointsAnswered | Stuck | Ending

encode = msgpack.Encoder().encode
decode_request = msgpack.Decoder(Load | Batch).decode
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


def pose(
    serial: int,
    function: str,
    arguments: Sequence[object],
    seed: int,
    keywords: Sequence[str],
    through: "AuthorsCall | None",
) -> tuple[Call, list[Served]]:
    """Return the message for a call, and the oracles among its arguments, at any depth."""
    oracles: list[Served] = []

    def token_for(value: object) -> Token:
        if not isinstance(value, Served):
            raise TypeError(f"a {type(value).__name__} cannot be passed to a worker")
        oracles.append(value)
        shape = tuple(value.shape)
        return Proxied(len(oracles) - 1, value.name, value.dimension, shape, value.parameter)

    packed = [pack(argument, token_for, inf, is_argument=True) for argument in arguments]
    driver = Through(through.name, through.source, through.subject) if through else None
    return Call(serial, function, packed, seed, tuple(keywords), driver), oracles


def with_formulas(call: Call, oracles: Sequence[Served]) -> Call:
    """Add the oracles that the worker may run itself."""
    formulas = {
        index: _formula(served.trace.oracle, served.trace.budget)
        for index, served in enumerate(oracles)
        if served.trace is not None
    }
    return replace(call, formulas=formulas) if formulas else call


@cache
def _formula(oracle: Oracle, budget: int) -> Formula:
    constants = pack(oracle.constants, room=inf)
    return Formula(oracle.name, marshal.dumps(oracle.code), constants, oracle.scalar, budget)


def take_records(call: Call, oracles: Sequence[Served], report: Report) -> None:
    """Give each formula's record to its trace, and raise OverBudget if one was exhausted."""
    if not isinstance(report, (Result, Failed, BudgetPassed)):
        return
    traces = {index: oracles[index].trace for index in call.formulas}
    if len(report.records) != len(traces):
        raise Malformed
    for trace, record in zip(traces.values(), report.records, strict=True):
        assert trace is not None
        trace.adopt(record)
    if isinstance(report, BudgetPassed):
        if (exhausted := traces.get(report.index)) is None:
            raise Malformed
        raise OverBudget(exhausted.name, exhausted.budget)


def answer(oracle: Served, question: bytes) -> bytes:
    if oracle.dimension is None:
        match unpack(decode_tokens(question)):
            case [tuple(arguments), dict(keywords)] if keywords:
                return encode(pack(oracle.answer(arguments, keywords), room=inf))
            case [tuple(arguments), {}]:
                return encode(pack(oracle.answer(arguments), room=inf))
        raise Malformed
    if len(question) != 8 * oracle.dimension:
        raise Malformed
    return bytes(oracle.answer(question))


class Transcript:
    """Collects prints, and takes out of a worker's words whatever differs between runs."""

    def __init__(self, scratch: str = "") -> None:
        self._scratch = scratch
        self._printed = bytearray()

    def add(self, data: bytes) -> None:
        self._printed += data
        # An honest worker stops near the limit. Its threads may run over from the call before.
        if not data or len(self._printed) > 4 * limits.PRINTED_BYTES:
            raise Malformed

    def printed(self) -> str:
        if not self._printed:
            return ""
        return self._tidy(self._printed.decode("utf-8", "replace"), 2 * limits.PRINTED_BYTES)

    def outcome(self, call: Call, report: Report) -> Outcome:
        if isinstance(report, Stuck):
            frames = self._tidy_frames(report.frames)
            return Stopped("timeout", "ran out of time", frames=frames)
        if not isinstance(report, (Result, Failed, Oversized)) or report.serial != call.serial:
            raise Malformed
        if isinstance(report, Oversized):
            reason = (
                f"returned a value that is too large (over {limits.VALUE_ENTRIES:,} items, "
                f"{limits.ARRAY_ENTRIES:,} entries of arrays or {limits.VALUE_DEPTH} levels)"
            )
            return Stopped("limit", reason, self.printed())
        if isinstance(report, Result):
            modified = tuple(sorted(set(report.modified)))
            if modified and modified[-1] >= len(call.arguments):
                raise Malformed
            return Returned(unpack(report.value), modified, self.printed(), report.used_randomness)
        raised, tidy = report.raised, self._tidy
        return replace(
            raised,
            type_name=tidy(raised.type_name),
            message=tidy(raised.message),
            frames=self._tidy_frames(raised.frames),
            missing_name=tidy(raised.missing_name),
            broken_rule=replace(raised.broken_rule, name=tidy(raised.broken_rule.name)),
            printed=self.printed(),
        )

    def loading(self, loading: Loading, functions: Sequence[str]) -> Loading:
        if set(loading.functions) != set(functions):
            raise Malformed
        return replace(loading.tidied(self._tidy), printed=self.printed())

    def _tidy_frames(self, frames: Sequence[Frame]) -> tuple[Frame, ...]:
        tidy = self._tidy
        return tuple(
            Frame(tidy(frame.label), frame.line, tidy(frame.function), tidy(frame.text))
            for frame in frames[: limits.TRACEBACK_FRAMES]
        )

    def _tidy(self, text: str, limit: int = limits.TEXT_CHARACTERS) -> str:
        if self._scratch:
            text = text.replace(self._scratch, ".")
        return _ADDRESS.sub("", text)[:limit]
