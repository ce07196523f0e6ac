"""The judge's hold on one worker process. Nothing that the process sends is trusted."""

import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from math import prod
from os import read, write
from typing import TypeVar

from msgspec.structs import replace

from grader.assignment.call import AuthorsCall
from grader.errors import GraderFault
from grader.sandbox import channel as frames
from grader.sandbox import limits, scratch
from grader.sandbox.channel import HEADER, Closing, Malformed, frame, write_all
from grader.sandbox.loading import PLANNING_SECONDS, Compiled, Load, Loaded, Loading, Place, Running
from grader.sandbox.outcome import Outcome, Stopped
from grader.sandbox.protocol import (
    OUT_OF_MEMORY_STATUS,
    SCRATCH_FULL_STATUS,
    TOO_MANY_THREADS_STATUS,
    Batch,
    Call,
    PointsAnswered,
    Ready,
    Report,
    Request,
    Stateless,
    Transcript,
    answer,
    decode_report,
    encode,
    pose,
    take_records,
    with_formulas,
)
from grader.sandbox.traces import MILESTONE_POINTS, Refused, Served
from grader.sandbox.values import PackedArray, well_formed
from grader.sandbox.watchdog import (
    OUT_OF_MEMORY,
    SCRATCH_FULL,
    TOO_MANY_THREADS,
    Child,
    Watch,
    Watchdog,
)

_T = TypeVar("_T")
# The size of an oracle's questions, what answers one, and what writes the answer.
_Route = tuple[int, Callable[[bytes], bytes], Callable[[int, bytes], object]]

_OUT_OF_TURN = Stopped("protocol", "interfered with the grader's messages")
_OVER_BUDGET = Stopped("timeout", "took too long to load")
_LIMITS_BY_STATUS = {
    OUT_OF_MEMORY_STATUS: OUT_OF_MEMORY,
    SCRATCH_FULL_STATUS: SCRATCH_FULL,
    TOO_MANY_THREADS_STATUS: TOO_MANY_THREADS,
}
_KILLED = -9
# Large arguments go a few at a time, so that they never add up to a worker's memory.
_BATCH_BYTES = limits.MEGABYTE
# Far more than any file has. A worker that announces more is stalling for time.
_MOST_STATEMENTS = 200_000


class _Gone(Exception):
    """The worker's end of the pipes has closed."""


