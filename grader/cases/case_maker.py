"""Turn drawn or listed values into a case that is fair to every right answer."""

import ast
import itertools
import secrets
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial

from grader.assignment.case import Case, digest, make_case
from grader.assignment.spec import TYPE_ONLY, Closeness, Expect, Test
from grader.cases.drawing.entries import Draw, Entry, named_value
from grader.cases.drawing.ranges import Outside, Values
from grader.cases.fairness import UNSTABLE, Rounding, scale_fault
from grader.cases.known_answers import answers
from grader.cases.measurements import PROMISES
from grader.cases.trusted_calls import Caller, Exhausted, is_finite, plain, trying
from grader.errors import UserError
from grader.judge.attempt import Task
from grader.judge.checks import compare, evaluate
from grader.judge.return_types import Wrong, as_kind, show
from grader.problems.oracle import Oracle

NOT_FINITE = "have no finite answer"
# So many draws show what an entry nearly always gives.
_TYPICAL_DRAWS = 8


class Unfair(Exception):
    """A draw cannot be a case. The text completes "draws that ..."."""


class BrokenPromise(Unfair):
    def __init__(self, rule: str) -> None:
        super().__init__(f"break {rule}")
        self.rule = rule


class FailedAlternative(Unfair):
    def __init__(self, name: str, case: Case) -> None:
        super().__init__(f"the alternative {name} fails")
        self.case = case


def seed_of(seed: int | str | None, *parts: object) -> int:
    """Return a seed that follows from these, or a random one if the assignment has no seed.

    With a default seed, anyone who has the grader could draw the same hidden cases.
    """
    return secrets.randbits(64) if seed is None else int(digest((seed, *parts)), 16)


