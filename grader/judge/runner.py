"""Run one function's tests in their fixed order, and explain the ones that fail."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from functools import cached_property
from itertools import product

from grader.assignment.assignment import Assignment
from grader.assignment.case import Case
from grader.assignment.spec import Expect, Hint, Test
from grader.judge.attempt import Attempt, CheckRaised, Task, attempt, attempts
from grader.judge.behaviour import Behaviour
from grader.judge.credit import credit_for
from grader.judge.failures import explain
from grader.judge.figures import summary_figure
from grader.judge.grade import Credit, Failure, FunctionResult, TestResult, total
from grader.judge.hints import diagnose
from grader.judge.hosting import WorkerProtocol
from grader.judge.return_types import Wrong
from grader.sandbox import connection
from grader.sandbox.channel import Closing
from grader.sandbox.loading import Loading

_MOST_PRINTED = 4000
_SKIPPED = Failure(
    "not run, because an earlier test of this function ran out of time", problem="skipped"
)
_UNASKED = Failure(
    "your function answered every hidden case without calling the function that it was given",
    problem="unasked",
)


ByTest = dict[str, list[Attempt]]
NewWorker = Callable[[], AbstractContextManager[WorkerProtocol]]


class Runner(Closing):
    """One worker serves all of a function's cases, and is replaced only if it dies."""

    def __init__(
        self, assignment: Assignment, name: str, new_worker: NewWorker, loading: Loading, home: str
    ) -> None:
        self.task = Task(name, assignment.spec.functions[name], assignment.modules)
        self._assignment = assignment
        self._new_worker = new_worker
        self._loading = loading
        self._home = home
        self._stack = ExitStack()
        self._worker: WorkerProtocol | None = None
        self._borrowed: connection.Worker | None = None
        self._history: list[Attempt] = []
        # For each attempt, by id, the calls that its worker had served before it.
        self._earlier: dict[int, list[Attempt]] = {}
        self._public: list[Attempt] = []
        self._public_by_test: ByTest = {}
        # On the public cases until the hidden ones have run, and then on all.
        self._behaviour = Behaviour(self.task, [])
        self._failures: dict[str, Failure | None] = {}
        # By test, whether any oracle was called in its hidden cases.
        self._asking: defaultdict[str, bool] = defaultdict(bool)

    def run(self) -> FunctionResult:
        with self:
            self.run_public()
            return self.run_hidden()

    def borrow(self, worker: connection.Worker) -> None:
        """Use a worker that other functions may share, for as long as it lives."""
        self._worker = self._borrowed = worker

    def close(self) -> None:
        self._stack.close()

    def run_public(self) -> None:
        tests = self.task.spec.tests
        public = self._public_by_test = self._phase(tests, hidden=False)
        self._public = [made for each in public.values() for made in each]
        # Explained before any hidden case runs, so that none can have a bearing on them.
        self._behaviour = self._behaviour_in(public, hidden={})
        self._failures = {t.name: self._failure(t, public.get(t.name), "") for t in tests}

    def run_hidden(self) -> FunctionResult:
        tests, public, failures = self.task.spec.tests, self._public_by_test, self._failures
        remaining = [t for t in tests if failures[t.name] is None and not t.waive]
        passed = total(t.points for t in tests if t.waive or failures[t.name] is None)
        likely_credit = self._credit(passed)
        with self._stack:
            hidden = self._phase(remaining, hidden=True)
            self._behaviour = self._whole_behaviour(hidden)
        late = {t.name: self._hidden_failure(t, hidden.get(t.name)) for t in remaining}
        results = [
            TestResult(
                name=test.name,
                points=test.points,
                public=failures[test.name],
                hidden=late.get(test.name),
                printed=_printed(public.get(test.name, [])),
                waived=test.waive,
                hidden_passed=sum(not made.wrong for made in hidden.get(test.name, [])),
            )
            for test in tests
        ]
        earned = total(result.score for result in results)
        return FunctionResult(
            self.task.name,
            results,
            summary=summary_figure(self.task, self._public),
            credit=None if self._assignment.lock.public_only else self._credit(earned),
            likely_credit=likely_credit,
            behaviour=self._behaviour.digest,
        )

    def every_attempt(self) -> ByTest:
        """Each test's attempts at all of its cases, up to the first that ends the worker."""
        by_test: ByTest = {test.name: [] for test in self.task.spec.tests}
        with self._stack:
            for hidden, test in product((False, True), self.task.spec.tests):
                made = self._attempts(test, self._cases(test, hidden=hidden), until_wrong=False)
                by_test[test.name] += made
                if made and made[-1].ended_worker:
                    break
        return by_test

    def first_failure(self, test: Test, cases: list[Case]) -> Failure | None:
        with self._stack:
            made = self._attempts(test, cases, until_wrong=True)
        return self.explain(made[-1], [], test.name) if made and made[-1].wrong else None

    def alone(self, expect: Expect, case: Case, *before: Attempt) -> Attempt:
        """Try a case in a worker that has served only the calls ``before``."""
        with self._new_worker() as worker:
            for earlier in before:
                if (again := self._try(earlier.expect, earlier.case, worker)).ended_worker:
                    return again
            return self._try(expect, case, worker)

    def explain(self, failed: Attempt, earlier: list[Attempt], label: str) -> Failure:
        return explain(
            self.task,
            failed,
            self._hint(failed),
            earlier,
            label=f"{self.task.name} {label}",
            module=self._home,
            loading=self._loading,
        )

    def _cases(self, test: Test, *, hidden: bool) -> list[Case]:
        return self._assignment.cases(self.task.name, test, hidden=hidden)

    def _credit(self, earned: float) -> Credit | None:
        slips = self._assignment.spec.slips_of(self.task.spec)
        return credit_for(self.task, slips, self._behaviour, self._public, earned)

    def _behaviour_in(self, public: ByTest, hidden: ByTest) -> Behaviour:
        names = [test.name for test in self.task.spec.tests if not test.waive]
        made = [each for part in (public, hidden) for name in names for each in part.get(name, [])]
        return Behaviour(self.task, made)

    def _whole_behaviour(self, hidden: ByTest) -> Behaviour:
        """Run the hidden cases that a failure made needless for the tests' points.

        They come last, so that nothing which happens in them can cost a point.
        """
        unknown, known = Behaviour(self.task, []), self._behaviour_in(self._public_by_test, hidden)
        if any(made.ended_worker for made in known.failed):
            return unknown
        if not known.failed or (self._behaviour.failed and not self._behaviour.is_telling):
            return unknown
        whole = {}
        for test in (test for test in self.task.spec.tests if not test.waive):
            done = hidden.get(test.name, [])
            left = self._cases(test, hidden=True)[len(done) :]
            try:
                whole[test.name] = done + self._attempts(test, left, until_wrong=False)
            except CheckRaised:
                return unknown
            if any(made.ended_worker for made in whole[test.name]):
                return unknown
        return self._behaviour_in(self._public_by_test, whole)

    def _phase(self, tests: list[Test], *, hidden: bool) -> ByTest:
        """Each test's attempts. The tests after a timeout have no entry."""
        by_test: ByTest = {}
        for test in tests:
            cases = self._cases(test, hidden=hidden)
            # Public cases go on after a failure, because symptoms are read from them all.
            made = by_test[test.name] = self._attempts(test, cases, until_wrong=hidden)
            if made and made[-1].timed_out and not test.waive:
                break
        return by_test

    def _attempts(self, test: Test, cases: list[Case], *, until_wrong: bool) -> list[Attempt]:
        if not cases:
            return []
        worker = self._current_worker()
        expect, is_public = self.task.spec.expect_of(test), self._open_cases.issuperset(cases)
        done = []
        with closing(attempts(self.task, expect, cases, worker, is_public=is_public)) as each:
            for made in each:
                done.append(made)
                if made.wrong:
                    self._earlier[id(made)] = list(self._history)
                elif until_wrong:
                    self._asking[test.name] |= made.asked_an_oracle
                    made.traces.clear()  # Nothing will read them, and they can be large.
                self._history.append(made)
                if made.wrong and until_wrong:
                    break
        # After a failure the worker has gone on to the next cases, which count no longer.
        if done[-1].ended_worker or (until_wrong and done[-1].wrong):
            self._stack.close()
            self._worker = self._borrowed = None
        return done

    def _current_worker(self) -> WorkerProtocol:
        if self._borrowed and self._borrowed.is_closed:
            self._worker = self._borrowed = None
        if self._borrowed:
            self._borrowed.function = self.task.name
        if self._worker is None:
            self._worker, self._history = self._stack.enter_context(self._new_worker()), []
        return self._worker

    def _try(self, expect: Expect, case: Case, worker: WorkerProtocol) -> Attempt:
        return attempt(self.task, expect, case, worker, is_public=case in self._open_cases)

    @cached_property
    def _open_cases(self) -> set[Case]:
        """The cases whose oracles a worker may hold: public ones, on which no grade rests alone."""
        assignment, name = self._assignment, self.task.name
        return {
            case
            for test in self.task.spec.tests
            if assignment.lock.public_only or assignment.cases(name, test, hidden=True)
            for case in assignment.cases(name, test, hidden=False)
        }

    def _hidden_failure(self, test: Test, attempts: list[Attempt] | None) -> Failure | None:
        if failure := self._failure(test, attempts, " hidden"):
            return failure
        # Right answers that were reached without looking at the problem can only be guesses.
        must_ask = self._assignment.lock.tests[self.task.name][test.name].reference_asks
        return _UNASKED if attempts and must_ask and not self._asking[test.name] else None

    def _failure(self, test: Test, attempts: list[Attempt] | None, suffix: str) -> Failure | None:
        if attempts is None:
            return _SKIPPED
        failed = [made for made in attempts if made.wrong]
        if not failed:
            return None
        shown, earlier = self._isolate(next(filter(self._hint, failed), failed[0]))
        return self.explain(shown, earlier, test.name + suffix)

    def _hint(self, failed: Attempt) -> Hint | None:
        return diagnose(self.task, failed, self._public, self._behaviour)

    def _isolate(self, failed: Attempt) -> tuple[Attempt, list[Attempt]]:
        """The failure as it happens alone or, if it does not, with the calls that it needs."""
        assert failed.wrong
        earlier = self._earlier[id(failed)]
        if not earlier or failed.ended_worker:
            return failed, []
        if (alone := self.alone(failed.expect, failed.case)).wrong:
            return alone, []
        for before in (earlier[0], earlier[-1]):
            again = self.alone(failed.expect, failed.case, before)
            if again.wrong and again.case is failed.case and not again.ended_worker:
                failed, earlier = again, [before]
                break
        assert failed.wrong
        details = {"then": failed.wrong.headline, **failed.wrong.details}
        headline = "this call is right on its own, but wrong after an earlier one"
        failed.wrong = Wrong(headline, **details).of_kind("state")
        return failed, earlier


def _printed(attempts: list[Attempt]) -> str:
    text = "".join(made.outcome.printed for made in attempts if made.outcome)
    if len(text) <= _MOST_PRINTED:
        return text
    return f"{text[:_MOST_PRINTED]}\n[the rest of the output is not shown]\n"
