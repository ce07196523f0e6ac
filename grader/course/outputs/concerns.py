"""Who needs a person's decision, grouped by cause, and what that person can do next."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.course.outputs.student_row import StudentRow

_ASK_AGAIN = "Ask for the work again and grade it into this folder, or set the score by hand."
_GRADE_AGAIN = "Run grader grade on this folder again, with their submissions."

# For each status and kind of flag, the most pressing first: its title, and the next step.
_ADVICE = {
    "grader-error": ("The grader failed", _GRADE_AGAIN),
    "fault": (
        "A function could not be judged",
        "Mend the assignment's check and grade again, or set the function's points by hand.",
    ),
    "ambiguous": (
        "Several files could be the answer",
        "Compare the files, and choose one. Each has been graded already.",
    ),
    "no-code": ("No code was found", _ASK_AGAIN),
    "unreadable": ("The upload is damaged", _ASK_AGAIN),
    "too-large": ("The upload is too large", _ASK_AGAIN),
    "stale": ("Graded by an earlier version of the assignment", _GRADE_AGAIN),
    "no-score": ("Points, but no score", "Set the score by hand, or take the points back."),
    "changed": (
        "The work changed after a mark or decision",
        "Look at it again, and confirm or change what was decided.",
    ),
    "rubric": ("A mark no longer fits its rubric", "Mark the answer again."),
    "ruling": (
        "A decision has no effect, or looks like a slip",
        "Withdraw it or change it, unless it is what you meant.",
    ),
    "other-work": (
        "Other work was passed over",
        "If that work should count, grade it with --replace. Otherwise grade the later download "
        "again, which clears this.",
    ),
    "missing-module": (
        "A file of theirs is missing",
        "Ask them for it, and grade their whole work into this folder again.",
    ),
    "near-name": (
        "A function has another name",
        "Read it. If you forgive the name, set its points by hand, or mend the name and grade the "
        "work again.",
    ),
    "nothing-written": (
        "Nothing is written",
        "Look at the file. If it is the wrong one, ask for the right one. Otherwise 0 stands.",
    ),
    "did-not-load": (
        "No points, and code that did not load",
        "Read the first error. If it is a slip that you forgive, set the points by hand.",
    ),
    "earlier-definition": (
        "An earlier definition was not graded",
        "Compare the two. If the earlier one should count, set the function's points by hand.",
    ),
    "late": (
        "Marked late",
        "Give the time of submission, an extension, or a penalty by hand, which may be 0.",
    ),
    "no-time": (
        "No time of submission",
        "Look up in your LMS who was late, and give their times. The others' scores stand.",
    ),
    "above-maximum": (
        "Above the maximum",
        "Leave it if it is a bonus. Otherwise lower the points that were given by hand.",
    ),
}


class Concern(NamedTuple):
    kind: str
    title: str
    next_step: str
    # Each student, with what is known about their case.
    students: list[tuple[StudentRow, str]]


def concerns(rows: Sequence[StudentRow]) -> list[Concern]:
    students = defaultdict(list)
    for row in rows:
        for kind, text in _causes(row):
            students[kind].append((row, text))
    return [Concern(kind, *_ADVICE[kind], students[kind]) for kind in _ADVICE if kind in students]


def _causes(row: StudentRow) -> Iterator[tuple[str, str]]:
    causes: list[tuple[str, str]] = [(flag.kind, flag.text) for flag in row.attention]
    if row.reason and row.status not in dict(causes):
        yield row.status, row.reason
    yield from causes
    for module in row.findings.missing_modules:
        yield "missing-module", f"The code imports {module}, and {module}.py was not handed in."
    for function, name in row.findings.near_names:
        if not row.parts.get(function):
            yield "near-name", f"Nothing is called {function}. Theirs is {name}."
