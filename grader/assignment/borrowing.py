"""Expand ``gd: {from: convex-gd, points: 30}`` into that assignment's function."""

from functools import cache
from typing import Any

from grader.assignment.document import Document, nearest, read_document
from grader.assignment.locate import SPEC_FILE, bundled_folder, bundled_names
from grader.assignment.schema import PYTHON_NAME, Function


def borrow_functions(document: Document) -> Any:
    """Return the document's data with every borrowed function written out."""
    data = document.data
    if not isinstance(data, dict) or not isinstance(data.get("functions"), dict):
        return data
    functions = {
        name: _borrow(document, name, entry) if _is_borrowed(entry) else entry
        for name, entry in data["functions"].items()
    }
    # The lenders' introductions define words that their prompts use, such as "close".
    lenders = [entry["from"] for entry in data["functions"].values() if _is_borrowed(entry)]
    texts = [_lender(name).get("introduction", "").strip() for name in dict.fromkeys(lenders)]
    paragraphs = dict.fromkeys(part for text in texts for part in text.split("\n\n"))
    return {"introduction": "\n\n".join(paragraphs), **data, "functions": functions}


@cache
def _lender(name: str) -> Any:
    return read_document(bundled_folder(name) / SPEC_FILE).data


def _is_borrowed(entry: Any) -> bool:
    return isinstance(entry, dict) and "from" in entry


def _borrow(document: Document, name: str, entry: dict[str, Any]) -> dict[str, Any]:
    at, origin = ("functions", name), entry["from"]
    if origin not in bundled_names():
        message = f"no bundled assignment is called {origin!r}{nearest(origin, bundled_names())}"
        raise document.error((*at, "from"), message)
    offered = _lender(origin)["functions"]
    if name not in offered:
        raise document.error(at, f"{origin} has no function {name!r}{nearest(name, offered)}")
    valid = ["from", "points", "waive", *Function.__struct_fields__]
    if "tests" in entry and entry.keys() & {"points", "waive"}:
        raise document.error(at, "with tests of its own, points and waive go in each test")
    for key in entry:
        if key not in valid:
            raise document.error((*at, key), f"unknown key {key!r}{nearest(key, valid)}")
    function: dict[str, Any] = {**_qualified(offered[name], origin), **entry, "origin": origin}
    del function["from"]
    function["overrides"] = {
        k: entry[k] for k in ("signature", "require", "facts", "tests") if k in entry
    }
    tests = function["tests"]
    if (points := function.pop("points", None)) is not None:
        if isinstance(points, bool) or not isinstance(points, int | float):
            raise document.error((*at, "points"), "points must be a number")
        scale = points / sum(test["points"] for test in tests)
        shares = [round(test["points"] * scale, 2) for test in tests[:-1]]
        for test, share in zip(tests, [*shares, round(points - sum(shares), 6)], strict=True):
            test["points"] = share
    waived = function.pop("waive", [])
    for wanted in waived if isinstance(waived, list) else [waived]:
        names = [test["name"] for test in tests]
        if wanted not in names:
            message = f"{name} has no test {wanted!r}{nearest(wanted, names)}"
            raise document.error((*at, "waive"), message)
        tests[names.index(wanted)]["waive"] = True
    return function


def _qualified(data: Any, origin: str) -> Any:
    """Make each module:function name the folder that it came from."""
    if isinstance(data, dict):
        return {_qualified(key, origin): _qualified(value, origin) for key, value in data.items()}
    if isinstance(data, list):
        return [_qualified(item, origin) for item in data]
    return f"{origin}/{data}" if isinstance(data, str) and PYTHON_NAME.fullmatch(data) else data
