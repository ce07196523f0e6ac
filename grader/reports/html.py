"""Grades as HTML that works offline, in which whatever a student wrote stays text."""

import sys
import zlib
from base64 import b64encode
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

import jinja2
from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from jinja2.bccache import Bucket, FileSystemBytecodeCache
from markupsafe import Markup, escape

from grader.judge.grade import Definition, Failure, Grade, TestResult
from grader.reports.plot import lay_out
from grader.reports.report import StudentReport
from grader.reports.text import (
    points,
    printable,
    verdict,
    what_remains,
    why_not_started,
    why_these_points,
)
from grader.source.program import Source

TEMPLATES = Path(__file__).with_name("templates")


class _CompiledTemplates(FileSystemBytecodeCache):
    """Keeps them where Python keeps this module's own bytecode, if that can be written.

    Compiling takes a quarter of a small run. A temporary folder is open to students' code.
    """

    def __init__(self) -> None:
        # How a template compiles depends on Jinja's release, and on the settings in this file.
        version = f"{jinja2.__version__}-{zlib.crc32(Path(__file__).read_bytes()):x}"
        super().__init__(str(Path(cache_from_source(__file__)).parent), f"%s-{version}.jinja")

    def dump_bytecode(self, bucket: Bucket) -> None:
        if not sys.dont_write_bytecode:
            with suppress(OSError):
                super().dump_bytecode(bucket)


class Templates:
    """The templates, style sheets and scripts of some folders, and then of ``TEMPLATES``.

    ``filters`` are added to those of a grade. Values are escaped as HTML, except in a .md file.
    """

    def __init__(self, *folders: Path, **filters: Callable[..., object]) -> None:
        self._loader = FileSystemLoader([*folders, TEMPLATES])
        self._environment = Environment(
            loader=self._loader,
            autoescape=select_autoescape(disabled_extensions=["md"], default=True),
            finalize=_shown,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_CompiledTemplates(),
        )
        self.asset = cache(self._read)
        self._environment.globals.update(asset=self.asset)
        self._environment.filters.update(
            points=points,
            lay_out=lay_out,
            listing=_listing,
            excerpt=_excerpt,
            with_repeats=_with_repeats,
            verdict=verdict,
            what_remains=what_remains,
            why_not_started=why_not_started,
            why_these_points=why_these_points,
        )
        self._environment.filters.update(filters)

    def render(self, name: str, /, **values: object) -> str:
        # Joined in batches, since a large class's page has a great many tiny pieces.
        stream = self._environment.get_template(name).stream(values)
        stream.enable_buffering(1000)
        return "".join(stream)

    def script_hash(self, name: str) -> str:
        """Return the word by which a page's security policy allows one of our scripts."""
        return f"sha256-{b64encode(sha256(self.asset(name).encode()).digest()).decode()}"

    def _read(self, name: str) -> Markup:
        """Return one of our own style sheets or scripts, to be placed inside a page."""
        return Markup(self._loader.get_source(self._environment, name)[0])


def student_report(report: StudentReport) -> str:
    """Return a page that needs no other file. It shows any hidden failure that the grade holds."""
    return _templates().render("student.html", report=report)


def grade_fragment(grade: Grade) -> str:
    """Return HTML for a notebook's output, with styles that reach nothing around it."""
    return _templates().render("fragment.html", grade=grade)


@cache
def _templates() -> Templates:
    return Templates()


class ShownTest(NamedTuple):
    test: TestResult
    # The earlier test that failed in the same way, and has the full account.
    repeats: TestResult | None


def _with_repeats(tests: Sequence[TestResult]) -> Iterator[ShownTest]:
    first: dict[Hashable, TestResult] = {}
    for test in tests:
        earlier = first.setdefault(_symptom(test.failure), test) if test.failure else test
        yield ShownTest(test, None if earlier is test else earlier)


def _symptom(failure: Failure) -> Hashable:
    """Return what two failures share if one account will do for both."""
    if failure.mistake:
        return failure.mistake
    if failure.traceback:
        # An exception's message can vary with the case, where its line does not.
        return failure.problem, failure.traceback[-1]
    return failure.headline


def _excerpt(place: Definition | None, code: Sequence[Source]) -> Markup:
    """Return a definition's lines, or nothing if they are not in ``code``."""
    for source in code:
        if place and source.label == place.label:
            lines = source.text.split("\n")[place.first_line - 1 : place.last_line]
            return _listing("\n".join(lines), place.first_line)
    return Markup()


def _listing(text: str, first_line: int = 1) -> Markup:
    """Return code with line numbers, which copying it leaves out."""
    escaped = str(escape(printable(text)))
    lines = enumerate(escaped.removesuffix("\n").split("\n"), first_line)
    spans = "".join(f'<span data-line="{number}">{line}\n</span>' for number, line in lines)
    return Markup(f'<pre class="listing">{spans}</pre>')


def _shown(value: object) -> object:
    """Spell out control characters, which a browser would drop or obey."""
    return printable(value) if type(value) is str else value
