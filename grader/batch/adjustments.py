"""From a grade to a score: lateness first, then what the instructor ruled."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.schema import Late
from grader.batch.lateness import in_policy_zone, late_adjustment, time_text
from grader.intake.entry import Entry
from grader.judge.grade import Grade, total
from grader.reports.record import Adjustment, Record


class Ruling(Struct, frozen=True):
    """One row of the --adjust sheet."""

    line: int
    student: str = ""
    id: str = ""
    # The student's own deadline, as a time or as days after everyone's.
    due: datetime | None = None
    days: float | None = None
    submitted: datetime | None = None
    # Points to add, and a score to put in the place of the computed one.
    points: float | None = None
    score: float | None = None
    note: str = ""


def adjusted(
    record: Record, entry: Entry, rulings: Sequence[Ruling], policy: Late | None
) -> Record:
    """Give the record its score, with the adjustments that lead there from its grade."""
    earned = record.grade.score if record.grade else 0.0
    adjustments, attention = _lateness(earned, entry, rulings, policy) if record.grade else ([], [])

    def score() -> float:
        return total([earned, *(adjustment.points for adjustment in adjustments)])

    decided = record.grade is not None
    for ruling in rulings:
        if ruling.score is not None:
            reason = _explained("Your instructor set the score", ruling)
            adjustments.append(Adjustment(total([ruling.score, -score()]), reason))
            decided = True
    # Gains go first, so that the floor at 0 does not depend on the order of the rows.
    for ruling in sorted(rulings, key=lambda ruling: (ruling.points or 0) < 0):
        if ruling.points is None:
            continue
        if decided:
            reason = _explained("Your instructor changed the points", ruling)
            adjustments.append(Adjustment(max(ruling.points, total([0, -score()])), reason))
        else:
            attention.append(f"Line {ruling.line} of --adjust has points but no score to add to.")
    if record.grade and all(ruling.score is None for ruling in rulings):
        attention += _doubts(record.grade)
    if record.grade and score() > record.grade.max_score:
        attention.append("The adjusted score is above the maximum.")
    return replace(
        record, score=score() if decided else None, adjustments=adjustments, attention=attention
    )


def _doubts(grade: Grade) -> list[str]:
    """Why a 0 may come from what was uploaded, and not from the student's work."""
    if not any(function.started for function in grade.functions):
        return ["None of the assignment's functions is written. Is this the right file?"]
    if grade.score == 0 and grade.notes:
        return [f"No points, and some of the code did not load: {grade.notes[0]}"]
    return []


def _lateness(
    earned: float, entry: Entry, rulings: Sequence[Ruling], policy: Late | None
) -> tuple[list[Adjustment], list[str]]:
    if policy is None:
        return [], ["Marked late by the LMS. Nothing was deducted."] if entry.marked_late else []
    adjustments, due, submitted_at = [], None, entry.submitted_at
    for ruling in rulings:
        news = []
        if ruling.due or ruling.days is not None:
            due = in_policy_zone(ruling.due or policy.due + timedelta(ruling.days or 0), policy)
            news.append(f"Your deadline is {time_text(due)}")
        if ruling.submitted:
            submitted_at = in_policy_zone(ruling.submitted, policy)
            news.append(f"Your work counts as submitted at {time_text(submitted_at)}")
        if news:
            adjustments.append(Adjustment(0, _explained(". ".join(news), ruling)))
    if late := late_adjustment(policy, earned, submitted_at, due):
        adjustments.append(late)

    # Canvas marks all late work, so there an unmarked submission was on time.
    if submitted_at is None and (entry.marked_late or entry.platform != "canvas"):
        doubt = "Marked late by the LMS" if entry.marked_late else "May be late"
        return adjustments, [f"{doubt}, but there is no submission time. Nothing was deducted."]
    return adjustments, []


def _explained(what: str, ruling: Ruling) -> str:
    return f"{what}: {ruling.note}" if ruling.note else f"{what}."
