"""A notebook's own tests as data, and the marks that say where in a submission each one runs."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

# A doctest is judged by what it prints, a function by not raising, and a cell as nbgrader does.
Form = Literal["doctest", "function", "cell"]

_MARK = "# Graded here: "
_OUR_MARK = re.compile(rf"{_MARK}(\S.*?)\s*$")
_OTTERS_MARK = re.compile(r"""\w+\.check\(\s*["']([^"']+)["']\s*\)""")


class Piece(Struct, kw_only=True, omit_defaults=True):
    """What the tool runs in one go. The pieces of an all-or-nothing question share one ``test``."""

    # The name whose points these are, and its test.
    part: str
    test: str
    # otter's name for the question, or nbgrader's for the cell.
    place: str
    form: Form
    # The code that students may read, and what is run for the points if that is more.
    public: str = ""
    whole: str = ""
    # What the instructor says to those who fail it.
    message: str = ""


class OwnTests(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """Keeps the otter or nbgrader tests of the ``source``. The lists are of tests' names."""

    # For each statement of a submission, and for each test.
    seconds: Annotated[float, Meta(gt=0, le=3600)] = 30
    # For grading alone, like otter's `autograder_files`.
    files: list[str] = []
    # Public tests to treat as hidden, since they pass only with the grading seed or files.
    hidden: list[str] = []
    waive: list[str] = []
    # The rest is read from the source. ``locked`` has the code of nbgrader's read-only cells.
    pieces: list[Piece] = []
    locked: dict[str, str] = {}
    seed: int | None = None
    seed_variable: str = ""

    @property
    def has_secrets(self) -> bool:
        return bool(self.files) or self.seed is not None or any(p.whole for p in self.pieces)

    def for_students(self) -> "OwnTests":
        """Return what a kit may hold."""
        pieces = [replace(piece, whole="") for piece in self.pieces if piece.public]
        return OwnTests(seconds=self.seconds, pieces=pieces, locked=self.locked)


def mark(place: str) -> str:
    """Return the comment at which the tests of a question or cell are run."""
    return f"{_MARK}{place}"


def with_marks(code: str, metadata: Mapping[str, object]) -> str:
    """Add to a submitted cell the marks that otter and nbgrader keep in its metadata."""
    match metadata:
        case {"nbgrader": {"grade_id": str(place), **flags}}:
            is_staffs = (flags.get("grade") or flags.get("locked")) and not flags.get("solution")
            places = [place] if is_staffs else []
        case {"otter": {"tests": list(places)}}:
            pass
        case _:
            places = []
    return "\n".join([code, *(mark(str(place)) for place in places)])


def without_marks(code: str) -> str:
    return "\n".join("" if _OUR_MARK.match(line) else line for line in code.split("\n"))


def marks_in(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yield the line number and place of each mark. otter's `grader.check("q1")` is one too."""
    for number, line in enumerate(lines, 1):
        if found := _OUR_MARK.match(line) or _OTTERS_MARK.match(line):
            yield number, found[1]
