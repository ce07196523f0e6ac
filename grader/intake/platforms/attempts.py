"""Gather the pieces of a download into one entry for each student."""

from collections import defaultdict

from msgspec.structs import replace

from grader.intake.entry import Entry
from grader.intake.nodes import Node

# An entry for each file or folder that a platform's naming explains, and the rest.
Split = tuple[list[Entry], list[Node]]


def latest_attempts(pieces: list[Entry]) -> list[Entry]:
    by_student = defaultdict(list)
    for piece in pieces:
        by_student[piece.student, piece.id, piece.members].append(piece)
    return [_latest(own) for own in by_student.values()]


def _latest(pieces: list[Entry]) -> Entry:
    times = [piece.submitted_at for piece in pieces if piece.submitted_at]
    # Where any time is unknown, so is the order, and all the files count as one attempt.
    last = max(times) if len(times) == len(pieces) else None
    if last:
        pieces = sorted(pieces, key=lambda piece: piece.submitted_at or last, reverse=True)
    latest = [piece for piece in pieces if not last or piece.submitted_at == last]
    return replace(
        latest[0],
        submitted_at=last,
        marked_late=any(piece.marked_late for piece in latest),
        feedback_name=min((p.feedback_name for p in latest if p.feedback_name), default=""),
        uploads=tuple(upload for piece in latest for upload in piece.uploads),
        earlier=tuple(upload for piece in pieces[len(latest) :] for upload in piece.uploads),
    )
