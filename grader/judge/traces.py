"""Serve a case's oracles to the student, count the points and keep the record."""

import struct
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.assignment.case import digest, encode
from grader.errors import UserError
from grader.problems.oracle import OUTSIDE_THE_DOMAIN, Oracle
from grader.sandbox.outcome import Refused, Served

# For an oracle without a budget. Each point is remembered, so there has to be some limit.
DEFAULT_BUDGET = 100_000


class OverBudget(Exception):
    def __init__(self, name: str, budget: int) -> None:
        self.name, self.budget = name, budget


class Trace:
    """What one oracle was asked: ``points`` and ``values`` hold each point once, in order."""

    def __init__(self, name: str, oracle: Oracle, budget: int) -> None:
        self.name, self.oracle, self.budget = name, oracle, budget
        self._repeats = 0
        self._replies: dict[Any, Any] = {}
        self._arguments: list[tuple[Any, ...]] = []

    def __len__(self) -> int:
        return len(self._replies)

    @property
    def calls(self) -> int:
        return len(self._replies) + self._repeats

    @property
    def points(self) -> Any:
        """An array of vectors or, for any other oracle, a list of argument tuples."""
        if self.oracle.dimension is None:
            return self._arguments
        return np.frombuffer(b"".join(self._replies)).reshape(-1, self.oracle.dimension)

    @property
    def values(self) -> Any:
        if self.oracle.dimension is None:
            return list(self._replies.values())
        return np.frombuffer(b"".join(self._replies.values())).reshape(-1, *self.oracle.shape)

    def served(self) -> Served:
        oracle = self.oracle
        answer = self._answer_any if oracle.dimension is None else self._vector_answer()
        return Served(self.name, answer, self._replies.__len__, oracle.dimension, oracle.shape)

    def _vector_answer(self) -> Callable[[bytes], bytes]:
        """A closure, because this is the judge's inner loop."""
        oracle, budget = self.oracle, self.budget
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
            if len(replies) >= budget:
                raise OverBudget(self.name, budget)
            try:
                reply = replies[point] = write(function(read(point)))
            except OUTSIDE_THE_DOMAIN:
                reply = replies[point] = write(oracle.undefined)
            return reply

        return answer

    def _answer_any(self, arguments: tuple[Any, ...]) -> Any:
        try:
            key = digest(encode(arguments, {}))
        except UserError:
            raise Refused(f"{self.name} takes only numbers, strings, lists and arrays") from None
        if key in self._replies:
            self._repeats += 1
            return self._replies[key]
        if len(self._replies) >= self.budget:
            raise OverBudget(self.name, self.budget)
        try:
            self._replies[key] = self.oracle(*arguments)
        except Exception as error:
            raise Refused(f"{self.name} cannot take these arguments: {error}") from None
        self._arguments.append(arguments)
        return self._replies[key]


def _own_vector(point: bytes) -> Any:
    return np.frombuffer(bytearray(point))


def _array_bytes(value: Any) -> bytes:
    return np.asarray(value, float).tobytes()


def serve(value: Any, name: str, budget: int, traces: dict[str, Trace]) -> Any:
    """Return the argument with a proxy's description in place of each oracle, however nested."""
    if isinstance(value, Oracle):
        traces[name] = Trace(name, value, budget)
        return traces[name].served()
    if isinstance(value, list | tuple):
        items = (serve(item, f"{name}[{i}]", budget, traces) for i, item in enumerate(value))
        return type(value)(items)
    if isinstance(value, dict):
        return {k: serve(item, f"{name}[{k!r}]", budget, traces) for k, item in value.items()}
    return value
