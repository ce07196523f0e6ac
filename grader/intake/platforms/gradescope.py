"""Gradescope's export: a folder for each submission, and a YAML file that says whose it is."""

import re
from datetime import datetime, timezone
from typing import Any

from grader.errors import UserError
from grader.intake import limits
from grader.intake.entry import Entry, Member, Upload
from grader.intake.nodes import Node, reading
from grader.intake.platforms.attempts import Split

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
        _piece(name, _fields(name, section), nodes.pop(name, None))
        for name, section in zip(sections[::2], sections[1::2], strict=True)
    ]
    return pieces, list(nodes.values())


def _fields(name: str, section: str) -> dict[str, Any]:
    """Parse only who and when. The rest is every earlier result, and is not always valid YAML."""
    import yaml

    first = re.search(r"^ +(?=[^\s#])", section, re.M)
    indent = first[0] if first else ""
    wanted = rf"^{indent}:?(?:submitters|created_at):.*(?:\n(?:{indent}[- ].*| *$))*"
    text = "\n".join(re.findall(wanted, section, re.M))
    try:
        # The base loader keeps an id such as 0071 as text.
        fields = _plain_keys(yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)) or {})
        fields["submitters"] = [_plain_keys(person) for person in fields.get("submitters") or ()]
        fields["created_at"] = yaml.safe_load(fields.get("created_at", ""))
    except (yaml.YAMLError, AttributeError, ValueError):
        raise UserError(f"{_METADATA} is damaged at {name}. Export the class again.") from None
    return fields


def _plain_keys(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key.lstrip(":"): value for key, value in mapping.items()}


def _piece(name: str, fields: dict[str, Any], folder: Node | None) -> Entry:
    members = tuple(
        Member(*(str(person.get(key, "")) for key in ("name", "sid", "email")))
        for person in fields["submitters"]
    )
    time = fields["created_at"] if isinstance(fields["created_at"], datetime) else None
    if time and not time.tzinfo:
        time = time.replace(tzinfo=timezone.utc)
    # Only an id or an address shows that two submissions are one person's and not namesakes'.
    is_identified = members and all(member.id or member.email for member in members)
    ids = " & ".join(member.id for member in members if member.id)
    return Entry(
        " & ".join(member.name or member.email for member in members) or name,
        ids if is_identified else name,
        platform="gradescope",
        members=members,
        submitted_at=time,
        uploads=(Upload(name, folder),) if folder else (),
    )
