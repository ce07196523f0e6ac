"""Canvas: NAME[_LATE]_USER_FILE_ORIGINAL, or [LATE_]anon_ID_FILE_ORIGINAL."""

import re
from collections import Counter

from grader.intake.entry import Entry, Upload
from grader.intake.nodes import Node
from grader.intake.platforms.attempts import Split

_TAIL = r"(?:(?P<file>\d+)_(?P<original>.+)|(?P<typed>(?:text|link)\.html))$"
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)_{_TAIL}", re.S)
# A lookahead, since a name or an original with numbers in it can be read in several ways.
_AFTER_NAME = re.compile(
    rf"(?<!_LATE)(?<![_-]late)(?=(?P<late>_LATE|_late|-late)?_(?P<id>\d+)_{_TAIL})", re.S
)


def split(children: list[Node]) -> Split:
    readings = _without_group_numbers([_readings(child.name) for child in children])
    firsts = [found[0] for found in readings if found]
    if not firsts or 2 * len(firsts) < len(children):
        return [], children
    from statistics import median

    # A course's ids have much the same length, which tells them from the 1 in "team_1".
    usual = {part: median(len(found[part] or "") for found in firsts) for part in ("id", "file")}

    def oddness(found: re.Match[str]) -> float:
        return sum(abs(len(found[part] or "") - length) for part, length in usual.items())

    pieces, others = [], []
    for child, found in zip(children, readings, strict=True):
        if found:
            pieces.append(_piece(child, min(found, key=oddness)))
        else:
            others.append(child)
    # Each file has its own id, which hw_1_2_ada.py and hw_1_2_bob.py do not.
    if len(pieces) > 1 and len({piece.feedback_name for piece in pieces}) == 1:
        return [], children
    # In ada_2027_01_hw.py and bob_2027_01_hw.py the numbers are a date, which people share.
    if 2 * len({piece.id for piece in pieces}) <= len({piece.student for piece in pieces}):
        return [], children
    return pieces, others


def _readings(name: str) -> list[re.Match[str]]:
    if anonymous := _ANONYMOUS.match(name):
        return [anonymous]
    return list(_AFTER_NAME.finditer(name))


def _without_group_numbers(readings: list[list[re.Match[str]]]) -> list[list[re.Match[str]]]:
    """Where most of the class would be called "team", the 1 in "team_1" is part of the name."""
    owners = {(_name(found[0]), found[0]["id"]) for found in readings if found}
    uses = Counter(name for name, _ in owners)
    shared = {name for name, count in uses.items() if count > max(1, len(owners) / 2)}
    return [
        found[1:] if len(found) > 1 and _name(found[0]) in shared else found for found in readings
    ]


def _name(found: re.Match[str]) -> str:
    return found.string[: found.start()]


def _piece(node: Node, found: re.Match[str]) -> Entry:
    is_anonymous = found.re is _ANONYMOUS
    name = f"anon_{found['id']}" if is_anonymous else _name(found) or found["id"]
    part = "original" if found["file"] else "typed"
    return Entry(
        name,
        "" if is_anonymous else found["id"],
        platform="canvas",
        marked_late=bool(found["late"]),
        feedback_name=node.name[: found.start(part)]
        + ("feedback.html" if found["file"] else found["typed"]),
        uploads=(Upload(found[part], node),),
    )
