"""Add to a function's first cases those that reach its edges and expose its faults."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.assignment.lockfile import Findings
from grader.assignment.spec import Test
from grader.cases.cover import Cover
from grader.cases.faults import Fault, MistakeFault, mistake_fault, mutant_faults, telling_survivors
from grader.cases.known_answers import Answer, answers
from grader.cases.search import Search
from grader.judge.hosting import Host
from grader.judge.judge import Judge

_MORE_SEARCHES = 4


@dataclass(frozen=True)
class Added:
    findings: Findings
    # For the author: what no case could be found for.
    notes: list[str]


def add_cases(search: Search, drawn: Sequence[Test], host: Host) -> Added:
    """Add to the function's tests in the lock. Only those that were just ``drawn`` get edges."""
    cover = Cover(search)
    for test in drawn:
        cover.add_edges(test)

    mutants = mutant_faults(search)
    mistakes = _unshown_mistakes(search, host)
    unshown_mutants = cover.passing(mutants, hidden=False)
    faults: list[Fault] = [*mistakes.values(), *unshown_mutants]
    left = cover.expose(faults, search.tests)
    mistakes_left = {name: fault for name, fault in mistakes.items() if fault in left}
    notes = [
        f"no public case shows the mistake {name}"
        for name in _search_further(mistakes_left, search, cover)
    ]
    notes += _defeat_guesses(search, cover)

    surviving = cover.passing([fault for fault in unshown_mutants if fault in left], hidden=True)
    caught = len(mutants) - len(surviving)
    return Added(Findings(len(mutants), caught, telling_survivors(mutants, surviving)), notes)


def _unshown_mistakes(search: Search, host: Host) -> dict[str, MistakeFault]:
    """Return, by name, the mistakes that the public cases miss or give another hint."""
    task, unshown = search.task, {}
    for mistake in answers(task.modules.folder, "mistakes", task.name, task.spec):
        fault = mistake_fault(search, mistake)
        if fault is None:
            continue
        own_hints = [hint for hint in task.spec.hints if mistake.name in hint.mistakes]
        fault = replace(fault, hints=frozenset(hint.name for hint in own_hints if hint.has_symptom))
        if not _plainly_shows(fault, search) and not _shows_when_graded(
            mistake, fault, search, host
        ):
            unshown[mistake.name] = fault
    return unshown


def _plainly_shows(fault: MistakeFault, search: Search) -> bool:
    """Only the first wrong result of each test counts, since a student is told of no other."""
    for test in search.tests:
        first = next(filter(fault.has_a_wrong_result, search.trials_of(test, hidden=False)), None)
        if first and (not fault.hints or fault.shows_on(first)):
            return True
    return False


def _shows_when_graded(mistake: Answer, fault: MistakeFault, search: Search, host: Host) -> bool:
    """Slower, but only a real grading sees budgets, forbidden functions and state between calls."""
    with Judge(search.assignment, host).begin(mistake.program) as grading:
        failures = [test.public for test in grading.function(search.task.name).tests if test.public]
    return any(not fault.hints or failure.mistake in fault.hints for failure in failures)


def _search_further(mistakes: dict[str, MistakeFault], search: Search, cover: Cover) -> list[str]:
    """Give these mistakes more draws than mutants can have. Return those that none exposes."""
    # A mistake should cost points even where no draw shows the symptom of its hint.
    any_hint = {name: replace(fault, hints=frozenset()) for name, fault in mistakes.items()}
    uncaught = cover.expose(cover.passing(any_hint.values(), hidden=False), search.tests)
    for attempt in range(_MORE_SEARCHES):
        if uncaught:
            further = Search(search.assignment, search.maker, f"mistakes {attempt}")
            uncaught = Cover(further).expose(uncaught, search.tests)
    return [name for name, fault in any_hint.items() if fault in uncaught]


def _defeat_guesses(search: Search, cover: Cover) -> Iterator[str]:
    """Yield a note for each test whose public cases a constant still passes."""
    for test in search.tests:
        if test.points and not cover.defeat_constants(test):
            yield f"one constant answer passes every public case of {test.name!r}"
    for test in search.tests:
        cover.defeat_patterns(test)
