"""Complete a function's samples with the cases that its edges and faults call for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.assignment.lockfile import Findings
from grader.assignment.spec import Test
from grader.cases.answers import Answer, answers
from grader.cases.cover import Cover
from grader.cases.faults import Fault, MistakeFault, mistake_fault, mutant_faults, telling_survivors
from grader.cases.search import Search
from grader.judge.judge import Host, Judge

_MORE_SEARCHES = 4


@dataclass(frozen=True)
class Completion:
    findings: Findings
    # For the author.
    notes: list[str]


def complete(search: Search, drawn: Sequence[Test], host: Host) -> Completion:
    """Add to the function's tests in the lock. Only those that were just ``drawn`` get edges."""
    task, cover, notes = search.task, Cover(search), []
    for test in drawn:
        cover.edges(test)

    mutants = mutant_faults(search)
    mistakes = {}
    for mistake in answers(task.modules.folder, "mistakes", task.name, task.spec):
        if fault := _unshown(mistake, search, cover, host):
            mistakes[mistake.name] = fault
    unshown = cover.passing(mutants, hidden=False)
    faults: list[Fault] = [*mistakes.values(), *unshown]
    left = cover.expose(faults, search.tests)
    # A mistake should cost points even where no draw shows its symptom.
    bare = {name: replace(f, hints=frozenset()) for name, f in mistakes.items() if f in left}
    uncaught = cover.expose(cover.passing(bare.values(), hidden=False), search.tests)
    # A known mistake is worth more draws than the many mutants can be given.
    for attempt in range(_MORE_SEARCHES):
        if uncaught:
            further = Search(search.assignment, search.maker, f"mistakes {attempt}")
            uncaught = Cover(further).expose(uncaught, search.tests)
    notes += [f"no public case shows the mistake {n}" for n, f in bare.items() if f in uncaught]

    for test in search.tests:
        if test.points and not cover.constants(test):
            notes.append(f"one constant answer passes every public case of {test.name!r}")
    for test in search.tests:
        cover.patterns(test)

    surviving = cover.passing([fault for fault in unshown if fault in left], hidden=True)
    caught = len(mutants) - len(surviving)
    return Completion(Findings(len(mutants), caught, telling_survivors(mutants, surviving)), notes)


def _unshown(mistake: Answer, search: Search, cover: Cover, host: Host) -> MistakeFault | None:
    """Return the mistake as a fault, if the public cases miss it or the symptom of its hint."""
    if (fault := mistake_fault(search, mistake)) is None:
        return None
    hints = search.task.spec.hints
    symptoms = frozenset(h.name for h in hints if h.has_symptom and mistake.name in h.mistakes)
    with_symptom = replace(fault, hints=symptoms)
    # A student is told of the first failure of each test.
    for test in search.tests:
        first = next(filter(fault.has_a_wrong_result, search.trials_of(test, hidden=False)), None)
        if first and (not symptoms or with_symptom.shows_on(first)):
            return None
    # Only a real grading sees all else: budgets, forbidden functions, state between calls.
    with Judge(search.assignment, host).begin(mistake.program) as grading:
        failures = [test.public for test in grading.function(search.task.name).tests if test.public]
    is_shown = any(not symptoms or failure.mistake in symptoms for failure in failures)
    return None if is_shown else with_symptom
