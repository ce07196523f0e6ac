"""Answer for an oracle, count its points and keep their record, in the judge or in a worker."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import inf, prod
from time import process_time
from typing import Any

from msgspec import Struct, msgpack
from numpy import asarray, frombuffer, ones

from grader.problems.oracle import OUTSIDE_THE_DOMAIN, Oracle
from grader.sandbox import limits
from grader.sandbox.channel import Malformed
from grader.sandbox.values import pack

# For an oracle without a budget. Each point is remembered, so there has to be some limit.
DEFAULT_BUDGET = 100_000
# A worker says how far it has come after this many points, each of which earns it time.
MILESTONE_POINTS = 256
# The most that the record of one oracle may take in a worker's memory and in its message.
_RECORD_BYTES = 8 * limits.MEGABYTE


@dataclass(frozen=True)
class Served:
    """An oracle that stays in the judge. The student's function gets a proxy for it.

    With a ``dimension`` it takes one vector: ``answer`` receives that vector's float64 bytes and
    returns those of a result of ``shape``, where ``()`` is a float. Without one, ``answer``
    receives a tuple of plain values, and any keywords, and returns a plain value. ``points`` says
    how many different points were asked for so far, and each earns the student more time.
    """

    name: str
    answer: Callable[..., Any]
    points: Callable[[], int]
    dimension: int | None = None
    shape: tuple[int, ...] = ()
    # What the oracle's source calls its vector.
    parameter: str = "x"
    # If this is set, a worker may run the oracle itself, and hand its record to this trace.
    trace: "Trace | None" = None


class Refused(Exception):
    """Raised by an oracle without a dimension, to make its proxy raise ValueError."""


class OverBudget(Exception):
    def __init__(self, name: str, budget: int) -> None:
        self.name, self.budget = name, budget


class TraceRecord(Struct, frozen=True, array_like=True):
    """A vector oracle's points and values, as float64, and how often one was asked again."""

    points: bytes
    values: bytes
    repeats: int


class Trace:
    """What one oracle was asked: ``points`` and ``values`` hold each point once, in order."""

    def __init__(self, name: str, oracle: Oracle, budget: int) -> None:
        self.name, self.oracle, self.budget = name, oracle, budget
        # Called before a new point is answered, at every milestone and at the budget.
        self.on_milestone: Callable[[Trace], None] | None = None
        self._milestone = min(budget, MILESTONE_POINTS)
        self._repeats = 0
        self._replies: dict[bytes, Any] = {}
        self._arguments: list[tuple[Any, ...]] = []
        self._adopted: TraceRecord | None = None

    def __len__(self) -> int:
        if self._adopted and self.oracle.dimension:
            return len(self._adopted.points) // (8 * self.oracle.dimension)
        return len(self._replies)

    @property
    def calls(self) -> int:
        return len(self) + self._repeats

    @property
    def points(self) -> Any:
        """An array of vectors or, for any other oracle, a list of argument tuples."""
        if self.oracle.dimension is None:
            return self._arguments
        return frombuffer(self.record().points).reshape(-1, self.oracle.dimension)

    @property
    def values(self) -> Any:
        if self.oracle.dimension is None:
            return list(self._replies.values())
        return frombuffer(self.record().values).reshape(-1, *self.oracle.shape)

    def record(self) -> TraceRecord:
        replies = self._replies
        return self._adopted or TraceRecord(
            b"".join(replies), b"".join(replies.values()), self._repeats
        )

    def adopt(self, record: TraceRecord) -> None:
        """Take over the record that a worker kept, or raise Malformed."""
        assert self.oracle.dimension
        count, rest = divmod(len(record.points), 8 * self.oracle.dimension)
        if rest or len(record.values) != 8 * count * prod(self.oracle.shape):
            raise Malformed
        self._adopted, self._repeats = record, record.repeats

    def forget(self) -> None:
        """Free the points. Any further question is then new, and meets a milestone."""
        self._replies.clear()
        self._milestone = 0

    def served(self, *, is_public: bool = False) -> Served:
        """A public oracle's source is in the kit, so a worker may as well run it itself."""
        oracle = self.oracle
        answer = self._answer_any if oracle.dimension is None else self.vector_answer()
        return Served(
            self.name,
            answer,
            self._replies.__len__,
            oracle.dimension,
            oracle.shape,
            oracle.first_parameter,
            trace=self if is_public and self._suits_a_worker() else None,
        )

    def vector_answer(self) -> Callable[[bytes], bytes]:
        """A closure, because this is grading's inner loop."""
        oracle = self.oracle
        replies: dict[bytes, bytes] = self._replies
        function = oracle.function
        read: Callable[[bytes], Any] = (
            struct.Struct(f"{oracle.dimension}d").unpack if oracle.scalar else _own_vector
        )
        write: Callable[[Any], bytes] = _array_bytes if oracle.shape else struct.Struct("d").pack

        def answer(point: bytes) -> bytes:
            if point in replies:
                self._repeats += 1
                return replies[point]
            if len(replies) >= self._milestone:
                self._pass_milestone()
            try:
                reply = replies[point] = write(function(read(point)))
            except OUTSIDE_THE_DOMAIN:
                reply = replies[point] = write(oracle.undefined)
            return reply

        return answer

    def _pass_milestone(self) -> None:
        if self.on_milestone:
            self.on_milestone(self)
        if len(self) >= self.budget:
            raise OverBudget(self.name, self.budget)
        self._milestone = min(self.budget, len(self) + MILESTONE_POINTS)

    def _suits_a_worker(self) -> bool:
        oracle = self.oracle
        if not oracle.dimension:
            return False
        record_bytes = 8 * self.budget * (oracle.dimension + prod(oracle.shape))
        return record_bytes <= _RECORD_BYTES and _is_light(oracle)

    def _answer_any(
        self, arguments: tuple[Any, ...], keywords: dict[str, Any] | None = None
    ) -> Any:
        try:
            bound = self.oracle.signature.bind(*arguments, **keywords or {})
        except TypeError as error:
            raise Refused(f"{self.name} cannot take these arguments: {error}") from None
        key = msgpack.encode(pack([bound.args, bound.kwargs], self._refuse, inf))
        if key in self._replies:
            self._repeats += 1
            return self._replies[key]
        if len(self._replies) >= self._milestone:
            self._pass_milestone()
        try:
            self._replies[key] = self.oracle.function(*bound.args, **bound.kwargs)
        except Exception as error:
            raise Refused(f"{self.name} cannot take these arguments: {error}") from None
        self._arguments.append(bound.args)
        return self._replies[key]

    def _refuse(self, value: object) -> None:
        raise Refused(f"{self.name} takes only numbers, strings, lists and arrays")


@cache
def _is_light(oracle: Oracle) -> bool:
    """Whether it has few constants, and takes well under the time that a point earns a student.

    Any other oracle stays in the judge, where its time is not the student's.
    """
    try:
        pack(list(oracle.constants.values()), _not_plain, room=20_000)
    except ValueError:
        return False
    seconds = []
    for _ in range(2):
        start = process_time()
        oracle(ones(oracle.dimension or 0))
        seconds.append(process_time() - start)
    return min(seconds) < limits.SECONDS_A_POINT / 4


def _not_plain(value: object) -> None:
    raise ValueError


def _own_vector(point: bytes) -> Any:
    return frombuffer(bytearray(point))


def _array_bytes(value: Any) -> bytes:
    return asarray(value, float).tobytes()
