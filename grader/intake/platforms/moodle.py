"""Moodle: NAME_PARTICIPANT_assignsubmission_file, as a folder or as the start of a file's name."""

import re

from grader.intake.entry import Entry, Upload
from grader.intake.nodes import Node
from grader.intake.platforms.attempts import Split

_NAME = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<id>\d+))?)_assignsubmission_[a-z]+_?(?P<original>.*)", re.S
)


def split(children: list[Node]) -> Split:
    pieces, others = [], []
    for child in children:
        if found := _NAME.fullmatch(child.name):
            piece = Entry(
                found["name"].rstrip("_") or found["prefix"],
                found["id"] or "",
                platform="moodle",
                feedback_name=f"{found['prefix']}_assignsubmission_file_feedback.html",
                uploads=(Upload(found["original"] or child.name, child),),
            )
            pieces.append(piece)
        else:
            others.append(child)
    return pieces, others
