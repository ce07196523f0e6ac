"""Propose a function's tests, with only those cases on which right answers must agree."""

import copy
import itertools
import math
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from grader.assignment.foreign import built
from grader.cases.drawing.ranges import Values
from grader.cases.rehearsal import Rehearsed, rehearse
from grader.draft.call_patterns import CALLS_OPENING, CallPattern
from grader.draft.invariants import ArgumentLimits, Invariants, Kept, SizesDrawn
from grader.draft.oracles import OraclesModule
from grader.draft.reference_profile import ReferenceProfile, profile_reference
from grader.draft.seen_values import (
    Unjudgeable,
    checked_result,
    drawable,
    in_type_of,
    is_foreign,
    number_count,
)

_MOST_PATTERNS = 3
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
    profile: ReferenceProfile
    given: list[Values] = field(default_factory=list)
    public: list[Values] = field(default_factory=list)
    hidden: list[Values] = field(default_factory=list)
    # Whether the draft drew some of the listed cases, instead of leaving that to the lock.
    has_drawn_cases: bool = False

    @property
    def is_generated(self) -> bool:
        return bool(self.given) or self.has_drawn_cases


@dataclass
class Proposal:
    tests: list[DraftTest] = field(default_factory=list)
    calls: dict[str, str] = field(default_factory=dict)
    # The entries that cases are drawn from, whether by the lock or by the draft.
    entries: list[Values] = field(default_factory=list)
    # The values that the notebook passed to the function, and what it returned.
    arguments: list[Values] = field(default_factory=list)
    results: list[object] = field(default_factory=list)

    @property
    def is_random(self) -> bool:
        return any(test.profile.is_random for test in self.tests)


