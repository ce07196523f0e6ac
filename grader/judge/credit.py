"""The points that a wrong answer earns by how it is wrong: a known mistake, or a slip of form."""

from collections.abc import Sequence

from grader.assignment.spec import Hint
from grader.judge.attempt import Attempt, Task
from grader.judge.behaviour import Behaviour
from grader.judge.checks import tolerances
from grader.judge.grade import Credit, total
from grader.judge.hints import by_symptom
from grader.sandbox.outcome import Returned

# A tolerance this wide is meant for more than rounding.
_APPROXIMATE = 1e-5


def credit_for(
    task: Task, slips: float, behaviour: Behaviour, public: Sequence[Attempt], earned: float
) -> Credit | None:
    """Return the credit for this behaviour, if it is more than the tests have ``earned``."""
    if not behaviour.is_telling:
        return None
    if hint := _credited_hint(task, behaviour, public):
        share, why = hint.credit or 0.0, f'behaves as a known mistake ("{hint.name}")'
    elif slips and behaviour.related and behaviour.related.is_slip:
        share, why = slips, f"is right but for its form ({behaviour.related.name})"
    else:
        return None
    tests = task.spec.tests
    points = total(test.points * (1 if test.waive else share) for test in tests)
    reason = f"Your {task.name} {why}, which earns {100 * share:.3g}% of its points."
    return Credit(points, reason) if points > earned else None


def _credited_hint(task: Task, behaviour: Behaviour, public: Sequence[Attempt]) -> Hint | None:
    """Of the hints whose mistakes the answer behaves as, the one with the least credit."""
    credited = [hint for hint in task.spec.hints if hint.credit is not None]
    matching = [hint for hint in credited if behaviour.mistakes.intersection(hint.mistakes)]
    if not behaviour.mistakes:
        matching = [hint for hint in credited if is_a_variant(task, hint, behaviour, public)]
    return min(matching, key=lambda hint: hint.credit or 0.0, default=None)


def is_a_variant(task: Task, hint: Hint, behaviour: Behaviour, public: Sequence[Attempt]) -> bool:
    """Where any method is right, two answers with one mistake seldom give the same values.

    There it is enough to show the mistake's symptom on every failed case, and to fail no other
    cases than it does.
    """
    failed = behaviour.failed
    return (
        bool(failed)
        and all(map(_leaves_the_method_free, failed))
        and bool(hint.when or hint.always)
        and any(_fails_within(failed, mistake) for mistake in hint.mistakes)
        and all(by_symptom(task, made, public) is hint for made in failed)
    )


def _fails_within(failed: Sequence[Attempt], mistake: str) -> bool:
    """A mistake that draws at random passes some cases by luck, which a copy of it will not."""
    is_random = any(isinstance(m.outcome, Returned) and m.outcome.used_randomness for m in failed)
    shared = sum(mistake in made.case.mistakes for made in failed)
    return shared >= (2 / 3 if is_random else 1) * len(failed)


def _leaves_the_method_free(made: Attempt) -> bool:
    """It does if it asks for a property, for a verdict, or for an approximation."""
    if made.expect.reference is None or isinstance(made.case.expected, bool):
        return True
    return max(tolerances(made.expect.reference)) >= _APPROXIMATE