class CaseMaker:
    """Makes the cases of one function. ValueError means that the YAML or its Python is wrong."""

    def __init__(self, task: Task) -> None:
        if not task.spec.reference:
            raise ValueError("name its reference, as in reference: reference:my_function")
        self.task, self.caller = task, Caller(task)
        load = task.modules.value if task.spec.variable else task.modules.function
        self.reference = load(task.spec.reference)
        # For each alternative that has kept a draw out, the first such call.
        self.refusals: dict[str, str] = {}
        self._entries: dict[str, list[Entry]] = {}
        self._builds_ties: dict[Entry, bool] = {}
        self._is_about_scale: dict[str, bool] = {}

    def entries(self, test: Test) -> list[Entry]:
        if test.name not in self._entries:
            task = self.task
            parameters, kinds = task.parameters(task.spec.expect_of(test)), task.signature.kinds
            self._entries[test.name] = [
                Entry(written, test, parameters, kinds, task.modules) for written in test.entries
            ]
        return self._entries[test.name]

    @cached_property
    def alternatives(self) -> dict[str, object]:
        """By name, the author's other right answers. ``verify`` reports any that does not load."""
        task = self.task
        found = answers(task.modules.folder, "alternatives", task.name, task.spec)
        loaded = {answer.name: answer.load(task) for answer in found}
        return {name: subject for name, subject in loaded.items() if subject is not None}

    def bare(self, values: Values, expect: Expect) -> Case:
        """Return the case without the reference's answer."""
        for name in self.task.required(expect):
            if name not in values:
                raise ValueError(f"nothing gives a value for the parameter {name}")
        for name in values.keys() & {"expected", "result"}:
            raise ValueError(f"a case cannot set {name}; call a known result `answer`")
        passed = [name for name in self.task.parameters(expect) if name in values]
        arguments = {name: self._argument(name, values[name]) for name in passed}
        return make_case(self.with_facts(values | arguments))

    def with_facts(self, values: Values) -> Values:
        values = dict(values)
        for name, rule in self.task.spec.facts.items():
            values[name] = evaluate(rule, self.defaults | values, self.task.modules)
        return values

    @cached_property
    def defaults(self) -> Values:
        """Rules see these for the arguments that a case leaves out."""
        defaults = {}
        for name, text in self.task.signature.defaults.items():
            with suppress(ValueError):
                defaults[name] = ast.literal_eval(text)
        return defaults

    def _argument(self, name: str, value: object) -> object:
        kind = self.task.signature.kinds.get(name, "")
        value = named_value(value, kind, self.task.modules)
        try:
            return as_kind(plain(value), kind)
        except Wrong:
            raise ValueError(f"{name} should be a {kind}, but a case has {show(value)}") from None

    def broken_promise(self, case: Case, where: str = "") -> str:
        """Return the first rule under `where` or `require` that the case breaks, or ""."""
        scope = {**PROMISES, "reference": self.reference, **self.defaults, **case.values}
        for rule in filter(None, [where, *self.task.spec.require]):
            try:
                if not evaluate(rule, scope, self.task.modules):
                    return rule
            except UserError:
                raise
            except Exception as error:
                raise ValueError(f"{rule} raised {error!r}") from error
        return ""

    def answered(self, case: Case, expect: Expect) -> Case:
        """Return the case with the reference's answer, which must agree with its certificate."""
        if TYPE_ONLY in case.values:
            return case
        try:
            returned = self.caller.result(self.reference, expect, case)
            expected = as_kind(_as_stored(returned), self.task.returns(expect))
            if "answer" in case.values:
                compare(expected, case.values["answer"], Closeness())
        except Wrong as wrong:
            raise ValueError(rejected(self.task, expect, wrong, case)) from None
        except UserError:
            raise
        except Exhausted:
            call = call_text(self.task, expect, case)
            raise ValueError(f"the reference took far more than its `seconds` on {call}") from None
        except Exception as error:
            call = call_text(self.task, expect, case)
            raise ValueError(f"the reference raised {error!r} on {call}") from error
        return Case(case.id, case.values, _as_stored(expected))

    def listed(self, values: Values, expect: Expect) -> Case:
        case = self.bare(values, expect)
        if rule := self.broken_promise(case):
            raise ValueError(f"the listed case {values} breaks {rule}")
        return self.answered(case, expect)

    def result_for_a_move(
        self, subject: object, test: Test, steps: float, values: Values
    ) -> object:
        """Return what a copy of the reference gives, or raise Outside."""
        expect = self.task.spec.expect_of(test)
        try:
            with self.task.modules.inside(), trying():
                return self.caller.result(subject, expect, self.bare(values, expect), steps)
        except (Exception, Exhausted):
            raise Outside from None

    def fair(self, draw: Draw) -> Case:
        """Return the finished case, or raise Unfair."""
        entry, expect = draw.entry, self.task.spec.expect_of(draw.entry.test)
        case = self.bare(draw.values, expect)
        if fault := self.scale_fault(entry, draw.values):
            raise Unfair(fault)
        if draw.lost_answer:
            answer = self.answered(case, expect).expected
            case = self.bare(draw.values | {"answer": answer}, expect)
        if rule := self.broken_promise(case, entry.where):
            raise BrokenPromise(rule)
        case = self.answered(case, expect)
        if draw.steps and not is_finite(case.expected):
            raise Unfair(NOT_FINITE)
        if fault := self._rounding_fault(draw, case):
            raise Unfair(fault)
        for name, alternative in self.alternatives.items():
            made = self.caller.attempt(alternative, expect, case)
            if made is None or made.wrong:
                self.refusals.setdefault(name, call_text(self.task, expect, case))
                raise FailedAlternative(name, case)
        return case

    def fair_or_none(self, draw: Draw) -> Case | None:
        with suppress(Unfair, ValueError, UserError), self.task.modules.inside(), trying():
            return self.fair(draw)
        return None

    def why_unfair(self, case: Case, test: Test) -> str:
        """Return what is unfair in a case of an earlier lock, or "".

        It is judged by the most lenient entry that may have given it.
        """
        fault = ""
        for entry in filter(partial(_may_have_given, case), self.entries(test)):
            # The lock does not say which ties a strategy meant.
            shake = not entry.exact and not entry.strategies
            fault = self.scale_fault(entry, case.values)
            fault = fault or self._rounding(entry, case.values, case).fault(shake=shake)
            if not fault:
                break
        return fault

    def scale_fault(self, entry: Entry, values: Values) -> str:
        """Return how the values leave the human scale, or "".

        If all of a test's draws leave it, the test is taken to be about such numbers.
        """
        fault, test = scale_fault(entry, values), entry.test
        if fault and test.name not in self._is_about_scale:
            draws = (draw for each in self.entries(test) for draw in _typical_draws(each))
            self._is_about_scale[test.name] = all(scale_fault(d.entry, d.values) for d in draws)
        return "" if fault and self._is_about_scale[test.name] else fault

    def _rounding(self, entry: Entry, values: Values, case: Case) -> Rounding:
        expect = self.task.spec.expect_of(entry.test)

        def run(nearby: Values) -> object:
            alike = case if nearby is values else Case(case.id, self.bare(nearby, expect).values)
            return self.caller.result(self.reference, expect, alike)

        def accepts(result: object) -> bool:
            return self.caller.verdict(result, expect, case) is not False

        return Rounding(entry, values, case.expected, run, accepts, expect.reference)

    def _rounding_fault(self, draw: Draw, case: Case) -> str:
        """Return how rounding could decide the case, or "".

        A tie is allowed under `exact`, and where a strategy gives the answer or builds ties in.
        """
        entry, values, is_as_built = draw.entry, draw.values, draw.is_as_built
        rounding = self._rounding(entry, values, case)
        allows_ties = entry.exact or (is_as_built and "answer" in values)
        fault = rounding.fault(shake=not allows_ties)
        if fault == UNSTABLE and is_as_built and self._nearly_always_ties(entry):
            return rounding.fault(shake=False)
        return fault

    def _nearly_always_ties(self, entry: Entry) -> bool:
        if entry not in self._builds_ties:
            expect, stable = self.task.spec.expect_of(entry.test), 0
            for draw in _typical_draws(entry):
                with suppress(ValueError):
                    case = self.answered(self.bare(draw.values, expect), expect)
                    stable += self._rounding(entry, draw.values, case).fault(shake=True) != UNSTABLE
            self._builds_ties[entry] = stable <= _TYPICAL_DRAWS / 4
        return self._builds_ties[entry]


