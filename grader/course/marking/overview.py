"""The marking page's first view: what is left to do, and who is marking."""

from collections.abc import Sequence
from io import BytesIO

from flask import g, request, send_file
from werkzeug import Response

from grader.course.marking.group_views import losing_points, undecided
from grader.course.marking.marks import Marking
from grader.course.marking.queues import Claims, Marker, left
from grader.course.marking.views import Route, Views
from grader.course.outputs.concerns import concerns
from grader.course.outputs.failure_groups import failure_groups


class Overview(Views):
    """``problems`` is kept up to date by whoever writes the sheets."""

    def __init__(
        self, marking: Marking, claims: Claims, default_name: str, problems: Sequence[str]
    ) -> None:
        super().__init__(marking, claims)
        self._default_name = default_name
        self._problems = problems

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/", self.overview),
            Route("GET", "/marks.csv", self.sheet),
            Route("POST", "/marker", self.set_marker),
        ]

    def overview(self) -> str:
        self._claims.release(g.marker)
        rows, questions = self._marking.rows(), self._marking.spec.questions
        queues = {question: self._marking.queue(question) for question in questions}
        groups = losing_points(failure_groups(rows), self._marking.spec)
        return self._page(
            "overview.html",
            rows=rows,
            absent=self._marking.absent(),
            concerns=concerns(rows),
            groups=groups,
            groups_left=len(undecided(groups)),
            progress={name: (len(left(queue)), len(queue)) for name, queue in queues.items()},
            problems=list(self._problems),
        )

    def sheet(self) -> Response:
        sheet = BytesIO(self._marking.sheet())
        return send_file(sheet, "text/csv", as_attachment=True, download_name="marks.csv")

    def set_marker(self) -> str:
        name = " ".join(request.form["name"].split())[:80] or self._default_name
        g.marker = Marker(g.marker.id, name, "hide" in request.form)
        return ""
