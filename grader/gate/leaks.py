"""Search what goes out for the secrets. Each leak is a sentence that says how to go on.

Only what the staff or the grader wrote is searched. A search of a student's code or output would
tell them when a guess is right.
"""

import difflib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping

from grader.assignment.assignment import Assignment, staff_files
from grader.assignment.case import Pool, encode
from grader.assignment.folder import ARRAYS_FILE
from grader.errors import UserError
from grader.gate.documents import OpenedFile, from_json, opened_files
from grader.gate.secrets import Secret, marked_files, secrets_of, solution_pieces
from grader.source.lab.lab import Lab, is_marked
from grader.source.lab.markers import Cell, Role
from grader.source.lab.placeholders import starter_cells, stripped_prose

_REGIONS = ["solution", "answer", "hidden", "hidden tests", "mark scheme", "marking scheme"]
_EDGES = [f"{side} {region}" for side in ("begin", "start", "end") for region in _REGIONS]
_LABEL = re.compile(
    r"(?i:(?:model )?solutions?|hidden tests?|mark(?:ing)? scheme)|ANSWER|HIDDEN|TEMPLATE"
)
# What may have a remark after it, as in "# HIDDEN TEST: negative input" or "**Solution:** By...".
_OPENING = re.compile(r"(?i:hidden tests?|solution)\W*[:(]|IGNORE\b|HIDDEN TEST|ANSWER\W*:")


def refuse(leaks: Collection[str]) -> None:
    if leaks:
        raise UserError("\n".join(["Nothing was written.", *(f"- {leak}" for leak in leaks)]))


def leaks_in_assignment(assignment: Assignment) -> list[str]:
    """Search the part that the author wrote for students: the source's, and ``files``."""
    return leaks_in(assignment, {})


def leaks_in(
    assignment: Assignment, outgoing: Mapping[str, bytes], *, ours: Collection[bytes] = ()
) -> list[str]:
    """Search the author's part and ``outgoing``. ``ours`` are the grader's own files, left out."""
    allowed, labs = assignment.spec.allow_in_kit, marked_files(assignment)
    # The author's own files come first, so that a leak is named where it can be mended.
    files = {place: path.read_bytes() for place, path in assignment.files.items()}
    passed = [*ours, *(content for place, content in files.items() if _is_allowed(place, allowed))]
    seen = dict.fromkeys(passed, "")
    searched = [*_starter_cells(labs, assignment), *_public_tests(assignment)]
    for place, content in [*files.items(), *outgoing.items()]:
        searched += opened_files(place, content, seen)
    return [
        *_marked_among_files(assignment),
        *_copies_of_grading_files(assignment, seen),
        *_unmarked_answers(assignment),
        *(leak for lab in labs for leak in _near_markers(lab, allowed)),
        *_unreadable(searched, files),
        *_found(assignment, secrets_of(assignment), searched, files),
    ]


def leaks_in_feedback(assignment: Assignment) -> list[str]:
    """Search what feedback quotes before hidden results are released: hints and public cases."""
    searched = []
    for name, function in assignment.spec.functions.items():
        if not function.secret:
            searched += [OpenedFile(f"{name}'s hint {h.name!r}", h.say) for h in function.hints]
    # Reading every case takes a moment, which is worth it only if there is a value to look for.
    if any(function.secret for function in assignment.spec.functions.values()):
        searched += _public_cases(assignment.generated)
    secrets = secrets_of(assignment, whole_files=False) if searched else []
    return list(_found(assignment, secrets, searched, ()))


def how_to_allow(name: str) -> str:
    entry = json.dumps(name, ensure_ascii=False)
    return f" If students are meant to have it, add {entry} to `allow_in_kit`." if name else ""


def _found(
    assignment: Assignment,
    secrets: list[Secret],
    searched: list[OpenedFile],
    files: Collection[str],
) -> Iterator[str]:
    named = set()
    for secret in secrets:
        if secret.name in assignment.spec.allow_in_kit:
            continue
        place = next((each.place for each in searched if secret.is_in(each)), None)
        # A copy of the lab holds every secret, and needs to be named only once.
        if place is not None and place not in named:
            named.add(place)
            file = _listed_file(place, files)
            advice = "Take it out of there, or that out of `files`." if file else _advice(place)
            advice += how_to_allow(file or secret.name)
            yield f"Students would get {secret.what}, in {place}. {advice}"


def _advice(place: str) -> str:
    if place.endswith(("cases.lock", ARRAYS_FILE)) or place.startswith("a public case"):
        return "Keep it out of the public cases."
    if place.startswith(("tests/", "public/")) and place.endswith(".py"):
        return "Students get the files that public checks and hints need: move it to another."
    return "Take it out of there, or mark it there too."


def _is_allowed(place: str, allowed: Collection[str]) -> bool:
    return any(f"{place}/".startswith(f"{entry.rstrip('/')}/") for entry in allowed)


def _listed_file(place: str, files: Iterable[str]) -> str:
    """The one of ``files`` that is, or holds, this place."""
    return next((file for file in files if re.match(rf"{re.escape(file)}(/|,|$)", place)), "")


