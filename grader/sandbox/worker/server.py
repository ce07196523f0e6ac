"""The life of a worker process: load one program, then make calls until the judge hangs up."""

import io
import marshal
import os
import signal
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf, prod
from os import _exit, read, write
from threading import RLock, active_count
from types import FrameType
from typing import Any, NoReturn

from msgspec.structs import replace
from numpy import errstate

from grader.problems.oracle import Oracle
from grader.sandbox import channel as frames
from grader.sandbox import limits, scratch
from grader.sandbox.channel import HEADER, Channel, read_at_least, write_all
from grader.sandbox.loading import Compiled, Load, Loaded, Place, Running
from grader.sandbox.protocol import (
    OUT_OF_MEMORY_STATUS,
    SCRATCH_FULL_STATUS,
    TOO_MANY_THREADS_STATUS,
    BudgetPassed,
    Call,
    Ending,
    Formula,
    Oversized,
    PointsAnswered,
    Ready,
    Report,
    Stateless,
    Stuck,
    Through,
    decode_request,
    encode,
)
from grader.sandbox.traces import Trace, TraceRecord
from grader.sandbox.values import Proxied, unpack
from grader.sandbox.worker.calls import Exchange, perform, stale, way_to_the_loop
from grader.sandbox.worker.imports import Staff
from grader.sandbox.worker.loader import Loader
from grader.sandbox.worker.printing import Printer
from grader.sandbox.worker.state import is_stateless
from grader.source.plan import freeze


def serve(incoming: int, outgoing: int, packages: Sequence[str], obstacle: str = "") -> NoReturn:
    channel = Channel(incoming, outgoing, limit=inf)
    try:
        channel.send(frames.MESSAGE, encode(Ready(obstacle)))
        if not obstacle:
            _Server(channel, packages).run()
    except MemoryError:
        _exit(OUT_OF_MEMORY_STATUS)
    finally:
        _exit(1)