class Proposer:
    """``is_secret`` says which values no public case may hold."""

    def __init__(
        self,
        name: str,
        reference: object,
        limits: ArgumentLimits,
        oracles: OraclesModule,
        is_secret: Callable[[object], bool],
    ) -> None:
        self._name, self._reference, self._oracles = name, reference, oracles
        self._is_secret = is_secret
        self._limits = limits
        self._proposal = Proposal()
        # Some draws become hidden cases.
        self._seed = int(secrets.token_hex(8), 16)

    def propose(self, patterns: Sequence[CallPattern]) -> Proposal:
        """Raise Unjudgeable if no test can be made."""
        proposal, reasons = self._proposal, []
        for pattern in patterns[:_MOST_PATTERNS]:
            try:
                self._add(pattern)
            except Unjudgeable as reason:
                reasons.append(reason)
        for test in proposal.tests:
            if not test.given and not test.hidden and len(test.public) > 1:
                test.hidden.append(test.public.pop())
        proposal.tests = [test for test in proposal.tests if test.given or test.public]
        if not proposal.tests:
            raise next(
                iter(reasons),
                Unjudgeable("none of its calls has one right answer and may be shown"),
            )
        return proposal

    def _add(self, pattern: CallPattern) -> None:
        run, names = self._runner(pattern), getattr(self._reference, "__globals__", {})
        profile = profile_reference(run, pattern.values, names, pattern.uses[0].steps[0].result)
        if profile.is_random and self._proposal.is_random:
            return
        test = self._test(pattern, profile)
        self._add_drawn(test, pattern.with_options(), profile)
        if not profile.is_random:
            # A call has a parameter for every option.
            self._add_own(test, pattern.with_options() if test.call else pattern, profile)
        elif not test.given:
            raise Unjudgeable("it is random, and the like of its arguments cannot be drawn")
        self._proposal.arguments += pattern.with_options().values
        self._proposal.results += [use.steps[0].result for use in pattern.uses if not test.call]

    def _add_drawn(self, test: DraftTest, pattern: CallPattern, profile: ReferenceProfile) -> None:
        entry, draws = self._widest(pattern, profile)
        fair = list({repr(d.values): d for d in draws if not (d.error or d.unfair)}.values())
        if not fair or self._tells_a_secret(entry, pattern):
            return
        is_plain = not is_foreign(pattern.values[0])
        is_quick = profile.seconds < _QUICK_SECONDS and not profile.uses_a_solver
        # The lock leaves out what is unfair, and needs enough different cases that are not.
        is_plentiful = 2 * len(fair) >= _DRAWS and not any(each.error for each in draws)
        if profile.is_random:
            test.given += [entry | {"vary": []}] if is_plain else []
        elif is_plain and is_quick and is_plentiful:
            test.given += [entry] if entry not in test.given else []
        else:
            self._list_cases(test, (self._case(pattern, each.values) for each in fair), profile)
        if test.is_generated:
            self._proposal.entries.append(entry)

    def _list_cases(
        self, test: DraftTest, cases: Iterable[Values], profile: ReferenceProfile
    ) -> None:
        kept = list(itertools.islice(filter(profile.has_one_answer, cases), _PUBLIC + _HIDDEN))
        # The smallest are the easiest to follow, and a third of them are shown.
        kept.sort(key=number_count)
        shown = min(_PUBLIC, math.ceil(len(kept) / 3))
        test.public += kept[:shown]
        test.hidden += kept[shown:]
        test.has_drawn_cases |= bool(kept)

    def _widest(
        self, pattern: CallPattern, profile: ReferenceProfile
    ) -> tuple[Values, list[Rehearsed]]:
        """Return the widest entry on which the reference never fails, and its draws.

        If there is none, return the one on which it works most often.
        """
        tried: list[tuple[Values, list[Rehearsed]]] = []
        for entry in self._entries(pattern, profile):
            is_fixed = not any(isinstance(kind, dict) for kind in entry.values())
            if not is_fixed and all(entry != other for other, _ in tried):
                draws = list(self._draws(pattern, entry, profile))
                if draws and not any(each.error for each in draws):
                    return entry, draws
                tried.append((entry, draws))
        return max(tried, key=lambda pair: sum(not d.error for d in pair[1]), default=({}, []))

    def _entries(self, pattern: CallPattern, profile: ReferenceProfile) -> list[Values]:
        """Return the entries that are worth trying, the widest first."""
        calls = [{name: drawable(value) for name, value in each.items()} for each in pattern.values]
        entries = {each: Invariants(calls, each, self._limits).entry() for each in SizesDrawn}
        probe = entries.pop(SizesDrawn.PROBE)
        if probe != entries[SizesDrawn.ALL]:
            draws = itertools.islice(self._draws(pattern, probe, profile), 4)
            if all(each.error for each in draws):
                del entries[SizesDrawn.ALL]
        return list(entries.values())

    def _draws(
        self, pattern: CallPattern, entry: Values, profile: ReferenceProfile
    ) -> Iterator[Rehearsed]:
        run, deadline = self._runner(pattern), time.process_time() + _DRAWING_SECONDS
        given = dict(entry)
        for name in entry.keys() & pattern.values[0].keys():
            # Text may name an oracle, whose module is not written yet.
            kind = entry[name]
            if isinstance(kind, Kept | str):
                given[name] = {"value": kind.value if isinstance(kind, Kept) else kind}
        draws = rehearse(
            given | {"vary": []},
            lambda values: run(self._case(pattern, values)),
            count=_DRAWS,
            seed=self._seed,
            closeness=profile.closeness,
        )
        return itertools.takewhile(lambda _: time.process_time() < deadline, draws)

    def _case(self, pattern: CallPattern, drawn: Values) -> Values:
        return {name: in_type_of(seen, drawn[name]) for name, seen in pattern.values[0].items()}

    def _tells_a_secret(self, entry: Values, pattern: CallPattern) -> bool:
        """Whether an entry holds, as it is, a value that students must not see."""
        is_private = any(use.is_private for use in pattern.uses)
        kept = [kind.value for kind in entry.values() if isinstance(kind, Kept)]
        return self._is_secret([entry, kept]) or (is_private and number_count(kept) > len(kept))

    def _add_own(self, test: DraftTest, pattern: CallPattern, profile: ReferenceProfile) -> None:
        """List the notebook's own calls, which often sit on an edge that its author had in mind."""
        is_fallback = not test.is_generated
        most = _MOST_NUMBERS if is_fallback else _FEW_NUMBERS
        listed = set(map(repr, [*test.public, *test.hidden]))
        calls = {
            repr(values): (use, values)
            for use, values in zip(pattern.uses, pattern.values, strict=True)
            if number_count(values) <= most and repr(values) not in listed
            if is_fallback or (use.is_direct and len(use.steps) == 1)
        }
        run = self._runner(pattern)
        for use, values in itertools.islice(calls.values(), _MOST_OWN):
            given = {name: {"value": drawable(value)} for name, value in values.items()}
            draws = rehearse(
                given, lambda d: run(self._case(pattern, d)), count=1, closeness=profile.closeness
            )
            if all(not (each.error or each.unfair) for each in draws) and profile.has_one_answer(
                values
            ):
                is_hidden = use.is_private or self._is_secret(values)
                (test.hidden if is_hidden else test.public).append(values)

    def _runner(self, pattern: CallPattern) -> Callable[[Values], object]:
        names: Values = {}
        exec(f"{CALLS_OPENING}\n{pattern.call_text('call')}", names)

        def run(values: Values) -> object:
            arguments = {name: self._value(values[name]) for name in pattern.values[0]}
            return checked_result(names["call"](self._reference, **arguments))

        return run

    def _value(self, value: object) -> object:
        return self._oracles.function(value) or built(copy.deepcopy(value))

    def _test(self, pattern: CallPattern, profile: ReferenceProfile) -> DraftTest:
        """Patterns that are called and judged alike share a test."""
        call = ""
        if pattern.needs_a_call or profile.is_random:
            call = self._call("use", pattern.with_options().call_text)
        if profile.is_random:
            repeats = round(_RANDOM_SECONDS / max(profile.seconds, 1e-6), -2)
            count, once = int(min(max(repeats, _FEWEST_REPEATS), _MOST_REPEATS)), call
            call = self._call(
                "draws_of", lambda title: pattern.with_options().draws_text(title, once, count)
            )
        for test in self._proposal.tests:
            if (test.call, test.profile.closeness) == (call, profile.closeness):
                return test
        self._proposal.tests.append(DraftTest(call, profile))
        return self._proposal.tests[-1]

    def _call(self, stem: str, text_of: Callable[[str], str]) -> str:
        """Return the name of a call with this text, which is added if it is new."""
        calls = self._proposal.calls
        for number in itertools.count(1):
            title = f"{stem}_{self._name}" + (f"_{number}" if number > 1 else "")
            if calls.setdefault(title, text_of(title)) == text_of(title):
                break
        return title
