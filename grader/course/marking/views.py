"""What all of the marking page's views share: who is marking, their forms, and the templates."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from flask import Response, after_this_request, g, request, url_for
from flask.typing import RouteCallable

from grader.course.marking.marks import Marking
from grader.course.marking.queues import Claims, Marker, alias
from grader.course.outputs.rendering import templates
from grader.errors import UserError
from grader.judge.score import Ruling, column_of
from grader.platforms.spreadsheet import required_number

TEMPLATES = templates(Path(__file__).with_name("templates"))
GONE = "This student is not in the class now."
# A shorter id or name could as well be part of a proof.
_SHORTEST_HIDDEN = 5
_SETTINGS_LAST = timedelta(days=365)


class Route(NamedTuple):
    method: str
    path: str
    view: RouteCallable


class Views:
    """Some of the addresses of the marking page, and what each shows or changes."""

    def __init__(self, marking: Marking, claims: Claims) -> None:
        self._marking = marking
        self._claims = claims

    def routes(self) -> Sequence[Route]:
        raise NotImplementedError

    def _page(self, name: str, /, address: str = "", **values: object) -> str:
        address = address or quote(request.path)
        return render(name, spec=self._marking.spec, address=address, **values)


def render(name: str, /, **values: object) -> str:
    helpers = {"url_for": url_for, "alias": alias, "column_of": column_of, "version": version}
    return TEMPLATES.render(name, marker=g.marker, **helpers, **values)


def recognise_marker(default_name: str) -> None:
    """Put the browser's marker in ``g.marker``, and have it keep whatever the request changes."""
    # Whoever starts the command under another name does not become the browser's last marker.
    name_cookie = f"marker-name-{alias(default_name)}"
    g.marker = Marker(
        request.cookies.get("marker") or secrets.token_hex(8),
        request.cookies.get(name_cookie) or default_name,
        request.cookies.get("marker-sees") == "aliases",
    )

    @after_this_request
    def remember(response: Response) -> Response:
        sees = "aliases" if g.marker.hides_names else "names"
        cookies = {"marker": g.marker.id, name_cookie: g.marker.name, "marker-sees": sees}
        for key, value in cookies.items():
            # The token in the path is new at each start. These give no access, so they outlive it.
            if request.cookies.get(key) != value:
                response.set_cookie(key, value, _SETTINGS_LAST, httponly=True, samesite="Lax")
        return response


def version(ruling: Ruling | None) -> str:
    """Return the word by which a form says which ruling its marker saw."""
    return ruling.at.isoformat() if ruling and ruling.at else ""


def version_seen(column: str = "") -> datetime | None:
    """A form that can set several columns has a version of each, until its marker insists."""
    seen = request.form.get("version", request.form.get(f"version of {column}", ""))
    return datetime.fromisoformat(seen) if seen else None


def typed_points(text: str) -> float | None:
    try:
        return required_number(text) if text.strip() else None
    except ValueError as error:
        raise UserError(str(error)) from None


def typed_comment() -> str:
    return request.form["comment"].replace("\r\n", "\n").strip()


def without_name(text: str, student: str, id: str) -> str:
    """Black out the student's name and id in their own text, if names are hidden."""
    if g.marker.hides_names:
        first_name_first = " ".join(reversed(student.split(", ")))
        for known in (student, first_name_first, id):
            if len(known) >= _SHORTEST_HIDDEN:
                text = re.sub(rf"(?i)(?<![\w.]){re.escape(known)}(?!\w)", "█████", text)
    return text
