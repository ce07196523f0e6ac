"""The views in which something is decided for one student: points, an extension or a file."""

from flask import abort, g, request

from grader.course.marking.queues import alias
from grader.course.marking.views import GONE, Route, Views, version_seen
from grader.course.outputs.concerns import concerns
from grader.course.outputs.student_row import StudentRow
from grader.course.record.adjust_sheet import value_text
from grader.course.record.rulings import TIME_COLUMNS
from grader.errors import UserError
from grader.judge.score import column_of, maxima

_NEED_NO_REASON = (*TIME_COLUMNS, "file")


class StudentViews(Views):
    def routes(self) -> list[Route]:
        return [
            Route("GET", "/students/<student>", self.student),
            Route("POST", "/students/<student>/rule", self.rule),
            Route("POST", "/students/<student>/withdraw", self.withdraw),
            Route("GET", "/absent", self.absent),
            Route("POST", "/absent", self.extend),
        ]

    def student(self, student: str) -> str:
        row, spec = self._row(student), self._marking.spec
        marks = set(map(column_of, spec.questions))
        columns = ["score", *TIME_COLUMNS, "file", *map(column_of, spec.functions)]
        return self._page(
            "decisions.html",
            row=row,
            report=self._marking.report(row.folder),
            concerns=concerns([row]),
            rulings=[r for r in self._marking.standing(row.folder) if r.column not in marks],
            seen={column: self._marking.ruling(row.folder, column) for column in columns},
            maxima=maxima(spec),
            value_text=value_text,
        )

    def rule(self, student: str) -> str:
        form = request.form
        column, note = form["column"], form.get("note", "").strip()
        if not note and column not in _NEED_NO_REASON:
            raise UserError("Give a reason. The student will read it.")
        self._marking.rule(
            self._row(student).folder,
            column,
            form["value"],
            note=note,
            by=g.marker.name,
            replaces=version_seen(column),
            sure="sure" in form,
        )
        return ""

    def withdraw(self, student: str) -> str:
        column, key = request.form["column"], request.form["key"]
        folder = self._row(student).folder
        self._marking.withdraw(folder, column, key=key, by=g.marker.name, replaces=version_seen())
        return ""

    def absent(self) -> str:
        return self._page("absent.html", absent=self._marking.absent(), value_text=value_text)

    def extend(self) -> str:
        form = request.form
        self._marking.extend(
            form["name"],
            form["id"],
            form["column"],
            form["value"],
            note=form.get("note", "").strip(),
            by=g.marker.name,
            replaces=version_seen(),
            sure="sure" in form,
        )
        return ""

    def _row(self, student: str) -> StudentRow:
        rows = (row for row in self._marking.rows() if alias(row.folder) == student)
        return next(rows, None) or abort(404, GONE)
