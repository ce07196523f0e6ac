"""feedback.zip: the students' reports, named for an LMS's bulk upload."""

from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from grader.reports.files import replacing


def write_feedback(path: Path, reports: Mapping[str, Path]) -> None:
    """Store each report under its name, without holding more than one in memory."""
    with (
        replacing(path) as stream,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive,
    ):
        for name, report in reports.items():
            archive.write(report, name)
