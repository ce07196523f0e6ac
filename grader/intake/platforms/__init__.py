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
    platforms = (gradescope, moodle, blackboard, brightspace, canvas)
    entries: list[Entry] = []
    for pieces, others in (platform.split(children) for platform in platforms):
        # One student's file may happen to bear another platform's kind of name.
        explains_most = len(pieces) >= len(others)
        if pieces and (explains_most or not entries):
            entries = latest_attempts(pieces) + [plain_entry(node) for node in others]
            if explains_most:
                break
    return entries
