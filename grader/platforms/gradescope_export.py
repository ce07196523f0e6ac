"""Gradescope's export of a class: a folder for each submission, and who sent each when."""

import re
from datetime import datetime, timezone

import yaml

from grader.errors import UserError
from grader.submission import limits
from grader.submission.student import DownloadEntry, Member, Split, Upload
from grader.submission.tree import Node, reading

_METADATA = "submission_metadata.yml"
_HEADING = re.compile(r"""^["']?(submission_\d+)["']?: *$""", re.M)


def split(children: list[Node]) -> Split:
    nodes = {child.name: child for child in children}
    metadata = nodes.pop(_METADATA, None)
    if not metadata or metadata.kind != "file":
        return [], children
    with reading(_METADATA):
        text = metadata.read(2 * limits.ALL_READ_BYTES).decode("utf-8-sig")
    _, *sections = _HEADING.split(text.replace("\r\n", "\n"))
    if not sections and any(name.startswith("submission_") for name in nodes):
        raise UserError(f"{_METADATA} names no submission. Export the class again.")
    pieces = [
        _piece(name, section, nodes.pop(name, None))
        for name, section in zip(sections[::2], sections[1::2], strict=True)
    ]
    return pieces, list(nodes.values())


def _piece(name: str, section: str, folder: Node | None) -> DownloadEntry:
    try:
        members, time = _who_and_when(section)
    except (yaml.YAMLError, AttributeError, ValueError):
        raise UserError(f"{_METADATA} is damaged at {name}. Export the class again.") from None
    # Only an id or an address shows that two submissions are one person's and not namesakes'.
    is_identified = members and all(member.id or member.email for member in members)
    ids = " & ".join(member.id for member in members if member.id)
    return DownloadEntry(
        " & ".join(member.name or member.email for member in members) or name,
        ids if is_identified else name,
        platform="gradescope",
        members=members,
        submitted_at=time,
        uploads=(Upload(name, folder),) if folder else (),
    )


def _who_and_when(section: str) -> tuple[tuple[Member, ...], datetime | None]:
    """Parse only these two fields. The rest is every earlier result, and not always valid YAML."""
    first = re.search(r"^ +(?=[^\s#])", section, re.M)
    indent = first[0] if first else ""
    wanted = rf"^{indent}:?(?:submitters|created_at):.*(?:\n(?:{indent}[- ].*| *$))*"
    text = "\n".join(re.findall(wanted, section, re.M))
    # The base loader keeps an id such as 0071 as text.
    parsed = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {}
    fields = {key.lstrip(":"): value for key, value in parsed.items()}
    members = tuple(_member(person) for person in fields.get("submitters") or ())
    time = yaml.safe_load(fields.get("created_at", ""))
    if not isinstance(time, datetime):
        return members, None
    return members, time if time.tzinfo else time.replace(tzinfo=timezone.utc)


def _member(person: dict[str, object]) -> Member:
    fields = {key.lstrip(":"): str(value) for key, value in person.items()}
    return Member(fields.get("name", ""), fields.get("sid", ""), fields.get("email", ""))
