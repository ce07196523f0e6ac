"""Choose, among a function's many candidates, the few that the lock keeps."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from grader.assignment.case import Case
from grader.assignment.spec import Test
from grader.cases.drawing.edges import EDGES
from grader.cases.drawing.entries import Draw, Entry, in_turn
from grader.cases.faults import Fault, GuessFault, MutantFault
from grader.cases.guesses import Guesser
from grader.cases.search import Candidate, Search, Trial, search_seed
from grader.cases.trusted_calls import watch

# A test's edges: how many are public, with more for each further argument, and how many hidden.
_PUBLIC_EDGES, _MORE_AN_ARGUMENT, _MOST_PUBLIC_EDGES, _HIDDEN_EDGES = 28, 8, 48, 16
# Of those, how many may be at several edges at once.
_MOST_SEVERAL = 4
# The steps that they may add to a student's grading. The greatest sizes have their own allowance.
_PUBLIC_STEPS, _HIDDEN_STEPS, _GREATEST_STEPS = 4000, 1000, 50_000
# The steps of one search through a function's draws, and of shrinking one of them.
_SEARCH_STEPS, _SHRINK_STEPS = 400_000, 20_000
# A case of so few numbers is read at a glance, and is not worth shrinking for a mutant.
_SHRINK_TRIALS, _FEW_NUMBERS = 30, 12
# A fault that so many unfair draws of one test have exposed is left alone there.
_MOST_UNFAIR = 40
_SHUFFLES, _MOST_AGAINST_GUESSES = 30, 8
_GREATEST, _LEAST, _SEVERAL = "greatest", "least", "several"

SomeFault = TypeVar("SomeFault", bound=Fault)


class Cover:
    """Appends to the cases of the search's function, in its assignment's lock."""

    def __init__(self, search: Search) -> None:
        self._search, self._task, self._locked = search, search.task, search.locked
        self._passed: set[tuple[Fault, Trial]] = set()

    def _add(self, candidate: Candidate, *, hidden: bool) -> bool:
        """Add a fair draw to its test, unless it is there already. Return whether it was added."""
        locked = self._locked[candidate.test.name]
        taken = self._shown() | _ids(locked.hidden) if hidden else _ids(locked.public)
        if candidate.case.id in taken or (case := self._search.fair(candidate)) is None:
            return False
        if case.id in taken or (not hidden and self._is_the_last_secret(case.id)):
            return False
        locked.hidden[:] = [other for other in locked.hidden if other.id != case.id]
        (locked.hidden if hidden else locked.public).append(case)
        locked.public.sort(key=lambda case: case.size)
        return True

    def _shown(self) -> set[str]:
        return _ids(case for locked in self._locked.values() for case in locked.public)

    def _is_the_last_secret(self, case_id: str) -> bool:
        """Small ranges have few cases, and a test must keep one that a table would lack."""
        shown = self._shown()
        return any(_ids(locked.hidden) - shown == {case_id} for locked in self._locked.values())

    def add_edges(self, test: Test) -> None:
        """Keep a public and a hidden case for each edge, as far as grading can afford them."""
        if not any(entry.moves for entry in self._search.maker.entries(test)):
            return
        # By edge, and then by the arguments that went there.
        found: dict[str, dict[str, list[Candidate]]] = defaultdict(lambda: defaultdict(list))
        for candidate in within(self._search.candidates(test), _SEARCH_STEPS // 10):
            edge, what = _edge_of(candidate.draw)
            found[edge][what].append(candidate)
        # Every edge comes once before any comes again, with another of the arguments.
        by_edge = [list(found[edge].values()) for edge in (_GREATEST, _LEAST, *EDGES)]
        groups = list(in_turn([*by_edge, list(found[_SEVERAL].values())[:_MOST_SEVERAL]]))
        arguments = {*found["lowest"], *found["highest"]} - {"all"}
        more = _MORE_AN_ARGUMENT * max(len(arguments) - 1, 0)
        public = min(_PUBLIC_EDGES + more, _MOST_PUBLIC_EDGES)
        self._add_one_of_each(groups, public, _PUBLIC_STEPS, hidden=False)
        self._add_one_of_each(groups, _HIDDEN_EDGES, _HIDDEN_STEPS, hidden=True)

    def _add_one_of_each(
        self, groups: list[list[Candidate]], count: int, steps: int, *, hidden: bool
    ) -> None:
        """Add at most ``count`` cases, which take at most so many ``steps`` in all."""
        steps_left = steps
        for position, group in enumerate(groups):
            # The greatest size is promised, and no cheaper case can stand in for it.
            is_excused = _edge_of(group[0].draw)[0] == _GREATEST and not hidden
            most = _GREATEST_STEPS if is_excused else min(steps_left, steps // 3)
            for candidate in _by_size(group, largest_first=position % 3 == 2):
                entry, length = candidate.draw.entry, candidate.length + candidate.case.size // 50
                is_wanted = entry.hidden if hidden else entry.public
                if is_wanted and length <= most and self._add(candidate, hidden=hidden):
                    count -= 1
                    steps_left -= 0 if is_excused else length
                    break
            if not count:
                return

    def passing(self, faults: Iterable[SomeFault], *, hidden: bool) -> list[SomeFault]:
        """Return the faults that pass all public cases, or all hidden ones."""
        trials = self._search.locked_cases(hidden=hidden)
        return [fault for fault in faults if all(self._passes(fault, each) for each in trials)]

    def _passes(self, fault: Fault, trial: Trial) -> bool:
        if (fault, trial) not in self._passed and not fault.shows_on(trial):
            self._passed.add((fault, trial))
        return (fault, trial) in self._passed

    def _exposing(
        self, test: Test, sought: Callable[[Entry], list[SomeFault]]
    ) -> Iterator[tuple[Candidate, list[SomeFault]]]:
        """Yield each fair draw that exposes some of the faults still ``sought`` for its entry."""
        unfair: Counter[SomeFault] = Counter()
        steps_left = _SEARCH_STEPS // len(self._search.tests)
        for candidate in self._search.candidates(test):
            tried = [
                fault for fault in sought(candidate.draw.entry) if unfair[fault] < _MOST_UNFAIR
            ]
            exposed = [fault for fault in tried if fault.shows_on(candidate)]
            if exposed and self._search.fair(candidate):
                yield candidate, exposed
            else:
                unfair.update(exposed)
            steps_left -= candidate.length * (1 + len(tried))
            if steps_left < 0:
                return

    def exposures(self, faults: list[SomeFault]) -> Iterator[tuple[Candidate, list[SomeFault]]]:
        """Yield the first draw that exposes each fault, and add nothing."""
        left = list(faults)
        for test in self._search.tests:
            for candidate, exposed in self._exposing(test, lambda entry: left):
                left[:] = [fault for fault in left if fault not in exposed]
                yield candidate, exposed

    def expose(self, faults: Sequence[SomeFault], tests: Sequence[Test]) -> list[SomeFault]:
        """Add cases for the faults that a draw exposes. Return those that no public one shows.

        Each gets a public case, which is shrunk, and a hidden one if it passes all that there are.
        """
        need_public, need_hidden = set(faults), set(self.passing(faults, hidden=True))

        def sought(entry: Entry) -> list[SomeFault]:
            return [
                fault
                for fault in faults
                if (entry.public and fault in need_public)
                or (_gives_hidden(entry) and fault in need_hidden)
            ]

        for test in tests:
            if not need_public:
                break
            # Tests come cheapest first. A hidden case in a later one would make a fault cost more.
            need_hidden &= need_public
            for candidate, exposed in self._exposing(test, sought):
                unshown = [fault for fault in exposed if fault in need_public]
                if added := self._add_shrunk(candidate, unshown):
                    others = need_public - set(unshown)
                    shown_by_chance = {fault for fault in others if fault.shows_on(added)}
                    need_public -= {*unshown, *shown_by_chance}
                    need_hidden -= shown_by_chance
                is_needed = _gives_hidden(candidate.draw.entry) and need_hidden & set(exposed)
                if is_needed and self._add(candidate, hidden=True):
                    need_hidden -= set(exposed)
                if not need_public and not need_hidden:
                    break
        return [fault for fault in faults if fault in need_public]

    def _add_shrunk(self, candidate: Candidate, faults: Sequence[Fault]) -> Candidate | None:
        """Add and return a public case that shows the faults, unless the entry is secret."""
        if not faults or not candidate.draw.entry.public:
            return None
        small = self._shrunk(candidate, faults)
        return small if self._add(small, hidden=False) else None

    def _shrunk(self, candidate: Candidate, faults: Sequence[Fault]) -> Candidate:
        entry, timeouts = candidate.draw.entry, watch.timeouts
        if not entry.moves and not entry.strategies:
            return candidate  # The simplest numbers are zeros, an edge that `vary: []` rules out.

        if candidate.numbers <= _FEW_NUMBERS and all(isinstance(f, MutantFault) for f in faults):
            return candidate

        def failing(draw: Draw) -> Candidate | None:
            if watch.timeouts > timeouts:
                return None  # Each further trial could take seconds too.
            found = self._search.candidate(draw)
            return found if found and all(fault.shows_on(found) for fault in faults) else None

        trials = min(_SHRINK_TRIALS, _SHRINK_STEPS // (candidate.length * (1 + len(faults))))
        simpler = candidate.draw.shrunk(failing, self._search.result_of(candidate.test), trials)
        # Fairness is dear to judge, so only the simplest few are tried.
        simplest = sorted(simpler, key=lambda found: found.case.size)[:4]
        return next(filter(self._search.fair, simplest), candidate)

    def defeat_constants(self, test: Test) -> bool:
        """Add public cases until no constant passes them all. Return whether that succeeded."""
        while True:
            guesser = self._guesser(test)
            guess = guesser.on_public()
            if guess is None:
                return True
            if self.expose([GuessFault(guesser, guess.commonest)], [test]):
                # A test of one case, as on a fixed data set, is meant to have one answer.
                locked = self._locked[test.name]
                return len(locked.public + locked.hidden) == 1

    def defeat_patterns(self, test: Test) -> None:
        """Reorder a test's hidden cases, and add some, until no pattern passes them."""
        locked, guesser = self._locked[test.name], self._guesser(test)
        shuffler = random.Random(search_seed(locked))
        for _ in range(_MOST_AGAINST_GUESSES):
            orders = (shuffler.sample(locked.hidden, len(locked.hidden)) for _ in range(_SHUFFLES))
            for order in itertools.chain([locked.hidden], orders):
                if not guesser.on_hidden(self._counted(order)):
                    locked.hidden[:] = order
                    return
            guess = guesser.on_hidden(self._counted(locked.hidden))
            assert guess
            fault = GuessFault(guesser, guess.commonest)
            draws = within(self._search.candidates(test), _SEARCH_STEPS)
            defeating = (c for c in draws if _gives_hidden(c.draw.entry) and fault.shows_on(c))
            if not any(self._add(candidate, hidden=True) for candidate in defeating):
                return

    def _guesser(self, test: Test) -> Guesser:
        public, caller = self._counted(self._locked[test.name].public), self._search.maker.caller
        return Guesser(caller, self._task.spec.expect_of(test), public, self._shown())

    def _counted(self, cases: list[Case]) -> list[Case]:
        return [case for case in cases if case.id not in self._task.spec.withdraw]