class Worker(Closing):
    """A process with its own scratch folder, which ``release`` takes back."""

    def __init__(self, child: Child, watchdog: Watchdog, release: Callable[[], None]) -> None:
        self.function = ""
        # What loading has shown so far.
        self.compiled = b""
        self.place: Place | None = None
        self.loading_seconds = 0.0
        self.is_stateless = False
        self.is_closed = False
        # Its session will hand it out again, and close it in the end.
        self.is_kept = False
        self._child = child
        self._channel = child.channel
        self._watchdog = watchdog
        self._release = release
        self._serial = 0
        self._stopped: Stopped | None = None
        self._status: int | None = None

    def greet(self) -> Ready | None:
        """Wait until the process is ready for code. Return None if it died first."""
        watch = Watch(self._child, None)
        ready = self._converse(watch, lambda transcript: self._listen(watch, transcript))
        if not isinstance(ready, Ready):
            return None
        self._child = self._child.measured()
        return ready

    def load(self, request: Load, *, seconds: float) -> Loading | Stopped:
        """Run the top level. If that is stopped, ``place`` is the statement to blame, if any."""
        # The time until the plan has come is not the student's.
        planning = 0.0
        deadline = limits.STATEMENT_SECONDS if request.compiled else PLANNING_SECONDS
        watch = Watch(self._child, lambda: deadline)

        def follow(transcript: Transcript) -> Loading | Stopped:
            nonlocal planning, deadline
            self._write(frame(frames.MESSAGE, encode(request)))
            report = self._listen(watch, transcript)
            # Only the first message is sure to have been sent before any student code ran.
            if isinstance(report, Compiled) and not request.compiled:
                self.compiled, planning = report.data, watch.spent
                deadline = planning + limits.STATEMENT_SECONDS
                report = self._listen(watch, transcript)
            for _ in range(_MOST_STATEMENTS):
                if not isinstance(report, Running):
                    break
                if watch.stopped:
                    # The statement that was too slow ended just as the watchdog struck.
                    return watch.stopped
                if watch.spent - planning > seconds:
                    self.place = None
                    return _OVER_BUDGET
                self.place, deadline = report.place, watch.spent + limits.STATEMENT_SECONDS
                report = self._listen(watch, transcript)
            if isinstance(report, Stateless):
                self.is_stateless = True
                report = self._listen(watch, transcript)
            if not isinstance(report, Loaded):
                raise Malformed
            return transcript.loading(report.loading, request.functions)

        loading = self._converse(watch, follow)
        self.loading_seconds = watch.spent - planning
        return loading

    def call(
        self,
        arguments: Sequence[object],
        *,
        seed: int,
        seconds: float,
        keywords: Sequence[str] = (),
        through: AuthorsCall | None = None,
    ) -> Outcome:
        """Call the function. It has ``seconds``, and a little more for each new oracle point."""
        (outcome,) = self.calls([Request(arguments, seed, seconds, keywords, through)])
        return outcome

    def calls(self, requests: Sequence[Request]) -> Generator[Outcome, None, None]:
        """Yield the outcome of each call in turn. The worker does not wait between them.

        If this is closed early, so is the worker, which may be busy with the next call.
        """
        waiting = deque(requests)
        while waiting:
            posed = self._next_batch(waiting)
            message = encode(Batch([call for call, _, _ in posed]))
            for count, (call, oracles, seconds) in enumerate(posed, 1):
                is_last = count == len(posed)
                outcome = self._stopped or self._await(message, call, oracles, seconds, is_last)
                message = b""
                try:
                    yield outcome
                except GeneratorExit:
                    if not is_last:
                        self.close()
                    raise

    def _next_batch(self, waiting: deque[Request]) -> list[tuple[Call, list[Served], float]]:
        posed, size = [], 0
        while waiting and size < _BATCH_BYTES:
            arguments, seed, seconds, keywords, through = waiting.popleft()
            self._serial += 1
            call, oracles = pose(self._serial, self.function, arguments, seed, keywords, through)
            posed.append((with_formulas(call, oracles), oracles, seconds))
            size += sum(
                len(t.data) for each in call.arguments for t in each if type(t) is PackedArray
            )
        return posed

    def _await(
        self, message: bytes, call: Call, oracles: list[Served], seconds: float, is_last: bool
    ) -> Outcome:
        """Send the message, if there is one, and see one call through."""
        most_asked = sum(formula.budget for formula in call.formulas.values())
        # A worker reports its own formulas' points only at milestones, so it gets those ahead.
        ahead, asked = MILESTONE_POINTS * len(call.formulas), 0

        def allowance() -> float:
            points = ahead + asked + sum(each.points() for each in oracles)
            return seconds + limits.SECONDS_A_POINT * points

        watch = Watch(self._child, allowance, asks_where=True)

        def serve(transcript: Transcript) -> Outcome:
            nonlocal asked
            if message:
                self._send(message)
            while isinstance(report := self._listen(watch, transcript, oracles), PointsAnswered):
                asked = min(report.points, most_asked)
            take_records(call, oracles, report)
            outcome = transcript.outcome(call, report)
            return SCRATCH_FULL if is_last and scratch.is_overfull(self._child.scratch) else outcome

        return self._converse(watch, serve)

    def __exit__(self, *exception: object) -> None:
        if not self.is_kept:
            self.close()

    def close(self) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        if self._status is None:
            self._child.kill()
        self._channel.close()
        # Losing the warm process now changes no outcome, and the next worker starts another.
        with suppress(GraderFault):
            self._exit_status()
        self._release()

    def _exit_status(self) -> int:
        if self._status is None:
            self._status = self._child.wait()
        return self._status

    def _converse(self, watch: Watch, talk: Callable[[Transcript], _T]) -> _T | Stopped:
        """Run ``talk`` under the watchdog. If it does not end well, neither does the process."""
        transcript = Transcript(self._child.scratch)
        result: _T | Stopped
        try:
            with self._watchdog.watching(watch):
                try:
                    result = talk(transcript)
                except Malformed:
                    result = _OUT_OF_TURN
                except _Gone:
                    # It may only have closed the pipes, so this wait is watched too.
                    result = _cause_of_death(self._exit_status())
            if watch.fault:
                raise GraderFault(watch.fault)
            if not watch.stopped and self._status == _KILLED:
                # Confined code cannot send that signal. The kernel does when memory runs short.
                raise GraderFault("The student's process was killed from outside.")
        except BaseException:
            self.close()
            raise
        if watch.stopped:
            where = result.frames if isinstance(result, Stopped) else ()
            result = replace(watch.stopped, frames=where)
        if isinstance(result, Stopped):
            result = self._stopped = replace(result, printed=transcript.printed())
            self.close()
        return result

    def _send(self, message: bytes) -> None:
        try:
            self._channel.send(frames.MESSAGE, message)
        except OSError:
            raise _Gone from None

    def _write(self, data: bytes) -> None:
        try:
            write_all(self._channel.outgoing, data)
        except OSError:
            raise _Gone from None

    def _listen(
        self, watch: Watch, transcript: Transcript, oracles: Sequence[Served] = ()
    ) -> Report:
        """Answer oracles and collect prints, until a message comes."""
        channel = self._channel
        routes = _routes(oracles)
        while True:
            if routes and not channel.pending:
                self._answer_vectors(watch, routes)
            try:
                kind, payload = channel.receive()
            except (EOFError, OSError):
                raise _Gone from None
            if kind == frames.MESSAGE:
                return decode_report(payload)
            if kind == frames.PRINTED:
                transcript.add(payload)
                continue
            # A worker that has asked a question sends nothing until it has the answer.
            if channel.pending or not 0 <= kind - frames.FIRST_ORACLE < len(oracles):
                raise Malformed
            self._answer(watch, kind, oracles[kind - frames.FIRST_ORACLE], payload)

    def _answer(self, watch: Watch, kind: int, oracle: Served, question: bytes) -> None:
        watch.answered = None
        try:
            reply = answer(oracle, question)
        except Refused as refusal:
            kind, reply = frames.REFUSAL, well_formed(str(refusal)).encode()
        watch.answered = question
        self._write(frame(kind, reply) if oracle.dimension is None else reply)

    def _answer_vectors(self, watch: Watch, routes: dict[int, _Route]) -> None:
        """Answer for as long as each read is exactly one question. Most of grading is here."""
        incoming, outgoing = self._channel.incoming, self._channel.outgoing
        body = slice(HEADER.size, None)
        # One byte more shows a question with something behind it. A small buffer is cheap.
        most = 1 + max(size for size, _, _ in routes.values())
        while (data := read(incoming, most)) and data[0] in routes:
            size, respond, send = routes[data[0]]
            if len(data) != size:
                break
            watch.answered = None
            reply = respond(data[body])
            watch.answered = data
            try:
                send(outgoing, reply)
            except OSError:
                raise _Gone from None
        self._channel.pending = data


def _routes(oracles: Sequence[Served]) -> dict[int, _Route]:
    """Map each vector oracle's kind to its route, provided that one byte tells all kinds apart."""
    if frames.FIRST_ORACLE + len(oracles) > 256:
        return {}
    return {
        kind: (
            HEADER.size + 8 * oracle.dimension,
            oracle.answer,
            write if 8 * prod(oracle.shape) <= frames.ATOMIC_BYTES else write_all,
        )
        for kind, oracle in enumerate(oracles, frames.FIRST_ORACLE)
        if oracle.dimension is not None and oracle.trace is None
    }


def _cause_of_death(status: int) -> Stopped:
    if status in _LIMITS_BY_STATUS:
        return _LIMITS_BY_STATUS[status]
    if status >= 0xC0000000:
        return Stopped("crash", f"crashed Python (Windows error {status:#x})")
    if status >= 0:
        return Stopped("crash", f"made Python exit (status {status})")
    description = (signal.strsignal(-status) or "a signal").partition(":")[0]
    return Stopped("crash", f"crashed Python ({description.lower()})")
