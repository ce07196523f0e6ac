"""The views in which the class's failing code is decided, one group of like answers at a time."""

import math
from collections.abc import Iterable

from flask import abort, g, jsonify, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup, escape
from werkzeug import Response

from grader.assignment.spec import Spec
from grader.course.marking.queues import following
from grader.course.marking.views import (
    Route,
    Views,
    render,
    typed_comment,
    typed_points,
    version,
    version_seen,
    without_name,
)
from grader.course.outputs.failure_groups import Group
from grader.course.outputs.student_row import StudentRow
from grader.judge.grade import FunctionResult, TestResult
from grader.judge.score import maxima
from grader.reports.text import points

# No question has this name, so claims on groups are apart from those on answers.
_QUEUE = ""


class GroupViews(Views):
    def routes(self) -> list[Route]:
        return [
            Route("GET", "/groups/", self.groups),
            Route("GET", "/groups/next", self.next_group),
            Route("GET", "/groups/<function>/<behaviour>", self.group),
            Route("POST", "/groups/<function>/<behaviour>", self.decide),
        ]

    def groups(self) -> str:
        self._claims.release(g.marker)
        groups = self._groups()
        return self._page(
            "groups.html",
            groups=groups,
            left=len(undecided(groups)),
            others=self._claims.others(g.marker, _QUEUE),
            maxima=maxima(self._marking.spec),
            key=_key,
            present_points=_present_points,
        )

    def next_group(self) -> ResponseReturnValue:
        groups = self._groups()
        later = following({_key(each): each for each in groups}, request.args.get("after", ""))
        waiting = {_key(each): each for each in undecided(later)}
        key = self._claims.claim_first_free(g.marker, _QUEUE, waiting)
        if key is None:
            return redirect(url_for(".groups"))
        return self._group_page(groups, waiting[key])

    def group(self, function: str, behaviour: str) -> str:
        groups, group = self._find(function, behaviour)
        self._claims.claim(g.marker, _QUEUE, _key(group))
        return self._group_page(groups, group)

    def _group_page(self, groups: list[Group], group: Group) -> str:
        member = request.args.get("member", 0, type=int) % len(group.members)
        notes = [each.decision.note for each in groups if each.decision and each.decision.note]
        return self._page(
            "group.html",
            address=url_for(
                ".group", function=group.function, behaviour=group.behaviour, member=member or None
            ),
            groups=groups,
            group=group,
            key=_key(group),
            position=groups.index(group),
            left=len(undecided(groups)),
            other=self._claims.others(g.marker, _QUEUE).get(_key(group)),
            member=member,
            evidence=self._evidence(group.function, group.members[member]),
            most=maxima(self._marking.spec)[group.function],
            present=_present_points(group),
            comments=list(dict.fromkeys(notes)),
        )

    def _evidence(self, function: str, row: StudentRow) -> Markup:
        """Render one member's code beside their smallest failing case."""
        report = self._marking.report(row.folder)
        results = report.grade.functions if report.grade else []
        result = next((each for each in results if each.name == function), None)
        if result is None or not (test := _smallest_failure(result)):
            abort(404, "This answer has just changed. Open the group again.")
        html = render("evidence.html", function=result, test=test, code=report.code)
        if g.marker.hides_names:
            for source in report.code:
                html = html.replace(escape(source.label), "their file")
        return Markup(without_name(html, escape(row.student), escape(row.id)))

    def decide(self, function: str, behaviour: str) -> Response:
        groups, group = self._find(function, behaviour)
        accept, comment = "accept" in request.form, typed_comment()
        given = None if accept else typed_points(request.form["points"])
        # A comment alone leaves the points as they are.
        if comment and given is None and not accept:
            given = group.answer.tested
        decision = self._marking.decide(
            function,
            behaviour,
            points=given,
            accept=accept,
            comment=comment,
            by=g.marker.name,
            replaces=version_seen(),
        )
        present = (
            maxima(self._marking.spec)[function] if accept else max(given or 0, group.answer.tested)
        )
        others_left = sum(each is not group for each in undecided(groups))
        return jsonify(
            version="" if decision.is_empty else version(decision),
            shows={
                "points": points(present),
                "saved": f"Saved by {g.marker.name}",
                "left": others_left + decision.is_empty,
            },
        )

    def _groups(self) -> list[Group]:
        return losing_points(self._marking.groups(), self._marking.spec)

    def _find(self, function: str, behaviour: str) -> tuple[list[Group], Group]:
        groups = self._groups()
        for group in groups:
            if (group.function, group.behaviour) == (function, behaviour):
                return groups, group
        abort(404, "Nobody's answer gives these results now.")


def losing_points(groups: Iterable[Group], spec: Spec) -> list[Group]:
    """A decision cannot lower points, so there is none to make where no failure costs any."""
    most = maxima(spec)
    return [group for group in groups if group.answer.tested < most[group.function]]


def undecided(groups: Iterable[Group]) -> list[Group]:
    return [group for group in groups if group.decision is None or group.cases_changed]


def _present_points(group: Group) -> float:
    """Return what a member gets, unless something was ruled for them alone."""
    others = (row for row in group.members if row.folder not in group.overruled)
    return next((row.parts[group.function] or 0 for row in others), group.answer.tested)


def _key(group: Group) -> str:
    return f"{group.function}/{group.behaviour}"


def _smallest_failure(function: FunctionResult) -> TestResult | None:
    """Of the case that each failed test shows, take the one that is shortest to write down."""
    failed = [(test, test.failure) for test in function.tests if test.failure and not test.waived]
    failed.sort(key=lambda pair: len(pair[1].example) or math.inf)
    return failed[0][0] if failed else None
