"""Write out the functions that an assignment borrows, with `from:`, from bundled ones."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from grader.assignment.document import Document, Location, nearest, read_document, read_hint_files
from grader.assignment.folder import SPEC_FILE, bundled_folder, bundled_names
from grader.assignment.lockfile import Lock
from grader.assignment.spec import PYTHON_NAME, Function

# The bundled functions' tests and points in release 0.1, whose locks do not record them.
_FIRST_POINTS = Path(__file__).with_name("first_points.json")
_KEYS_THAT_SHAPE_CASES = ("signature", "require", "facts", "tests")


def borrow_functions(document: Document, lock: Lock | None) -> object:
    """Return the document's data with every borrowed function written out."""
    data = document.data
    if not isinstance(data, dict) or not isinstance(data.get("functions"), dict):
        return data
    functions, paragraphs = dict(data["functions"]), []
    for name, entry in data["functions"].items():
        if isinstance(entry, dict) and "from" in entry:
            functions[name] = _borrow(document, name, entry, lock)
            # A lender's introduction defines words that its prompts use, such as "close".
            paragraphs += _lender(entry["from"]).get("introduction", "").strip().split("\n\n")
    introduction = "\n\n".join(dict.fromkeys(paragraphs))
    return {"introduction": introduction, **data, "functions": functions}


def lent_points(origin: str, name: str) -> dict[str, float]:
    """The points of each test that a bundled function has today."""
    return {test["name"]: test["points"] for test in _lender(origin)["functions"][name]["tests"]}


def lent_credit(origin: str, name: str) -> dict[str, float]:
    """The credit of each hint that a bundled function has today."""
    hints = _lender(origin)["functions"][name].get("hints", [])
    return {hint["name"]: hint["credit"] for hint in hints if "credit" in hint}


@cache
def _lender(name: str) -> Any:
    document = read_document(bundled_folder(name) / SPEC_FILE)
    read_hint_files(document)
    return document.data


def _borrow(
    document: Document, name: str, entry: dict[str, Any], lock: Lock | None
) -> dict[str, Any]:
    _check_entry(document, name, entry)
    at, origin = ("functions", name), entry["from"]
    lent = _qualified(_lender(origin)["functions"][name], origin)
    if lock:
        _restore_as_locked(lent, name, lock)
    function: dict[str, Any] = {**lent, **entry, "origin": origin}
    del function["from"]
    function["overrides"] = {key: entry[key] for key in _KEYS_THAT_SHAPE_CASES if key in entry}
    if lock and name not in lock.borrowed_credit:
        # It was locked before anything could earn credit.
        function["slips"] = 0.0
    if (points := function.pop("points", None)) is not None:
        _scale_points(document, (*at, "points"), function["tests"], points)
    waived = function.pop("waive", [])
    for title in waived if isinstance(waived, list) else [waived]:
        titles = [test["name"] for test in function["tests"]]
        if title not in titles:
            message = f"{name} has no test {title!r}{nearest(title, titles)}"
            raise document.error((*at, "waive"), message)
        function["tests"][titles.index(title)]["waive"] = True
    return function


def _check_entry(document: Document, name: str, entry: dict[str, Any]) -> None:
    at, origin = ("functions", name), entry["from"]
    if origin not in bundled_names():
        message = f"no bundled assignment is called {origin!r}{nearest(origin, bundled_names())}"
        raise document.error((*at, "from"), message)
    offered = _lender(origin)["functions"]
    if name not in offered:
        raise document.error(at, f"{origin} has no function {name!r}{nearest(name, offered)}")
    if "tests" in entry and entry.keys() & {"points", "waive"}:
        raise document.error(at, "with tests of its own, points and waive go in each test")
    valid = ["from", "points", "waive", *Function.__struct_fields__]
    for key in entry:
        if key not in valid:
            raise document.error((*at, key), f"unknown key {key!r}{nearest(key, valid)}")


def _restore_as_locked(lent: dict[str, Any], name: str, lock: Lock) -> None:
    """An upgrade may change a lender's tests, points or credit, and must not change any grade."""
    points = lock.borrowed.get(name) or json.loads(_FIRST_POINTS.read_bytes()).get(name, {})
    if points.keys() == lock.tests.get(name, {}).keys():
        today = {test["name"]: test for test in lent["tests"]}
        lent["tests"] = [
            {**today.get(title, {}), "name": title, "points": points[title]} for title in points
        ]
    credit = lock.borrowed_credit.get(name, {})
    for hint in lent.get("hints", []):
        hint["credit"] = credit.get(hint["name"]) if hint.get("mistakes") else None


def _scale_points(
    document: Document, at: Location, tests: list[dict[str, Any]], total: object
) -> None:
    """Keep the tests' proportions. The last one takes what rounding leaves."""
    if isinstance(total, bool) or not isinstance(total, int | float):
        raise document.error(at, "points must be a number")
    scale = total / sum(test["points"] for test in tests)
    shares = [round(test["points"] * scale, 2) for test in tests[:-1]]
    for test, share in zip(tests, [*shares, round(total - sum(shares), 6)], strict=True):
        test["points"] = share


def _qualified(data: Any, origin: str) -> Any:
    """Return a copy in which each module:function names the folder that it came from."""
    if isinstance(data, dict):
        return {_qualified(key, origin): _qualified(value, origin) for key, value in data.items()}
    if isinstance(data, list):
        return [_qualified(item, origin) for item in data]
    return f"{origin}/{data}" if isinstance(data, str) and PYTHON_NAME.fullmatch(data) else data
