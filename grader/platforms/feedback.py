"""A student's report as the file that their platform takes back.

Canvas gives a returned file the name of the student's own upload, so the report has to be a file
of that kind: comments in a script, a notebook, or an archive that holds the page.
"""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable

from grader.reports.report import StudentReport
from grader.reports.text import report_text
from grader.submission.student import Student

_PAGE = "report.html"


def feedback_file(
    student: Student, report: StudentReport, page_of: Callable[[StudentReport], str]
) -> tuple[str, bytes] | None:
    """Return the name and content, or None if no file of that name could show a report."""
    name = student.feedback_name or f"{student.folder}.html"
    for ending, pack in _KINDS.items():
        if re.search(ending, name, re.I):
            is_text = pack in (_as_text, _as_script, _as_notebook)
            return name, pack(report_text(report) if is_text else page_of(report))
    return None


def best_name(names: Iterable[str]) -> str:
    """Choose, among a student's uploads, the one whose kind shows a report best."""
    candidates = sorted(filter(None, names))
    for ending in _KINDS:
        for name in candidates:
            if re.search(ending, name, re.I):
                return name
    return candidates[0] if candidates else ""


def _as_text(text: str) -> bytes:
    return text.encode()


def _as_script(text: str) -> bytes:
    lines = ["Your feedback, under the name of the file that you handed in.", ""]
    lines += text.splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _as_notebook(text: str) -> bytes:
    # A longer fence than any in the text keeps all of it from being read as Markdown.
    fence = "```" + max(re.findall("`+", text), key=len, default="")
    source = f"# Your feedback\n\n{fence}text\n{text}{fence}\n"
    cell = {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True)}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()


def _as_zip(html: str) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_PAGE), html, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _as_tar(html: str) -> bytes:
    import tarfile

    buffer, content, member = io.BytesIO(), html.encode(), tarfile.TarInfo(_PAGE)
    member.size = len(content)
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def _as_gzipped_tar(html: str) -> bytes:
    import gzip

    return gzip.compress(_as_tar(html), mtime=0)


# Those that keep the pictures come first.
_KINDS: dict[str, Callable[[str], bytes]] = {
    r"(?<!_text)(?<!_link)\.html?$": str.encode,
    r"\.zip$": _as_zip,
    r"\.(tgz|tar(-\d+)?\.gz)$": _as_gzipped_tar,
    r"\.tar$": _as_tar,
    r"\.py$": _as_script,
    r"\.ipynb(\.json)?$": _as_notebook,
    r"\.(txt|md|tex)$|^[^.]*$": _as_text,
    # What a student typed into Canvas is no upload, and is the last resort.
    r"\.html$": str.encode,
}
