"""What ``grader new`` asks the instructor to look at, under "For you to decide"."""

import re
from collections.abc import Iterator, Sequence

from grader.cases.drawing.ranges import Values
from grader.draft.proposal import Proposal
from grader.draft.recording import FailedStatement
from grader.draft.wording import QUESTION
from grader.source.lab.lab import Lab
from grader.source.lab.markers import Role
from grader.submission.writing import heading

_MOST_FAILURES = 5
# A tuple by name, a list of names, or several lines.
_SEVERAL = re.compile(r"(?i)tuple|pair|both|\band\b|\(\w+, *[a-z]|^\w+, *\w+\W*$|\n")


def failure_notes(failures: Sequence[FailedStatement]) -> list[str]:
    # A missing name mostly follows from an earlier failure.
    causes = [*failures[:1], *(each for each in failures[1:] if not each.lacks_a_name)]
    notes = [
        f"{each.passage.place} {each.how}, and the run went on." for each in causes[:_MOST_FAILURES]
    ]
    if len(failures) > len(notes):
        notes.append(f"In all, {len(failures)} statements failed.")
    return notes


def unmarked_answers(lab: Lab) -> Iterator[str]:
    """Yield a note for each written answer that belongs to no question."""
    is_under_a_question = False
    for cell in lab.cells:
        if cell.kind != "markdown":
            is_under_a_question = False
            continue
        is_under_a_question |= bool(QUESTION.search(cell.text(Role.GIVEN)))
        is_by_hand = cell.part and cell.part.by_hand
        if cell.has_solution and not (is_under_a_question or is_by_hand):
            yield (
                f"Nobody marks the written answer in {cell.label}. To have it marked, put the "
                f"heading `{heading('NAME')}` above it, and add NAME to `questions`."
            )


def function_notes(proposal: Proposal, stops_at: float, prompt: str) -> Iterator[str]:
    """Yield sentences that follow the function's name. ``stops_at`` is its own tolerance, or 0."""
    profiles = [test.profile for test in proposal.tests]
    if not proposal.entries:
        yield "its only cases are the notebook's own calls. Add `given`, or more calls."
    if proposal.is_random:
        yield "it is random, so its mean is compared, and not its spread."
    if any(profile.uses_a_solver for profile in profiles):
        yield (
            "it calls a solver, so results may be off by 1%, and only cases with one answer are "
            "kept. To accept any optimum, `check` the objective and the constraints."
        )
    if stops_at:
        yield (
            "it stops at a tolerance, so it is compared loosely, and without any count or list of "
            "its steps. If any method is right, use `error` and `at_most`."
        )
    for name in dict.fromkeys(name for each in proposal.entries for name in _square(each)):
        yield (
            f"{name} is square in every case, as it was in the notebook. If it need not be, give "
            "its sizes two names under `given`."
        )
    if _returns_more_than_asked(prompt, proposal.results):
        yield "it returns several values, and its prompt seems to ask for one."
    for freedom in {profile.closeness.up_to for profile in profiles} - {None}:
        yield f"its result is accepted up to its {freedom}."


def _square(entry: Values) -> Iterator[str]:
    """The matrices whose two sizes may have been equal only by chance."""
    for name, kind in entry.items():
        match kind:
            case {"array": {"shape": [str(rows), columns], **options}} if rows == columns:
                if not options.keys() & {"symmetric", "definite"}:
                    yield name


def _returns_more_than_asked(prompt: str, results: Sequence[object]) -> bool:
    """Whether the results are tuples, and what the prompt says of returning has no sign of it."""
    promise = re.split(r"(?i)\breturns?\b:?", prompt)[1:]
    are_tuples = bool(results) and all(isinstance(result, tuple) for result in results)
    return are_tuples and bool(promise) and not _SEVERAL.search(" ".join(promise).strip())
