"""Faults: the mutants, known mistakes and guesses that a function's cases should expose."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.assignment.lockfile import Survivor
from grader.cases.drawing.entries import in_turn
from grader.cases.guesses import Guesser
from grader.cases.known_answers import Answer, answers
from grader.cases.mutants.mutant import Mutable, Mutant
from grader.cases.search import Search, Trial
from grader.cases.trusted_calls import Caller, watch, watching_calls
from grader.judge.attempt import Attempt
from grader.judge.hints import by_symptom
from grader.sandbox.outcome import Returned

# Mutants are as many as can each be run once in so many steps, within these counts.
_MUTANT_STEPS, _FEWEST_MUTANTS, _MOST_MUTANTS = 40_000, 30, 250
_CALLS_A_STEP = 16
# A known mistake may use a method that takes this many more steps than the reference's.
_MISTAKE_STEPS = 10_000
MOST_SURVIVORS = 5


class Fault(Protocol):
    def shows_on(self, trial: Trial) -> bool: ...


def _most_steps(trial: Trial, usual: int = 0) -> int:
    """A wrong answer that goes on for longer than this is taken never to end."""
    return 20 * (trial.steps + usual) + 500


@dataclass(frozen=True, eq=False)
class MutantFault:
    mutant: Mutant
    caller: Caller
    is_the_references: bool
    # The steps that its own right answer takes on an average case.
    usual_steps: int

    def shows_on(self, trial: Trial) -> bool:
        most = _most_steps(trial, self.usual_steps)
        with self.mutant as subject:
            if not self.caller.passes(subject, trial.expect, trial.case, most):
                return True
        # Only an attempt counts an oracle's points, and it is dear.
        if self.caller.task.spec.budget and self.is_the_references and watch.steps > trial.steps:
            made = self.attempt(trial)
            return bool(made and made.over_budget)
        return False

    def attempt(self, trial: Trial) -> Attempt | None:
        """Judge it as a student, with the traces that symptoms read."""
        most = _most_steps(trial, self.usual_steps)
        with self.mutant as subject:
            return self.caller.attempt(subject, trial.expect, trial.case, most)


@dataclass(frozen=True, eq=False)
class MistakeFault:
    """With ``hints``, it counts as shown only where it gets one of them."""

    subject: object
    caller: Caller
    hints: frozenset[str] = frozenset()

    def shows_on(self, trial: Trial) -> bool:
        made = self.attempt(trial)
        if not self.hints:
            return made is None or made.wrong is not None
        hint = made and made.wrong and by_symptom(self.caller.task, made, [])
        return bool(hint and hint.name in self.hints)

    def has_a_wrong_result(self, trial: Trial) -> bool:
        """Far quicker to tell, but blind to a budget and to a changed argument."""
        most = _most_steps(trial, _MISTAKE_STEPS)
        return not self.caller.passes(self.subject, trial.expect, trial.case, most)

    def attempt(self, trial: Trial) -> Attempt | None:
        most = _most_steps(trial, _MISTAKE_STEPS)
        return self.caller.attempt(self.subject, trial.expect, trial.case, most)


@dataclass(frozen=True, eq=False)
class GuessFault:
    guesser: Guesser
    value: object

    def shows_on(self, trial: Trial) -> bool:
        return not self.guesser.passes(self.value, trial.case)


def mistake_fault(search: Search, mistake: Answer) -> MistakeFault | None:
    if (subject := mistake.load(search.task)) is None:
        return None
    # A Mutable counts its steps, so that an endless loop is cut short.
    return MistakeFault(search.mutable(subject).subject, search.maker.caller)


def mutant_faults(search: Search) -> list[MutantFault]:
    """Return the reference's mutants, and then as many of the alternatives' as time allows."""
    task, probes = search.task, search.locked_cases(hidden=False)
    if task.spec.variable or not probes:
        return []
    usual = sum(probe.length for probe in probes) // len(probes)
    usual += _library_calls(search, probes[0]) // _CALLS_A_STEP
    most = min(max(_MUTANT_STEPS // usual, _FEWEST_MUTANTS), _MOST_MUTANTS)
    own = _mutants_of(search.reference, search, probes)[:most]
    room = min(most - len(own), len(own) + 20)
    others = []
    usual_steps = sum(probe.steps for probe in probes) // len(probes)
    for answer in answers(task.modules.folder, "alternatives", task.name, task.spec):
        if room and (subject := answer.load(task)) is not None:
            mutants = _mutants_of(search.mutable(subject), search, probes)
            others.append([each for each in mutants if each.usual_steps < 3 * usual_steps + 100])
    chosen = own + list(itertools.islice(in_turn(others), room))
    return [fault for fault in chosen if fault.mutant.code]


def _library_calls(search: Search, probe: Trial) -> int:
    """One step may be a whole solver's run, which only the calls that it makes can show."""
    calls = itertools.count()
    with watching_calls(lambda frame: next(calls)):
        search.maker.caller.passes(search.reference.subject, probe.expect, probe.case)
    return next(calls)


def _mutants_of(mutable: Mutable, search: Search, probes: Sequence[Trial]) -> list[MutantFault]:
    caller, subject = search.maker.caller, mutable.subject
    steps = []

    def exercise() -> None:
        for probe in probes:
            caller.passes(subject, probe.expect, probe.case, _most_steps(probe))
            steps.append(watch.steps)

    def draws_nothing(probe: Trial) -> bool:
        made = caller.attempt(subject, probe.expect, probe.case, _most_steps(probe))
        outcome = made and made.outcome
        return isinstance(outcome, Returned) and not outcome.used_randomness

    if all(map(draws_nothing, probes[::4])):
        caller.without_chance[id(subject)] = subject
    mutants = mutable.mutants(exercise)
    is_own, usual = mutable is search.reference, sum(steps) // len(steps)
    return [MutantFault(mutant, caller, is_own, usual) for mutant in mutants]


def telling_survivors(
    tried: Sequence[MutantFault], surviving: Sequence[MutantFault]
) -> list[Survivor]:
    """Return those that most suggest a gap in the ranges, one for each line of the reference.

    A line where most plain edits change nothing is one that the cases hardly reach.
    """
    own = [fault.mutant for fault in surviving if fault.is_the_references]
    edits = Counter(f.mutant.line for f in tried if f.is_the_references and not f.mutant.is_a_habit)
    unseen = Counter(mutant.line for mutant in own if not mutant.is_a_habit)
    by_line: dict[str, Survivor] = {}
    for mutant in sorted(own, key=lambda mutant: (mutant.is_a_habit, len(str(mutant)))):
        weight = unseen[mutant.line] / (edits[mutant.line] + 1)
        by_line.setdefault(mutant.line, Survivor(round(weight, 2), str(mutant)))
    return sorted(by_line.values(), key=lambda survivor: -survivor.weight)[:MOST_SURVIVORS]