def _typical_draws(entry: Entry) -> Iterator[Draw]:
    return itertools.islice(entry.draws(0), _TYPICAL_DRAWS)


def _may_have_given(case: Case, entry: Entry) -> bool:
    """Whether the case's numbers lie in the entry's plain ranges."""
    try:
        entry.plain.fitted(case.values)
        parts = itertools.chain(*entry.plain.numbers(case.values).values())
        return all((part.inside(part.array) == part.array).all() for part in parts)
    except (Outside, LookupError, TypeError, ValueError, AttributeError):
        return False


def _as_stored(value: object) -> object:
    return make_case({}, value).expected


def rejected(task: Task, expect: Expect, wrong: Wrong, case: Case) -> str:
    details = "".join(f"; {label} {show(value)}" for label, value in wrong.details.items())
    return f"the reference fails on {call_text(task, expect, case)}: {wrong.headline}{details}"


def call_text(task: Task, expect: Expect, case: Case) -> str:
    if task.spec.variable:
        return task.name
    by_position, by_keyword = task.passed(expect, case)
    shown = {n: v.name if isinstance(v, Oracle) else show(v) for n, v in case.values.items()}
    arguments = [shown[name] for name in by_position] + [f"{n}={shown[n]}" for n in by_keyword]
    return f"{expect.call.rpartition(':')[2] or task.name}({', '.join(arguments)})"