class _Server:
    def __init__(self, channel: Channel, packages: Sequence[str]) -> None:
        self._channel = channel
        self._packages = packages
        self._scratch = os.getcwd()
        # The student's threads share the pipes, and must take turns.
        self._lock = RLock()
        # The call in progress, and by index the oracles of it that run here.
        self._call: Call | None = None
        self._traces: dict[int, Trace] = {}
        self._authors_calls: dict[Through, Callable[..., object]] = {}
        self._printer = Printer(lambda data: self._send(frames.PRINTED, data))
        if hasattr(os, "register_at_fork"):
            # A child that kept the pipes open would hide this process's death from the judge.
            os.register_at_fork(after_in_child=self._hang_up)

    def run(self) -> None:
        loader = self._load(self._receive())
        if hasattr(signal, "SIGUSR1"):
            signal.signal(signal.SIGUSR1, partial(self._say_where, loader))
        while True:
            for call in self._receive().calls:
                self._report(self._perform(call, loader))

    def _perform(self, call: Call, loader: Loader) -> Ending:
        self._call, self._traces = call, {}
        function = loader.function(call.function)
        if through := call.through:
            function = partial(self._authors_call(through, loader), **{through.subject: function})
        self._printer.begin()
        # This makes each call show its own warnings, as if it were the first.
        with warnings.catch_warnings():
            ending = perform(call, function, self._connect, loader.sources)[0]
        self._printer.end()
        self._call = None
        if not self._traces or isinstance(ending, Oversized):
            return ending
        return replace(ending, records=self._take_records())

    def _say_where(self, loader: Loader, number: int, frame: FrameType | None) -> NoReturn:
        try:
            self._report(Stuck(way_to_the_loop(frame, loader.sources)))
        finally:
            _exit(0)

    def _authors_call(self, through: Through, loader: Loader) -> Callable[..., object]:
        if through not in self._authors_calls:
            namespace = loader.run_authors(through.source, f"<{through.name}>")
            self._authors_calls[through] = namespace[through.name]
        return self._authors_calls[through]

    def _take_records(self) -> tuple[TraceRecord, ...]:
        records = tuple(trace.record() for trace in self._traces.values())
        for trace in self._traces.values():
            trace.forget()
        return records

    def _load(self, request: Load) -> Loader:
        sys.stdin = io.StringIO()
        sys.argv = [f"{request.module_name}.py"]
        # Whatever filled the memory may still hold it, so the next worker does without it.
        staff = Staff(scratch.staff_folder())
        loader = Loader(request, self._packages, staff, self._announce, fatal=(MemoryError,))
        if not request.compiled:
            compiled = freeze(loader.plan)
            self._report(Compiled(compiled if len(compiled) < limits.MESSAGE_BYTES / 2 else b""))
        self._printer.begin()
        loading = loader.load()
        self._printer.end()
        self._check_limits()
        main = loader.importer.modules[request.module_name]
        if (
            not request.only
            and not (request.program.modules or request.program.whole)
            and is_stateless(loader.plan, vars(main))
        ):
            self._report(Stateless())
        self._report(Loaded(loading))
        return loader

    def _announce(self, place: Place) -> None:
        self._printer.install()
        if self._call is None:
            self._check_limits()
            self._report(Running(place))

    def _check_limits(self) -> None:
        """The watchdog would see this too, but later, and would blame an innocent statement."""
        if scratch.is_overfull(self._scratch):
            _exit(SCRATCH_FULL_STATUS)
        if active_count() > limits.THREADS:
            _exit(TOO_MANY_THREADS_STATUS)

    def _receive(self) -> Any:
        return decode_request(self._channel.receive()[1])

    def _report(self, report: Report) -> None:
        self._send(frames.MESSAGE, encode(report))

    def _send(self, kind: int, payload: bytes) -> None:
        with self._lock:
            self._channel.send(kind, payload)

    def _hang_up(self) -> None:
        self._printer.silence()
        with suppress(OSError):
            self._channel.close()
        self._channel.incoming = self._channel.outgoing = -1

    def _connect(self, oracle: Proxied) -> Exchange:
        assert self._call
        if formula := self._call.formulas.get(oracle.index):
            return self._run_here(oracle, formula, self._call)
        return self._ask_the_judge(oracle)

    def _run_here(self, proxied: Proxied, formula: Formula, call: Call) -> Exchange:
        def on_milestone(trace: Trace) -> None:
            if self._call is not call:
                raise stale(proxied)
            if len(trace) >= trace.budget:
                # An exception could be caught by the student's code.
                self._report(BudgetPassed(call.serial, proxied.index, self._take_records()))
                _exit(0)
            self._report(PointsAnswered(sum(map(len, self._traces.values()))))

        constants = unpack(formula.constants)
        oracle = Oracle(
            formula.name, "", constants, proxied.dimension, proxied.shape, formula.scalar
        )
        vars(oracle)["code"] = marshal.loads(formula.code)
        trace = self._traces[proxied.index] = Trace(proxied.name, oracle, formula.budget)
        trace.on_milestone = on_milestone
        answer = trace.vector_answer()
        # As in the judge, whatever the student's own settings are. It doubles the cost of a call.
        return errstate(all="ignore")(answer) if oracle.uses_numpy else answer

    def _ask_the_judge(self, oracle: Proxied) -> Exchange:
        channel, lock, call = self._channel, self._lock, self._call
        kind = frames.FIRST_ORACLE + oracle.index

        def exchange(question: bytes) -> bytes:
            with lock:
                if self._call is not call:
                    raise stale(oracle)
                channel.send(kind, question)
                answer_kind, answer = channel.receive()
            if answer_kind == frames.REFUSAL:
                raise ValueError(answer.decode())
            return answer

        if oracle.dimension is None:
            return exchange

        incoming, outgoing = channel.incoming, channel.outgoing
        question_bytes, answer_bytes = 8 * oracle.dimension, 8 * prod(oracle.shape)
        header = HEADER.pack(kind, question_bytes)
        send = write if HEADER.size + question_bytes <= frames.ATOMIC_BYTES else write_all
        receive = read if answer_bytes <= frames.ATOMIC_BYTES else read_at_least
        acquire, release = lock.acquire, lock.release

        def exchange_vector(question: bytes) -> bytes:
            """Most of grading is spent here, where even `with` is measurably slower."""
            acquire()
            try:
                if self._call is not call:
                    raise stale(oracle)
                send(outgoing, header + question)
                return receive(incoming, answer_bytes)
            finally:
                release()

        return exchange_vector
