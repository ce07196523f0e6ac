"""Serve the marking page to this machine's holders of its token, and publish what they decide."""

import getpass
import secrets
import signal
import sys
from contextlib import closing
from pathlib import Path
from types import FrameType

import click
from flask import Blueprint, Flask, Response, abort, jsonify, request
from waitress.server import create_server
from werkzeug.exceptions import HTTPException

from grader.course.marking.group_views import GroupViews
from grader.course.marking.marks import Conflict, Marking, NeedsConfirming
from grader.course.marking.overview import Overview
from grader.course.marking.pdfs import PdfPainter
from grader.course.marking.publisher import Publisher
from grader.course.marking.question_views import QuestionViews
from grader.course.marking.queues import Claims
from grader.course.marking.student_views import StudentViews
from grader.course.marking.views import TEMPLATES, Views, recognise_marker, version
from grader.course.record.adjust_sheet import value_text
from grader.errors import UserError
from grader.judge.score import Ruling
from grader.reports.text import printable

_LOOPBACK = "127.0.0.1"
# Requests for PDFs wait for their turn, and must not keep marks waiting too.
_THREADS = 32
_LARGEST_REQUEST = 2**20
_SCRIPTS = ("views.js", "mark.js", "keyboard.js")


def serve(directory: Path, *, port: int, name: str | None) -> None:
    """Run until interrupted. ``name`` is who marks, unless a browser gives another."""
    marking = Marking(directory)
    token = secrets.token_urlsafe(24)
    with closing(PdfPainter(private=directory)) as painter:
        publisher = Publisher(directory)
        claims, name = Claims(), name or getpass.getuser()
        parts = [
            Overview(marking, claims, name, publisher.problems),
            GroupViews(marking, claims),
            QuestionViews(marking, claims, painter),
            StudentViews(marking, claims),
        ]
        try:
            server = create_server(
                _application(_routes(parts, name), publisher, token),
                host=_LOOPBACK,
                port=port,
                threads=_THREADS,
                max_request_body_size=_LARGEST_REQUEST,
            )
        except OSError as error:
            raise UserError(f"Cannot listen on port {port}: {error.strerror}.") from None
        signal.signal(signal.SIGTERM, _exit)
        publisher.start()
        address = f"http://{_LOOPBACK}:{server.effective_port}/{token}/"  # type: ignore[union-attr]
        click.echo(f"Mark at {address}")
        click.echo("Whoever has this address on this machine can change grades. Ctrl-C stops.")
        server.run()
    for warning in marking.publish():
        click.echo(printable(warning))
    click.echo(f"The sheets, reports and feedback in {directory} have every mark.")


def _exit(_signal: int, _frame: FrameType | None) -> None:
    sys.exit(0)


def _routes(parts: list[Views], default_name: str) -> Blueprint:
    routes = Blueprint("marking", __name__)
    routes.before_request(lambda: recognise_marker(default_name))
    for each in parts:
        for method, path, view in each.routes():
            routes.add_url_rule(path, view_func=view, methods=[method])

    # A 409 offers the marker a button, which sends their form again with these ``fields``.
    @routes.errorhandler(Conflict)
    def offer_to_replace(conflict: Conflict) -> tuple[Response, int]:
        fields, theirs = {"version": version(conflict.current)}, _described(conflict.current)
        return jsonify(problem=str(conflict), theirs=theirs, button="Keep mine", fields=fields), 409

    @routes.errorhandler(NeedsConfirming)
    def ask_again(doubt: NeedsConfirming) -> tuple[Response, int]:
        return jsonify(problem=str(doubt), button="Yes, I mean it", fields={"sure": "yes"}), 409

    return routes


def _described(theirs: Ruling | None) -> str:
    """Say what "Keep mine" would replace."""
    if theirs is None:
        return "They took it back."
    comment = f"\nTheir comment: {theirs.note}" if theirs.note else ""
    return f"Theirs: {'no points yet' if theirs.is_empty else value_text(theirs)}{comment}"


def _application(routes: Blueprint, publisher: Publisher, token: str) -> Flask:
    application = Flask(__name__, static_folder=None)
    # A cookie would also be sent to every other server on this machine. A path is not.
    application.register_blueprint(routes, url_prefix=f"/{token}")
    scripts = " ".join(f"'{TEMPLATES.script_hash(name)}'" for name in _SCRIPTS)
    policy = (
        f"default-src 'none'; script-src {scripts}; style-src 'unsafe-inline'; "
        "img-src data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )

    @application.before_request
    def admit() -> None:
        # Any port, since a tunnel may change it. Any other name is a site that points at us.
        if request.host.partition(":")[0] not in (_LOOPBACK, "localhost"):
            abort(403, f"This page answers only to {_LOOPBACK}.")
        if request.origin not in (None, f"http://{request.host}"):
            abort(403, "Other sites may not use this page.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            abort(403, "Open the address that grader mark printed when it last started.")

    @application.after_request
    def finish(response: Response) -> Response:
        if request.method == "POST" and response.status_code < 400:
            publisher.changed.set()
        response.headers["Content-Security-Policy"] = policy
        response.headers["Cache-Control"] = "no-store"
        response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @application.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        return Response(error.description, error.code, mimetype="text/plain")

    @application.errorhandler(UserError)
    @application.errorhandler(OSError)
    def explain(error: Exception) -> Response:
        return Response(printable(str(error)), 422, mimetype="text/plain")

    return application
