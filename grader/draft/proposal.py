"""Propose a function's tests, with only those cases on which right answers must agree."""

import copy
import itertools
import math
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.assignment.foreign import built
from grader.cases.drawing.ranges import Values
from grader.cases.rehearsal import Rehearsed, rehearse
from grader.draft.forms import CALLS_OPENING, Form, Oracles
from grader.draft.invariants import Care, Freedom, Invariants, Kept
from grader.draft.standard import Standard, standard_for
from grader.draft.values import (
    Unjudgeable,
    as_drawn,
    checked_result,
    is_foreign,
    like,
    number_count,
)

_MOST_FORMS = 3
_DRAWS = 24
# Locking calls the reference thousands of times. For a slower one, the draft draws the cases.
_QUICK_SECONDS = 0.002
_DRAWING_SECONDS = 8
_PUBLIC, _HIDDEN, _MOST_OWN = 3, 9, 4
# Beside drawn cases, only those of the notebook's calls are listed that a reader can follow.
_FEW_NUMBERS, _MOST_NUMBERS = 40, 200_000
# Locking runs a random test for every mutant.
_RANDOM_SECONDS = 0.15
_FEWEST_REPEATS, _MOST_REPEATS = 200, 2000


@dataclass
class DraftTest:
    """``call`` is a name among the proposal's ``calls``."""

    call: str
    standard: Standard
    given: list[Values] = field(default_factory=list)
    public: list[Values] = field(default_factory=list)
    hidden: list[Values] = field(default_factory=list)
    has_drawn_cases: bool = False


@dataclass
class Proposal:
    tests: list[DraftTest] = field(default_factory=list)
    calls: dict[str, str] = field(default_factory=dict)
    # The entries that cases are drawn from, whether by the lock or by the draft.
    entries: list[Values] = field(default_factory=list)
    # The values that the notebook passed to the function, and what it returned.
    arguments: list[Values] = field(default_factory=list)
    results: list[Any] = field(default_factory=list)

    @property
    def is_random(self) -> bool:
        return any(test.standard.is_random for test in self.tests)