def _starter_cells(labs: list[Lab], assignment: Assignment) -> Iterator[OpenedFile]:
    for lab in labs:
        for cell, text in starter_cells(lab, assignment.spec.functions):
            yield OpenedFile(cell.label, text)
        for cell in lab.cells:
            if cell.kind != "code":
                yield OpenedFile(cell.label, stripped_prose(cell, ""))


def _public_tests(assignment: Assignment) -> Iterator[OpenedFile]:
    own_tests = assignment.spec.own_tests
    for piece in own_tests.pieces if own_tests else []:
        yield OpenedFile(f"the public test {piece.test}", piece.public)


def _public_cases(assignment: Assignment) -> Iterator[OpenedFile]:
    for name, function in assignment.spec.functions.items():
        pool: Pool = {}
        cases = [c for test in function.tests for c in assignment.cases(name, test, hidden=False)]
        stored = [encode((case.values, case.expected), pool) for case in cases]
        stored += [{"base64": text} for text in pool.values() if isinstance(text, str)]
        yield from_json(f"a public case of {name}", stored)


def _unreadable(searched: list[OpenedFile], files: Collection[str]) -> Iterator[str]:
    places = {_listed_file(e.place, files): e.place for e in searched if e.is_unreadable}
    for file, place in places.items():
        advice = f"Take it out.{how_to_allow(file)}"
        yield f"{place} cannot be opened, so it could hold anything. {advice}"


def _marked_among_files(assignment: Assignment) -> Iterator[str]:
    lab = assignment.modules.lab
    imported = assignment.modules.files("reference") - {lab.path} if lab else set()
    for place, path in assignment.files.items():
        if path in imported and is_marked(path):
            yield (
                f"{place} has solutions in it, so it is the students' to write. Take it out of "
                "`files`, and the kit will have it without them."
            )


def _copies_of_grading_files(assignment: Assignment, places: Mapping[bytes, str]) -> Iterator[str]:
    """Name each of ``files`` that holds the very bytes of a file that is for grading alone."""
    folder, own_tests = assignment.folder, assignment.spec.own_tests
    secret = staff_files(folder, own_tests.files if own_tests else [])
    paths = {*secret.values(), *folder.glob(ARRAYS_FILE)} - {*assignment.files.values()}
    for path in sorted(paths):
        place = places.get(path.read_bytes(), "")
        if path.stat().st_size and (file := _listed_file(place, assignment.files)):
            copy = f"{place} is a copy of {path.name}, which is for grading alone."
            yield copy + how_to_allow(file)
    if ARRAYS_FILE in assignment.files:
        yield f"{ARRAYS_FILE} holds the hidden cases' arrays. Take it out of `files`."


def _unmarked_answers(assignment: Assignment) -> Iterator[str]:
    lab = assignment.modules.lab
    if lab is None:
        return
    for name, function in assignment.spec.functions.items():
        definition = lab.definition(name) if function.reference else None
        if definition is None or name in assignment.spec.allow_in_kit:
            continue
        is_imported = definition.statement.text.startswith("from ")
        if not is_imported and not solution_pieces(lab, name):
            yield (
                f"Students would get the answer to {name}, at {definition.place}. "
                "Put it between # BEGIN SOLUTION and # END SOLUTION."
            )


def _near_markers(lab: Lab, allowed: Collection[str]) -> Iterator[str]:
    """Name the lines that look meant to hide something, and do not."""
    lines = [
        (cell, number, line.strip(), role)
        for cell in lab.cells
        for number, (line, role) in enumerate(zip(cell.lines, cell.roles, strict=True), 1)
        if line.strip()
    ]
    roles_after = [*(role for *_, role in lines[1:]), None]
    for (cell, number, line, role), after in zip(lines, roles_after, strict=False):
        if role is Role.GIVEN and line not in allowed and _is_near_marker(cell, line, after):
            yield (
                f"{cell.label}, line {number}: {line!r} is nearly a marker, and hides nothing. "
                "Put what is for the staff between # BEGIN SOLUTION and # END SOLUTION, or reword "
                "the line." + how_to_allow(line)
            )


def _is_near_marker(cell: Cell, line: str, role_after: Role | None) -> bool:
    code, sign, comment = line.partition("#") if cell.kind == "code" else ("", "", line)
    comment = re.sub(r"^[\W_]*", "", re.sub(r"</?\w+>", "", comment))
    words = " ".join(re.findall(r"[^\W_]+", comment))
    # In prose, only a heading or a line that is set off in some other way can be meant as one.
    is_set_off = sign or re.match(r"[#*_=<`%\[]", line) or words.isupper()
    if not is_set_off:
        return False
    edge = re.sub(r" no prompt$| of(?: the)?", "", words.lower())
    if len(edge) < 25 and difflib.get_close_matches(edge, _EDGES, 1, cutoff=0.9):
        return True
    if _LABEL.fullmatch(words):
        # As a heading it is harmless, if what it heads is marked.
        return bool(code.strip()) or role_after is Role.GIVEN
    return bool(_OPENING.match(comment))