def within(candidates: Iterable[Candidate], steps: int) -> Iterator[Candidate]:
    """Yield candidates until they have taken so many steps."""
    for candidate in candidates:
        yield candidate
        steps -= candidate.length
        if steps < 0:
            return


def _edge_of(draw: Draw) -> tuple[str, str]:
    """Return the edge that a draw stands for, and what went there. An ordinary one has none."""
    if len(draw.steps) == 1:
        return draw.steps[0].edge, draw.steps[0].what
    if draw.steps:
        return _SEVERAL, draw.steps[0].edge
    has_sizes = draw.entry.moves and draw.entry.plain.by_name
    return draw.sizes if has_sizes and draw.sizes in (_GREATEST, _LEAST) else "", "all"


def _by_size(group: list[Candidate], *, largest_first: bool) -> list[Candidate]:
    """Return a group's first few in the order in which to try them.

    The smallest test the least and the largest are hard to read, so a middling one comes first.
    """
    ordered = sorted(group[:7], key=lambda candidate: candidate.case.size)
    start = len(ordered) - 1 if largest_first else len(ordered) // 2
    return ordered[start:] + ordered[:start][::-1]


def _ids(cases: Iterable[Case]) -> set[str]:
    return {case.id for case in cases}


def _gives_hidden(entry: Entry) -> bool:
    """An entry with no public cases may give an answer away, so it gives only hidden ones."""
    return entry.hidden > 0 or entry.public == 0
