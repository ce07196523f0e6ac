"""What Gradescope's submission_metadata.json says about lateness."""

from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.assignment.schema import Late
from grader.batch.lateness import in_policy_zone, late_adjustment
from grader.reports.record import Adjustment


class _Dates(Struct):
    due_date: datetime | None = None


class _User(Struct):
    assignment: _Dates | None = None


class _Metadata(Struct):
    # A regrade runs later than this, so the clock is never used.
    created_at: datetime
    users: list[_User] | None = None


def lateness(path: Path, policy: Late | None, score: float) -> Adjustment | None:
    """Apply the policy from the student's own deadline, or the latest in their group."""
    if policy is None:
        return None
    try:
        metadata = msgspec.json.decode(path.read_bytes(), type=_Metadata)
    except (OSError, msgspec.DecodeError):
        return Adjustment(0, "Gradescope gave no usable dates, so no late penalty was applied.")
    deadlines = [
        in_policy_zone((user.assignment or _Dates()).due_date or policy.due, policy)
        for user in metadata.users or []
    ]
    return late_adjustment(policy, score, metadata.created_at, max(deadlines, default=None))