class Proposer:
    """``is_secret`` says which values no public case may hold."""

    def __init__(
        self,
        name: str,
        reference: Any,
        care: Care,
        oracles: Oracles,
        is_secret: Callable[[Any], bool],
    ) -> None:
        self._name, self._reference, self._oracles = name, reference, oracles
        self._is_secret = is_secret
        self._care = care
        self._proposal = Proposal()
        # Some draws become hidden cases.
        self._seed = int(secrets.token_hex(8), 16)

    def propose(self, forms: Sequence[Form]) -> Proposal:
        """Raise Unjudgeable if no test can be made."""
        proposal, reasons = self._proposal, []
        for form in forms[:_MOST_FORMS]:
            try:
                self._add(form)
            except Unjudgeable as reason:
                reasons.append(reason)
        for test in proposal.tests:
            if not test.given and not test.hidden and len(test.public) > 1:
                test.hidden.append(test.public.pop())
        proposal.tests = [test for test in proposal.tests if test.given or test.public]
        if not proposal.tests:
            raise next(iter(reasons), Unjudgeable("no call of it makes a fair and public case"))
        return proposal

    def _add(self, form: Form) -> None:
        run, names = self._runner(form), getattr(self._reference, "__globals__", {})
        standard = standard_for(run, form.values, names, form.uses[0].steps[0].result)
        if standard.is_random and self._proposal.is_random:
            return
        test = self._test(form, standard)
        self._add_drawn(test, form.with_options(), standard)
        if not standard.is_random:
            # A call has a parameter for every option.
            self._add_own(test, form.with_options() if test.call else form, standard)
        elif not test.given:
            raise Unjudgeable("it is random, and the like of its arguments cannot be drawn")
        self._proposal.arguments += form.with_options().values
        self._proposal.results += [use.steps[0].result for use in form.uses if not test.call]

    def _add_drawn(self, test: DraftTest, form: Form, standard: Standard) -> None:
        entry, draws = self._widest(form, standard)
        fair = list({repr(d.values): d for d in draws if not (d.error or d.unfair)}.values())
        if not fair or self._tells_a_secret(entry, form):
            return
        is_plain = not is_foreign(form.values[0])
        is_quick = standard.seconds < _QUICK_SECONDS and not standard.uses_a_solver
        # The lock leaves out what is unfair, and needs enough different cases that are not.
        is_plentiful = 2 * len(fair) >= _DRAWS and not any(each.error for each in draws)
        if standard.is_random:
            test.given += [entry | {"vary": []}] if is_plain else []
        elif is_plain and is_quick and is_plentiful:
            test.given += [entry] if entry not in test.given else []
        else:
            cases = (self._case(form, each.values) for each in fair)
            settled = list(itertools.islice(filter(standard.settles, cases), _PUBLIC + _HIDDEN))
            settled.sort(key=number_count)
            # The smallest are the easiest to follow, and a third of them are shown.
            shown = min(_PUBLIC, math.ceil(len(settled) / 3))
            test.public += settled[:shown]
            test.hidden += settled[shown:]
            test.has_drawn_cases |= bool(settled)
        if test.given or test.has_drawn_cases:
            self._proposal.entries.append(entry)

    def _widest(self, form: Form, standard: Standard) -> tuple[Values, list[Rehearsed]]:
        """Draw as much as the reference goes along with, or else what it fails on least."""
        calls = [{name: as_drawn(value) for name, value in each.items()} for each in form.values]
        entries = {each: Invariants(calls, each, self._care).entry() for each in Freedom}
        if entries[Freedom.PROBE] != entries[Freedom.ALL]:
            probes = itertools.islice(self._draws(form, entries[Freedom.PROBE], standard), 4)
            if all(each.error for each in probes):
                del entries[Freedom.ALL]
        del entries[Freedom.PROBE]
        tried: list[tuple[Values, list[Rehearsed]]] = []
        for entry in entries.values():
            is_fixed = not any(isinstance(kind, dict) for kind in entry.values())
            if not is_fixed and all(entry != other for other, _ in tried):
                draws = list(self._draws(form, entry, standard))
                if draws and not any(each.error for each in draws):
                    return entry, draws
                tried.append((entry, draws))
        return max(tried, key=lambda pair: sum(not d.error for d in pair[1]), default=({}, []))

    def _draws(self, form: Form, entry: Values, standard: Standard) -> Iterator[Rehearsed]:
        run, deadline = self._runner(form), time.process_time() + _DRAWING_SECONDS
        given = dict(entry)
        for name in entry.keys() & form.values[0].keys():
            # Text may name an oracle, whose module is not written yet.
            if isinstance(kind := entry[name], Kept | str):
                given[name] = {"value": kind.value if isinstance(kind, Kept) else kind}
        draws = rehearse(
            given | {"vary": []},
            lambda values: run(self._case(form, values)),
            count=_DRAWS,
            seed=self._seed,
            closeness=standard.closeness,
        )
        return itertools.takewhile(lambda _: time.process_time() < deadline, draws)

    def _case(self, form: Form, drawn: Values) -> Values:
        return {name: like(seen, drawn[name]) for name, seen in form.values[0].items()}

    def _tells_a_secret(self, entry: Values, form: Form) -> bool:
        """Whether an entry holds, as it is, a value that students must not see."""
        is_private = any(use.is_private for use in form.uses)
        kept = [kind.value for kind in entry.values() if isinstance(kind, Kept)]
        return self._is_secret([entry, kept]) or (is_private and number_count(kept) > len(kept))

    def _add_own(self, test: DraftTest, form: Form, standard: Standard) -> None:
        """The notebook's own calls often sit on an edge that its author had in mind."""
        is_fallback = not (test.given or test.has_drawn_cases)
        most = _MOST_NUMBERS if is_fallback else _FEW_NUMBERS
        listed = set(map(repr, [*test.public, *test.hidden]))
        calls = {
            repr(values): (use, values)
            for use, values in zip(form.uses, form.values, strict=True)
            if number_count(values) <= most and repr(values) not in listed
            if is_fallback or (use.is_direct and len(use.steps) == 1)
        }
        run = self._runner(form)
        for use, values in itertools.islice(calls.values(), _MOST_OWN):
            given = {name: {"value": as_drawn(value)} for name, value in values.items()}
            draws = rehearse(
                given, lambda d: run(self._case(form, d)), count=1, closeness=standard.closeness
            )
            if all(not (each.error or each.unfair) for each in draws) and standard.settles(values):
                is_hidden = use.is_private or self._is_secret(values)
                (test.hidden if is_hidden else test.public).append(values)

    def _runner(self, form: Form) -> Callable[[Values], Any]:
        names: Values = {}
        exec(f"{CALLS_OPENING}\n{form.call_text('call')}", names)

        def run(values: Values) -> Any:
            arguments = {name: self._value(values[name]) for name in form.values[0]}
            return checked_result(names["call"](self._reference, **arguments))

        return run

    def _value(self, value: Any) -> Any:
        return self._oracles.function(value) or built(copy.deepcopy(value))

    def _test(self, form: Form, standard: Standard) -> DraftTest:
        """Forms that are called and judged alike share a test."""
        call = ""
        if form.needs_a_call or standard.is_random:
            call = self._call("use", form.with_options().call_text)
        if standard.is_random:
            repeats = round(_RANDOM_SECONDS / max(standard.seconds, 1e-6), -2)
            count, once = int(min(max(repeats, _FEWEST_REPEATS), _MOST_REPEATS)), call
            call = self._call(
                "draws_of", lambda title: form.with_options().draws_text(title, once, count)
            )
        for test in self._proposal.tests:
            if (test.call, test.standard.closeness) == (call, standard.closeness):
                return test
        self._proposal.tests.append(DraftTest(call, standard))
        return self._proposal.tests[-1]

    def _call(self, stem: str, text_of: Callable[[str], str]) -> str:
        """Return the name of a call with this text, which is added if it is new."""
        calls = self._proposal.calls
        for number in itertools.count(1):
            title = f"{stem}_{self._name}" + (f"_{number}" if number > 1 else "")
            if calls.setdefault(title, text_of(title)) == text_of(title):
                break
        return title
