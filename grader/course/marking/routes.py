"""What each address of the marking page shows or changes."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from io import BytesIO
from itertools import groupby
from pathlib import PurePosixPath
from urllib.parse import quote

from flask import (
    Blueprint,
    abort,
    after_this_request,
    g,
    jsonify,
    redirect,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue, RouteCallable
from markupsafe import Markup
from msgspec.structs import replace
from werkzeug import Response

from grader.course.adjust import value_text
from grader.course.attention import concerns
from grader.course.marking.pdfs import PdfPainter
from grader.course.marking.turns import Claims, Marker, alias, in_order, left, left_after
from grader.course.marks import Conflict, Marking, Turn
from grader.course.pages import templates
from grader.course.prose import Prose
from grader.errors import UserError
from grader.judge.score import Ruling, column_of, maxima
from grader.platforms.spreadsheet import number
from grader.reports.text import points
from grader.submission.writing import Block

_MOST_COMMENTS = 50
_GONE = "This student is not in the class now."
# A shorter id or name could as well be part of a proof.
_SHORTEST_HIDDEN = 5


class MarkingPages:
    """``problems`` is kept up to date by whoever writes the sheets."""

    def __init__(
        self, marking: Marking, painter: PdfPainter, default_name: str, problems: Sequence[str]
    ) -> None:
        self._marking = marking
        self._painter = painter
        self._default_name = default_name
        self._problems = problems
        self._claims = Claims()
        # By alias.
        self._folders: dict[str, str] = {}

    def routes(self) -> Blueprint:
        routes = Blueprint("marking", __name__)
        routes.before_request(self._recognise)
        answer = "/questions/<question>/<student>"
        views: list[tuple[str, str, RouteCallable]] = [
            ("GET", "/", self.overview),
            ("GET", "/marks.csv", self.sheet),
            ("POST", "/marker", self.set_marker),
            ("GET", "/questions/<question>/", self.answers),
            ("GET", "/questions/<question>/next", self.next_answer),
            ("POST", "/questions/<question>/rubric", self.set_item),
            ("GET", answer, self.answer),
            ("POST", answer, self.mark),
            ("GET", f"{answer}/whole", self.whole),
            ("GET", f"{answer}/code", self.code),
            ("GET", f"{answer}/pdfs", self.pdfs),
            ("GET", f"{answer}/pdfs/<int:position>", self.download),
            ("GET", "/students/<student>", self.student),
            ("POST", "/students/<student>/rule", self.rule),
            ("POST", "/students/<student>/withdraw", self.withdraw),
        ]
        for method, path, view in views:
            routes.add_url_rule(path, view_func=view, methods=[method])
        return routes

    def overview(self) -> str:
        self._claims.release(g.marker)
        rows, questions = self._marking.rows(), self._marking.spec.questions
        queues = {question: self._marking.queue(question) for question in questions}
        return self._page(
            "overview.html",
            rows=rows,
            concerns=concerns(rows),
            progress={name: (len(left(turns)), len(turns)) for name, turns in queues.items()},
            problems=list(self._problems),
        )

    def sheet(self) -> Response:
        sheet = BytesIO(self._marking.sheet())
        return send_file(sheet, "text/csv", as_attachment=True, download_name="marks.csv")

    def set_marker(self) -> str:
        name = " ".join(request.form["name"].split())[:80] or self._default_name
        g.marker = Marker(g.marker.id, name, "hide" in request.form)
        return ""

    def answers(self, question: str) -> str:
        self._claims.release(g.marker)
        turns = self._queue(question)
        return self._page(
            "answers.html",
            question=question,
            turns=turns,
            left=len(left(turns)),
            others=self._claims.others(g.marker, question),
        )

    def next_answer(self, question: str) -> ResponseReturnValue:
        turns = self._queue(question)
        waiting = left_after(turns, request.args.get("after", ""))
        turn = self._claims.claim_first_free(g.marker, question, waiting)
        if turn is None:
            return redirect(url_for(".answers", question=question))
        return self._answer_page(question, turns, turn)

    def answer(self, question: str, student: str) -> str:
        turns, turn = self._find(question, student)
        self._claims.claim(g.marker, question, turn.folder)
        return self._answer_page(question, turns, turn)

    def _answer_page(self, question: str, turns: list[Turn], turn: Turn) -> str:
        # Read before the answer: should that change in between, the mark is flagged.
        work = self._marking.digest(turn.folder, column_of(question))
        record, writing = self._marking.record(turn.folder), self._marking.writing(turn.folder)
        blocks = _as_seen(record.answers.get(question, []), turn)
        return self._page(
            "answer.html",
            address=url_for(".answer", question=question, student=alias(turn.folder)),
            question=question,
            turns=turns,
            turn=turn,
            position=turns.index(turn),
            left=len(left(turns)),
            other=self._claims.others(g.marker, question).get(turn.folder),
            blocks=blocks,
            answer=Prose().answer(blocks, writing.blocks),
            whole="" if blocks else _whole(writing.blocks, turn),
            has_pdfs=bool(writing.documents),
            has_code=bool(record.code),
            rubric=self._marking.rubric(question),
            ruling=self._marking.rulings(turn.folder).get(column_of(question)),
            comments=self._marking.comments(question)[:_MOST_COMMENTS],
            work=work,
        )

    def mark(self, question: str, student: str) -> ResponseReturnValue:
        form, folder = request.form, self._folder(student)
        try:
            ruling = self._marking.mark(
                folder,
                question,
                items=form.getlist("item"),
                points=_points(form["points"]),
                comment=form["comment"].replace("\r\n", "\n").strip(),
                by=g.marker.name,
                work=form["work"],
                replaces=datetime.fromisoformat(form["version"]) if form["version"] else None,
            )
        except Conflict as conflict:
            return jsonify(problem=str(conflict), version=_version(conflict.current)), 409
        turns, turn = self._find(question, student)
        # A mark with nothing in it is not stored.
        is_stored = column_of(question) in self._marking.rulings(folder)
        return jsonify(
            version=_version(ruling) if is_stored else "",
            points="–" if turn.points is None else points(turn.points),
            by=g.marker.name,
            left=len(left(turns)),
        )

    def set_item(self, question: str) -> str:
        worth = _points(request.form["points"])
        self._marking.set_item(question, request.form["item"], worth, by=g.marker.name)
        return ""

    def whole(self, question: str, student: str) -> str:
        turn = self._find(question, student)[1]
        return _whole(self._marking.writing(turn.folder).blocks, turn)

    def code(self, question: str, student: str) -> str:
        turn = self._find(question, student)[1]
        sources = self._marking.record(turn.folder).code
        return _render("code.html", code=[replace(s, text=_hidden(s.text, turn)) for s in sources])

    def pdfs(self, question: str, student: str) -> str:
        turns, turn = self._find(question, student)
        documents = self._marking.writing(turn.folder).documents
        painted = [self._painter.paint(content).result() for content in documents.values()]
        # Drawn while this one is being read.
        for upcoming in left_after(turns, student)[:1]:
            for content in self._marking.writing(upcoming.folder).documents.values():
                self._painter.paint(content)
        pdfs = zip(documents, painted, strict=True)
        return _render("pdfs.html", question=question, student=student, pdfs=pdfs)

    def download(self, question: str, student: str, position: int) -> Response:
        documents = self._marking.writing(self._find(question, student)[1].folder).documents
        if position >= len(documents):
            abort(404, "The student has no such PDF now.")
        path, content = list(documents.items())[position]
        name = f"{student}.pdf" if g.marker.hides_names else PurePosixPath(path).name
        return send_file(
            BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name
        )

    def student(self, student: str) -> str:
        folder, spec = self._folder(student), self._marking.spec
        row = next((row for row in self._marking.rows() if row.folder == folder), None)
        if row is None:
            abort(404, _GONE)
        marks = set(map(column_of, spec.questions))
        rulings = self._marking.rulings(folder)
        return self._page(
            "decisions.html",
            row=row,
            record=self._marking.record(folder),
            concerns=concerns([row]),
            rulings=[ruling for column, ruling in rulings.items() if column not in marks],
            maxima=maxima(spec),
            value_text=value_text,
        )

    def rule(self, student: str) -> str:
        column, note = request.form["column"], request.form.get("note", "").strip()
        if not note and column not in ("due", "days", "submitted", "file"):
            raise UserError("Give a reason. The student will read it.")
        folder = self._folder(student)
        self._marking.rule(folder, column, request.form["value"], note=note, by=g.marker.name)
        return ""

    def withdraw(self, student: str) -> str:
        self._marking.withdraw(self._folder(student), request.form["column"])
        return ""

    def _recognise(self) -> None:
        g.marker = Marker(
            request.cookies.get("marker") or secrets.token_hex(8),
            request.cookies.get("name") or self._default_name,
            request.cookies.get("names") == "hidden",
        )
        after_this_request(_remember)

    def _queue(self, question: str) -> list[Turn]:
        if question not in self._marking.spec.questions:
            abort(404, "The assignment has no such question now.")
        return in_order(self._marking.queue(question), g.marker)

    def _find(self, question: str, student: str) -> tuple[list[Turn], Turn]:
        turns = self._queue(question)
        for turn in turns:
            if alias(turn.folder) == student:
                return turns, turn
        abort(404, _GONE)

    def _folder(self, student: str) -> str:
        if student not in self._folders:
            self._folders |= {alias(row.folder): row.folder for row in self._marking.rows()}
        return self._folders.get(student) or abort(404, _GONE)

    def _page(self, name: str, /, address: str = "", **values: object) -> str:
        return _render(
            name, spec=self._marking.spec, address=address or quote(request.path), **values
        )


def _render(name: str, /, **values: object) -> str:
    helpers = {"url_for": url_for, "alias": alias, "column_of": column_of, "version": _version}
    return templates().render(f"marking/{name}", marker=g.marker, **helpers, **values)


def _remember(response: Response) -> Response:
    """Keep who is marking in their browser, for as long as this address lasts."""
    names = "hidden" if g.marker.hides_names else "shown"
    for key, value in {"marker": g.marker.id, "name": g.marker.name, "names": names}.items():
        if request.cookies.get(key) != value:
            path = url_for("marking.overview")
            response.set_cookie(key, value, path=path, httponly=True, samesite="Lax")
    return response


def _version(ruling: Ruling | None) -> str:
    return ruling.at.isoformat() if ruling and ruling.at else ""


def _points(text: str) -> float | None:
    if not text.strip():
        return None
    if (value := number(text)) is None:
        raise UserError(f'"{text.strip()}" is not a clear number. Write it like 2.5 or -1.')
    return value


def _whole(blocks: Sequence[Block], turn: Turn) -> Markup:
    by_file = groupby(_as_seen(blocks, turn), key=lambda block: block.file)
    files = [(file, Prose().answer(list(own), blocks)) for file, own in by_file]
    return Markup(_render("whole.html", files=files))


def _as_seen(blocks: Sequence[Block], turn: Turn) -> list[Block]:
    return [b if b.kind == "image" else replace(b, text=_hidden(b.text, turn)) for b in blocks]


def _hidden(text: str, turn: Turn) -> str:
    """Black out the student's name and id in their own text, if names are hidden."""
    if g.marker.hides_names:
        first_name_first = " ".join(reversed(turn.student.split(", ")))
        for known in (turn.student, first_name_first, turn.id):
            if len(known) >= _SHORTEST_HIDDEN:
                text = re.sub(rf"(?i)(?<![\w.]){re.escape(known)}(?!\w)", "█████", text)
    return text
