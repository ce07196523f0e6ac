"""The class's failing answers, grouped by behaviour, so that a marker decides each mistake once."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from grader.course.outputs.student_row import GroupedAnswer, StudentRow
from grader.judge.score import Ruling


class Group(Struct, frozen=True):
    """Those whose answers to one function give the same results on every case."""

    function: str
    behaviour: str
    members: list[StudentRow]
    # The first member's, which stands for all.
    answer: GroupedAnswer
    decision: Ruling | None
    # A member's points rest on a decision that was made on other cases.
    cases_changed: bool
    # The folders of the members whose own ruling counts instead.
    overruled: list[str]


def failure_groups(rows: Sequence[StudentRow]) -> list[Group]:
    """Return the groups, largest first."""
    members = defaultdict(list)
    for row in rows:
        for function, failing in row.failing.items():
            members[function, failing.behaviour].append(row)
    groups = [_group(function, behaviour, own) for (function, behaviour), own in members.items()]
    return sorted(groups, key=lambda group: (-len(group.members), group.function, group.behaviour))


def _group(function: str, behaviour: str, members: list[StudentRow]) -> Group:
    answers = [row.failing[function] for row in members]
    return Group(
        function,
        behaviour,
        members,
        answers[0],
        decision=next((answer.decision for answer in answers if answer.decision), None),
        cases_changed=any(answer.cases_changed for answer in answers),
        overruled=[row.folder for row in members if row.failing[function].is_overruled],
    )
