"""The views in which written answers are marked, one question at a time."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import PurePosixPath
from typing import NamedTuple

from flask import abort, g, jsonify, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from msgspec.structs import replace
from werkzeug import Response

from grader.course.marking.marks import Marking, QueuedAnswer
from grader.course.marking.pdfs import PdfPainter
from grader.course.marking.queues import Claims, alias, following, in_order, left
from grader.course.marking.views import (
    GONE,
    Route,
    Views,
    render,
    typed_comment,
    typed_points,
    version,
    version_seen,
    without_name,
)
from grader.course.outputs.prose import Prose, is_picture_file
from grader.course.outputs.rendering import by_file
from grader.errors import UserError
from grader.judge.grade import total
from grader.judge.score import column_of
from grader.reports.text import points
from grader.submission.writing import Block, find_answers

_MOST_COMMENTS = 50


class _Earlier(NamedTuple):
    answer: Markup
    has_pdfs: bool


class QuestionViews(Views):
    def __init__(self, marking: Marking, claims: Claims, painter: PdfPainter) -> None:
        super().__init__(marking, claims)
        self._painter = painter
        self._background = ThreadPoolExecutor(1)

    def routes(self) -> list[Route]:
        answer = "/questions/<question>/<student>"
        return [
            Route("GET", "/questions/<question>/", self.answers),
            Route("GET", "/questions/<question>/next", self.next_answer),
            Route("POST", "/questions/<question>/rubric", self.edit_rubric),
            Route("GET", answer, self.answer),
            Route("POST", answer, self.mark),
            Route("GET", f"{answer}/whole", self.whole),
            Route("GET", f"{answer}/code", self.code),
            Route("GET", f"{answer}/photos", self.photos),
            Route("GET", f"{answer}/pdfs", self.pdfs),
            Route("GET", f"{answer}/pdfs/<int:position>", self.download),
        ]

    def answers(self, question: str) -> str:
        self._claims.release(g.marker)
        queue = self._queue(question)
        return self._page(
            "answers.html",
            question=question,
            queue=queue,
            left=len(left(queue)),
            others=self._claims.others(g.marker, question),
        )

    def next_answer(self, question: str) -> ResponseReturnValue:
        queue = self._queue(question)
        waiting = {
            queued.folder: queued for queued in _left_after(queue, request.args.get("after", ""))
        }
        folder = self._claims.claim_first_free(g.marker, question, waiting)
        if folder is None:
            return redirect(url_for(".answers", question=question))
        return self._answer_page(question, queue, waiting[folder])

    def answer(self, question: str, student: str) -> str:
        queue, queued = self._find(question, student)
        self._claims.claim(g.marker, question, queued.folder)
        return self._answer_page(question, queue, queued)

    def _answer_page(self, question: str, queue: list[QueuedAnswer], queued: QueuedAnswer) -> str:
        marking, folder = self._marking, queued.folder
        # Read before the answer: should that change in between, the mark is flagged.
        work = marking.digest(folder, column_of(question))
        report, writing = marking.report(folder), marking.writing(folder)
        blocks = report.answers.get(question, [])
        page = self._page(
            "answer.html",
            address=url_for(".answer", question=question, student=alias(folder)),
            question=question,
            queue=queue,
            queued=queued,
            position=queue.index(queued),
            left=len(left(queue)),
            other=self._claims.others(g.marker, question).get(folder),
            blocks=_as_seen(blocks, queued),
            answer=_drawn(
                blocks or writing.blocks, writing.blocks, queued, always_named=not blocks
            ),
            earlier=self._earlier_answer(question, queued),
            has_photos=bool(_photos_beside(blocks, writing.blocks)),
            has_pdfs=bool(writing.documents),
            has_code=bool(report.code),
            rubric=marking.rubric(question),
            ruling=marking.ruling(folder, column_of(question)),
            notice=self._without_effect(folder),
            comments=marking.comments(question)[:_MOST_COMMENTS],
            work=work,
        )
        for upcoming in _left_after(queue, alias(folder))[:1]:
            self._background.submit(self._prepare, question, upcoming.folder)
        return page

    def _earlier_answer(self, question: str, queued: QueuedAnswer) -> _Earlier | None:
        """Return what the mark was about, if the answer has changed since."""
        writing = (
            self._marking.earlier(queued.folder, question) if queued.state == "changed" else None
        )
        if writing is None:
            return None
        blocks = find_answers(writing, self._marking.spec.questions).get(question, [])
        shown = [*blocks, *_photos_beside(blocks, writing.blocks)] if blocks else writing.blocks
        drawn = _drawn(shown, writing.blocks, queued)
        return _Earlier(drawn, has_pdfs=bool(writing.documents))

    def _without_effect(self, folder: str) -> str:
        score = self._marking.ruling(folder, "score")
        if score is None or score.is_empty:
            return ""
        return (
            f"This mark has no effect on the score, which was set by hand to "
            f"{points(score.number or 0)}. It counts once that is withdrawn."
        )

    def _prepare(self, question: str, folder: str) -> None:
        """Draw the next answer's formulas and PDFs, which are kept, while this one is read."""
        writing = self._marking.writing(folder)
        by_file(self._marking.report(folder).answers.get(question, []), writing.blocks)
        for content in writing.documents.values():
            self._painter.paint(content)

    def mark(self, question: str, student: str) -> Response:
        folder, form = self._find(question, student)[1].folder, request.form
        asked, items = self._marking.spec.questions[question], form.getlist("item")
        typed = typed_points(form["points"])
        # Somebody may have changed the items' points since the page showed them.
        if form.get("full"):
            typed = total([asked.points, *(-asked.rubric.get(item, 0) for item in items)])
            typed = None if items and not typed else typed
        self._marking.mark(
            folder,
            question,
            items=items,
            points=typed,
            comment=typed_comment(),
            by=g.marker.name,
            work=form["work"],
            replaces=version_seen(),
        )
        queue, queued = self._find(question, student)
        return jsonify(
            version=version(self._marking.ruling(folder, column_of(question))),
            typed="" if typed is None else points(typed),
            rubric={item: points(worth) for item, worth in asked.rubric.items()},
            shows={
                "points": "–" if queued.points is None else points(queued.points),
                "saved": f"Saved by {g.marker.name}",
                "left": len(left(queue)),
                "notice": self._without_effect(folder),
            },
        )

    def edit_rubric(self, question: str) -> str:
        form, by = request.form, g.marker.name
        rows = zip(*map(form.getlist, ("item", "was", "points")), strict=True)
        edits = [
            (item, typed_points(was) or 0, typed_points(now))
            for item, was, now in rows
            if now != was
        ]
        new_item, new_points = form["new item"].strip(), typed_points(form["new points"])
        if bool(new_item) != (new_points is not None):
            raise UserError("A new item needs both a name and points.")
        # Points that move from one item to another must be taken before they can be given.
        for item, _, worth in sorted(edits, key=lambda edit: (edit[2] or 0) - edit[1]):
            self._marking.set_item(question, item, worth, by=by)
        if new_points is not None:
            self._marking.add_item(question, new_item, new_points, by=by)
        return ""

    def whole(self, question: str, student: str) -> str:
        queued = self._find(question, student)[1]
        blocks = self._marking.writing(queued.folder).blocks
        return _drawn(blocks, blocks, queued, always_named=True)

    def code(self, question: str, student: str) -> str:
        queued = self._find(question, student)[1]
        sources = self._marking.report(queued.folder).code
        code = [replace(s, text=without_name(s.text, queued.student, queued.id)) for s in sources]
        return render("code.html", code=code)

    def photos(self, question: str, student: str) -> str:
        queued = self._find(question, student)[1]
        answer = self._marking.report(queued.folder).answers.get(question, [])
        photos = _photos_beside(answer, self._marking.writing(queued.folder).blocks)
        return _drawn(photos, [], queued, always_named=True)

    def pdfs(self, question: str, student: str) -> str:
        documents = self._documents(question, student)
        pdfs = [(path, self._painter.paint(pdf).result()) for path, pdf in documents.items()]
        return render(
            "pdfs.html",
            question=question,
            student=student,
            pdfs=pdfs,
            earlier=request.args.get("earlier"),
        )

    def download(self, question: str, student: str, position: int) -> Response:
        documents = self._documents(question, student)
        if position >= len(documents):
            abort(404, "The student has no such PDF now.")
        path, content = list(documents.items())[position]
        name = f"{student}.pdf" if g.marker.hides_names else PurePosixPath(path).name
        return send_file(
            BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name
        )

    def _documents(self, question: str, student: str) -> dict[str, bytes]:
        """Return the student's PDFs or, if the address says so, those that were marked."""
        folder = self._find(question, student)[1].folder
        if "earlier" in request.args:
            earlier = self._marking.earlier(folder, question)
            return earlier.documents if earlier else {}
        return self._marking.writing(folder).documents

    def _queue(self, question: str) -> list[QueuedAnswer]:
        if question not in self._marking.spec.questions:
            abort(404, "The assignment has no such question now.")
        return in_order(self._marking.queue(question), g.marker)

    def _find(self, question: str, student: str) -> tuple[list[QueuedAnswer], QueuedAnswer]:
        queue = self._queue(question)
        for queued in queue:
            if alias(queued.folder) == student:
                return queue, queued
        abort(404, GONE)


def _left_after(queue: Sequence[QueuedAnswer], student: str) -> list[QueuedAnswer]:
    return left(following({alias(queued.folder): queued for queued in queue}, student))


def _photos_beside(answer: Sequence[Block], work: Sequence[Block]) -> list[Block]:
    """Return the picture files that were handed in, and that the answer does not show itself."""
    photos = list(filter(is_picture_file, work))
    shown = Prose().answer(answer, work) if photos else ""
    return [photo for photo in photos if photo.text not in shown]


def _drawn(
    blocks: Sequence[Block],
    work: Sequence[Block],
    queued: QueuedAnswer,
    *,
    always_named: bool = False,
) -> Markup:
    files = by_file(_as_seen(blocks, queued), _as_seen(work, queued))
    return Markup(render("files.html", files=files, named=always_named or len(files) > 1))


def _as_seen(blocks: Sequence[Block], queued: QueuedAnswer) -> list[Block]:
    return [
        b if b.kind == "image" else replace(b, text=without_name(b.text, queued.student, queued.id))
        for b in blocks
    ]
