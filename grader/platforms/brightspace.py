"""Brightspace: its download and its exported grades.

An attempt is called USER-ASSIGNMENT - NAME - TIME, as a folder or followed by " - ORIGINAL".
Some sites put a student number before the name, and some join the parts with underscores.
USER is in no export, so work is matched to the gradebook by that number, or else by name.
"""

import calendar
import dataclasses
import re
from collections import defaultdict
from contextlib import suppress
from datetime import datetime
from functools import cache

from msgspec.structs import replace

from grader.errors import UserError
from grader.platforms.gradebook import Gradebook, GradebookRow, choose_column
from grader.platforms.people import key
from grader.platforms.spreadsheet import Table
from grader.submission.student import DownloadEntry, Member, Split, Upload
from grader.submission.tree import InArchive, Node

_OWNER = r"(?P<id>\d+)-\d+ - (?:(?P<number>[A-Za-z]{0,3}\d{4,}[A-Za-z]?)(?: - |_))?(?P<name>.+?)"
_YEAR = r"(?<!\d)20\d\d(?!\d)"
_CLOCK = r"(?P<hour>\d\d?)[:_.h]?(?P<minute>\d\d)(?:\s?(?P<half>[ap])\.?\s?m\.?)?"
_DATE_LETTER = r"(?:(?!- )[^_])"
_NAMES = [
    re.compile(pattern, re.S | re.I)
    for pattern in (
        rf"(?P<attempt>{_OWNER}(?: ?- |_)(?P<date>{_DATE_LETTER}*?{_YEAR}{_DATE_LETTER}*?)"
        rf"\s{_CLOCK})(?:(?: - |_)(?P<original>.+))?",
        # With a time in a form that we do not know.
        rf"(?P<attempt>{_OWNER} ?- {_DATE_LETTER}*?{_YEAR}.*?)(?: - (?P<original>.+))?",
    )
]
# Those of Brightspace's languages that write a month's name.
_LANGUAGES = ("en", "fr", "fr_CA", "es", "pt", "nl", "de", "sv", "da", "nb", "tr", "cy", "ar", "hi")

# "Lab 4 Points Grade <Numeric MaxPoints:10 Weight:16.67>"
_COLUMN = re.compile(r"\s*(?P<name>.+?)\s+Points Grade\s*(?:<(?P<about>.*)>)?\s*", re.S | re.I)
_MAXIMUM = re.compile(r"Max ?Points: *([\d.,]+)", re.I)
_IDS = ("OrgDefinedId", "Username")
_END = "End-of-Line Indicator"


def split(children: list[Node]) -> Split:
    attempts: dict[str, list[tuple[str, DownloadEntry]]] = defaultdict(list)
    others = []
    for child in children:
        if found := next(filter(None, (name.fullmatch(child.name) for name in _NAMES)), None):
            attempts[found["id"]].append((found["attempt"], _piece(child, found)))
        elif child.name != "index.html":
            others.append(child)
    return [piece for own in attempts.values() for piece in _kept_apart(own)], others


def _piece(node: Node, found: re.Match[str]) -> DownloadEntry:
    name = found["name"].replace("_", " ")
    return DownloadEntry(
        name,
        found["id"],
        platform="brightspace",
        members=(Member(name, found["number"]),) if found["number"] else (),
        submitted_at=_time(found) if "date" in found.re.groupindex else None,
        uploads=(Upload(found["original"] or node.name, node),),
    )


def _kept_apart(pieces: list[tuple[str, DownloadEntry]]) -> list[DownloadEntry]:
    """Give attempts in an unknown order a folder each, so that a note can say which is which."""
    if len(dict(pieces)) == 1 or all(piece.submitted_at for _, piece in pieces):
        return [piece for _, piece in pieces]
    folders: dict[str, InArchive] = {}
    for attempt, piece in pieces:
        (upload,) = piece.uploads
        folder = folders.setdefault(attempt, InArchive(attempt, "folder"))
        if upload.node.kind == "folder":
            folder.members += upload.node.children()
        else:
            folder.members.append(dataclasses.replace(upload.node, name=upload.name))
    everything = InArchive("", "folder", members=list(folders.values()))
    _, first = pieces[0]
    return [replace(first, submitted_at=None, uploads=(Upload("", everything),))]


def _time(found: re.Match[str]) -> datetime | None:
    if not found["date"].rstrip(" ,.")[-1].isdigit():
        # A word between the date and the clock may say which half of the day it is.
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + (12 if found["half"].lower() == "p" else 0)
    numbers = [int(digits) for digits in re.findall(r"\d+", found["date"])]
    with suppress(ValueError):
        if len(numbers) == 2:
            day, year = sorted(numbers)
            (month,) = _months_in(found["date"])
        else:
            # With the year last, day and month could be read either way, and this raises.
            year, month, day = numbers
        return datetime(year, month, day, hour, int(found["minute"]))
    return None


def _months_in(date: str) -> set[int]:
    months = set()
    for word in re.split(r"[\s\d,./-]+", date):
        # Loading the other languages takes longer than reading a whole download.
        if word.title() in calendar.month_abbr[1:]:
            return {list(calendar.month_abbr).index(word.title())}
        if word:
            months |= _months().get(key(word), set())
    return months


@cache
def _months() -> dict[str, set[int]]:
    from babel.dates import get_month_names

    months = defaultdict(set)
    for language in _LANGUAGES:
        for width in ("wide", "abbreviated"):
            for month, name in get_month_names(width, locale=language).items():
                months[key(name)].add(month)
    return months


class Grades(Gradebook):
    platform = "brightspace"
    download_has_our_ids = False


def is_header(row: list[str], next_row: list[str]) -> bool:
    titles = set(map(key, row))
    has_grades = key(_END) in titles or any(map(_COLUMN.fullmatch, row))
    return has_grades and not titles.isdisjoint(map(key, _IDS))


def read_gradebook(table: Table, asked: str | None, assignment_title: str) -> Gradebook:
    titles = {
        index: found
        for index, title in enumerate(table.header)
        if (found := _COLUMN.fullmatch(title))
    }
    ids, end = table.columns(*_IDS), table.columns(_END)
    if not titles or not end:
        lacking = f'"{_END}"' if titles else '"Points Grade"'
        raise UserError(f'{table.path} has no {lacking}. Export it again, with "Points grade".')
    names = {index: found["name"] for index, found in titles.items()}
    column = choose_column(table, names, asked, assignment_title)
    maximum = _MAXIMUM.search(titles[column]["about"] or "")

    name_columns = table.columns("Last Name", "First Name")
    rows = []
    for line in table.lines:
        # An export puts a # before each id, which is not part of it.
        own = [text for index in ids if (text := line.joined([index]).removeprefix("#"))]
        if own and line.joined(end):
            row = GradebookRow(
                cells=line.cells,
                name=line.joined(name_columns) or own[-1],
                id=own[0],
                other_ids=[*own, line.joined(table.columns("Email"))],
                grade=line.cells[column].strip(),
                closed="Exempt" if key(line.cells[column]) == "exempt" else "",
            )
            rows.append(row)
    return Grades(
        table=table,
        rows=rows,
        column=column,
        maximum_text=maximum[1] if maximum else "",
        kept_columns=[*ids, column, *end],
        name_columns=[],
    )
