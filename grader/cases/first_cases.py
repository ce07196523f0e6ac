"""A test's first cases: those that it lists, and the ordinary draws that each entry asks for."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from grader.assignment.case import Case
from grader.assignment.spec import Test
from grader.cases.case_maker import BrokenPromise, CaseMaker, FailedAlternative, Unfair, seed_of
from grader.cases.drawing.entries import Draw, Entry, in_turn
from grader.cases.drawing.ranges import Values

# For each case that is wanted: the draws to try at most, and to look through for their families.
_DRAWS_A_CASE, _DRAWS_TO_SPREAD = 125, 5
# After so many draws of known families, no other is looked for.
_DRAWS_FOR_A_FAMILY = 10
# An entry is given up when so many of its draws in a row are unfair.
_MOST_UNFAIR = 40
_ADVICE = (
    "Narrow the ranges or widen the tolerance. If the task settles ties, add `exact: true`; if it "
    "is about scale, `any_scale: true`"
)


@dataclass
class FirstCases:
    public: list[Case]
    hidden: list[Case]
    # For the author: the entries that gave fewer cases than they ask for.
    notes: list[str] = field(default_factory=list)


def first_cases(maker: CaseMaker, test: Test, seed: int) -> FirstCases:
    expect = maker.task.spec.expect_of(test)
    first = FirstCases(
        [maker.listed(values, expect) for values in test.cases],
        [maker.listed(values, expect) for values in test.hidden_cases],
    )
    for position, entry in enumerate(maker.entries(test)):
        drawer = _Drawer(maker, entry, {case.id for case in first.public + first.hidden})
        cases = _in_order_to_show(drawer.cases(seed_of(seed, position)))
        # An entry with few cases to give still keeps one back.
        shown = min(entry.public, max(len(cases) - 1, 1)) if entry.hidden else entry.public
        first.public += cases[:shown]
        first.hidden += cases[shown:]
        if len(cases) < drawer.wanted and drawer.unfair:
            ((reason, _),) = drawer.unfair.most_common(1)
            first.notes.append(
                f"entry {position + 1} of {test.name!r} gave {len(cases)} of {drawer.wanted} "
                f"cases, since its other draws {reason}"
            )
    if not first.public and first.notes:
        raise ValueError(f"{first.notes[0]}. {_ADVICE}")
    if not first.public:
        raise ValueError("a test needs a public case: give it `given` or `cases`")
    return first


def _in_order_to_show(cases: list[Case]) -> list[Case]:
    """Return the smallest first, but one of each family before a second of any."""
    families: dict[str, list[Case]] = defaultdict(list)
    for case in sorted(cases, key=lambda case: case.size):
        families[_family(case.values)].append(case)
    return list(in_turn(families.values()))


def _family(values: Values) -> str:
    return str(values.get("family", ""))


class _Drawer:
    """Draws one entry's cases, and counts why others were left out."""

    def __init__(self, maker: CaseMaker, entry: Entry, taken: set[str]) -> None:
        self._maker, self._entry, self._taken = maker, entry, taken
        self._expect = maker.task.spec.expect_of(entry.test)
        self.wanted = entry.public + entry.hidden
        self.unfair: Counter[str] = Counter()
        self._failed: list[Case] = []
        self._broken_rule = ""
        self._repeats = self._unfair_in_a_row = 0

    def cases(self, seed: int) -> list[Case]:
        """Return as many as the entry asks for, or fewer if it has no more that are fair."""
        if not self.wanted:
            return []
        most = _DRAWS_A_CASE * self.wanted if self._entry.can_change else 1
        draws = itertools.islice(self._entry.draws(seed), most)
        families = self._families(draws)
        if not families:
            raise ValueError("no values were found that fit all of an entry's ranges")
        spread = in_turn(map(self._fair, families))
        cases = list(itertools.islice(itertools.chain(spread, self._fair(draws)), self.wanted))
        # An alternative that fails nearly every draw is wrong. These cases let `verify` say so.
        cases = (cases + self._failed)[: self.wanted]
        if len(cases) < self.wanted and self._broken_rule and not self.unfair:
            raise ValueError(
                f"only {len(cases)} of {self.wanted} cases were found that meet {self._broken_rule}"
            )
        return cases

    def _families(self, draws: Iterator[Draw]) -> list[list[Draw]]:
        """Draw until each family has its share of the cases, and no new one turns up."""
        families: dict[str, list[Draw]] = defaultdict(list)
        since_a_new_one = 0
        for draw in itertools.islice(draws, _DRAWS_TO_SPREAD * self.wanted):
            family = _family(draw.values)
            since_a_new_one = since_a_new_one + 1 if family in families else 0
            families[family].append(draw)
            has_its_share = min(map(len, families.values())) * len(families) >= self.wanted
            has_seen_all = len(families) >= self.wanted or since_a_new_one >= _DRAWS_FOR_A_FAMILY
            if not family or (has_its_share and has_seen_all):
                break
        return list(families.values())

    def _fair(self, draws: Iterable[Draw]) -> Iterator[Case]:
        for draw in draws:
            if (case := self._case_of(draw)) is not None:
                self._unfair_in_a_row = 0
                yield case
            is_exhausted = self._repeats > 20 + 10 * len(self._taken)
            is_hopeless = self._unfair_in_a_row > _MOST_UNFAIR
            if is_exhausted or is_hopeless or len(self._failed) > 4 * self.wanted:
                return

    def _case_of(self, draw: Draw) -> Case | None:
        drawn = self._maker.bare(draw.values, self._expect).id
        if drawn in self._taken:
            self._repeats += 1
            return None
        self._taken.add(drawn)
        try:
            return self._maker.fair(draw)
        except FailedAlternative as failure:
            self._failed.append(failure.case)
        except BrokenPromise as broken:
            self._broken_rule = broken.rule
        except Unfair as unfair:
            self.unfair[str(unfair)] += 1
            self._unfair_in_a_row += 1
        return None
