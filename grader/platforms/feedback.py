"""A student's report as the file that their platform takes back.

Canvas gives a returned file the name of the student's own upload, so the report has to be a file
of that kind: comments in a script, a notebook, or an archive that holds the page.
"""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable
from html.parser import HTMLParser

from grader.submission.student import Student

_PAGE = "report.html"
_UNSEEN = {"head", "style", "script", "svg", "figure", "nav"}
_PARAGRAPHS = {"h1", "h2", "h3", "h4", "pre", "li", "section", "table", "details"}
_LINES = {"p", "div", "br", "tr", "dt", "summary"}
_UNDERLINES = {"h1": "=", "h2": "-"}


def feedback_file(student: Student, report_html: str) -> tuple[str, bytes] | None:
    """Return the name and content, or None if no file of that name could show a report."""
    name = student.feedback_name or f"{student.folder}.html"
    for ending, write in _KINDS.items():
        if re.search(ending, name, re.I):
            return name, write(report_html)
    return None


def best_name(names: Iterable[str]) -> str:
    """Choose, among a student's uploads, the one whose kind shows a report best."""
    candidates = sorted(filter(None, names))
    for ending in _KINDS:
        for name in candidates:
            if re.search(ending, name, re.I):
                return name
    return candidates[0] if candidates else ""


def _as_text(html: str) -> bytes:
    return _text(html).encode()


def _as_script(html: str) -> bytes:
    lines = ["Your feedback, under the name of the file that you handed in.", ""]
    lines += _text(html).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode()


def _as_notebook(html: str) -> bytes:
    text = _text(html)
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


def _text(html: str) -> str:
    reader = _PageText()
    # As in a browser, a line break at the very start of a listing does not count.
    reader.feed(re.sub(r"(<pre[^>]*>)\n", r"\1", html))
    return reader.text()


class _PageText(HTMLParser):
    """Collects what a reader sees of one of our own pages, whose tags are all closed."""

    def __init__(self) -> None:
        super().__init__()
        self._lines = [""]
        self._in_code = False
        # The open tags of the kind that began something unseen.
        self._unseen: list[str] = []

    def text(self) -> str:
        return "\n".join(line.rstrip() for line in self._lines).strip("\n") + "\n"

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._unseen:
            if tag == self._unseen[0]:
                self._unseen.append(tag)
        elif tag in _UNSEEN or ("aria-hidden", "true") in attrs:
            self._unseen.append(tag)
        elif line := dict(attrs).get("data-line"):
            self._lines[-1] += f"{line:>4}  "
        elif tag in ("td", "dd"):
            self._lines[-1] += "  "
        else:
            self._break_at(tag)
            self._in_code = self._in_code or tag == "pre"

    def handle_endtag(self, tag: str) -> None:
        if self._unseen:
            if tag == self._unseen[0]:
                self._unseen.pop()
            return
        if tag in _UNDERLINES:
            self._lines.append(_UNDERLINES[tag] * len(self._lines[-1].rstrip()))
        if tag == "pre":
            self._in_code = False
        if tag != "dt":
            self._break_at(tag)

    def handle_data(self, data: str) -> None:
        if self._unseen:
            return
        if self._in_code:
            first, *rest = data.split("\n")
            self._lines[-1] += first
            self._lines += rest
        else:
            spaced = re.sub(r"\s+", " ", data)
            self._lines[-1] += spaced if self._lines[-1].strip() else spaced.lstrip()

    def _break_at(self, tag: str) -> None:
        if tag in _LINES | _PARAGRAPHS and self._lines[-1]:
            self._lines.append("")
        if tag in _PARAGRAPHS and self._lines[-2:] != ["", ""]:
            self._lines.append("")
