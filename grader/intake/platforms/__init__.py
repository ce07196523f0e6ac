"""Recognise a learning platform's download by the names in it."""

from grader.intake.entry import Entry
from grader.intake.nodes import Node
from grader.intake.plain import plain_entry
from grader.intake.platforms import blackboard, brightspace, canvas, gradescope, moodle
from grader.intake.platforms.attempts import latest_attempts


def platform_entries(children: list[Node]) -> list[Entry]:
    """Return the entries of the download that these are the top of, or none.

    A file that somebody added by hand becomes an entry of its own.
    """
    # Canvas comes last because its names are the least distinctive.
    for platform in (gradescope, moodle, blackboard, brightspace, canvas):
        pieces, others = platform.split(children)
        if pieces:
            return latest_attempts(pieces) + [plain_entry(node) for node in others]
    return []
