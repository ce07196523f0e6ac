"""The measurements of `require` and `where`, for an assignment's own Python to import."""

from grader.cases.measurements import (
    CLEAR_MARGIN,
    PROMISES,
    chord_gaps,
    clearly_not_psd,
    exactly_psd,
    size_on_box,
    stable_run,
    uniform_points,
    values_at,
    violation_rate,
)

__all__ = [
    "CLEAR_MARGIN",
    "PROMISES",
    "chord_gaps",
    "clearly_not_psd",
    "exactly_psd",
    "size_on_box",
    "stable_run",
    "uniform_points",
    "values_at",
    "violation_rate",
]
