"""The templates of a class's pages, and each student's report among them."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

from markupsafe import Markup

from grader.reports.html import Templates
from grader.reports.report import StudentReport
from grader.submission.writing import Block


def student_page(report: StudentReport) -> str:
    """Return a student's report as a page that needs no other file."""
    return templates().render("report.html", report=report)


def with_link_to_class(page: str) -> str:
    """Return a student's page as the staff open it, from index.html."""
    link = '<nav aria-label="Class"><a href="../../index.html" class="back">← The class</a></nav>'
    return page.replace("<header>", f"{link}\n<header>", 1)


@cache
def templates(*folders: Path) -> Templates:
    """Return the templates of these folders and of a class's pages, which can show Markdown."""
    own = Path(__file__).with_name("templates")
    return Templates(*folders, own, prose=_prose, inline=_inline, by_file=by_file)


# Markdown and maths take a tenth of a second to import, and many assignments have no questions.
@cache
def _prose(text: str, breaks: bool = False) -> Markup:
    """Render a prompt or a comment, which many students' pages share."""
    from grader.course.outputs.prose import Prose

    return Prose().html(text, breaks=breaks)


@cache
def _inline(text: str) -> Markup:
    """Render a rubric's item, in which "1. Base case" is no list."""
    from grader.course.outputs.prose import Prose

    return Prose().html(text, inline=True)


def by_file(blocks: Sequence[Block], work: Sequence[Block]) -> list[tuple[str, Markup]]:
    """Render a part of a student's ``work``, with each file's share under its name."""
    from grader.course.outputs.prose import Prose

    files = groupby(blocks, key=lambda block: block.file)
    return [(file, Prose().answer(list(own), work)) for file, own in files]
