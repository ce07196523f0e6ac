"""Turn assignment.yaml into a checked Spec, or an error that names the line."""

import ast
import json
import keyword
import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from grader.assignment.document import Document, Location, nearest, read_document
from grader.assignment.folder import SPEC_FILE, bundled_folder, bundled_names
from grader.assignment.lockfile import Lock
from grader.assignment.own_tests import with_own_tests
from grader.assignment.spec import (
    OUTCOME_NAMES,
    PYTHON_NAME,
    Expect,
    Function,
    Spec,
    parse_signature,
)
from grader.assignment.staleness import first_points

_RESERVED = {"answer", "because", "public", "hidden", "where", *OUTCOME_NAMES}
# msgspec's words, and the YAML writer's.
_WORDS = {
    "Object missing required field": "missing the key",
    "`object`": "a mapping",
    "`object | null`": "a mapping",
    "`array`": "a list in [ ]",
    "`str`": "text",
    "`float`": "a number",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`null`": "nothing",
}
_FORMS = {
    "due": "write it with its time and zone, like 2030-03-15T23:59:00-05:00",
    "credit": "write it as a share from 0 to 1, like 0.4",
    "slips": "write it as a share from 0 to 1, like 0.75",
    "file": "it must be a name that Python can import, like homework_1.py",
}
_TIME = re.compile(r"([T ]\d\d:\d\d)(:\d\d)? ?(Z|[-+]\d\d:\d\d)$")
# What double quotes make of \alpha, \beta, \eta, \frac, \rho, \theta, \nabla and their like.
_ESCAPED_MATHS = re.compile(r"[\a\b\v\f\r\x1b\u2028]|[^\n\t]\t[a-z]|\nabla\b")


def read_spec(folder: Path, lock: Lock | None = None) -> Spec:
    return spec_of(read_document(folder / SPEC_FILE), lock)


def spec_of(document: Document, lock: Lock | None = None) -> Spec:
    """With a ``lock``, borrowed functions have the tests and points that they were locked with."""
    _read_hint_files(document)
    data = borrow_functions(document, lock)
    match data:
        case {"late": {"due": str(due)} as late}:
            # YAML reads a time as such only if it has seconds.
            late["due"] = _TIME.sub(lambda time: f"{time[1]}{time[2] or ':00'}{time[3]}", due)
    try:
        spec = msgspec.convert(data, Spec)
    except msgspec.ValidationError as error:
        raise document.error(*_explain(data, msgspec.inspect.type_info(Spec), (), error)) from None
    _check_prose(document, ("introduction",), spec.introduction)
    for name, variable in spec.variables.items():
        if name in spec.functions:
            raise document.error(("variables", name), f"{name} is a function too")
        spec.functions[name] = variable.as_function()
    spec.variables = {}
    if not spec.functions and not spec.own_tests:
        raise document.error(("functions",), "the file: missing the key `functions`")
    for name, function in spec.functions.items():
        if spec.source and not function.reference:
            function.reference = f"reference:{name}"
        _check_function(document, name, function)
    for name, question in spec.questions.items():
        if name in spec.functions:
            raise document.error(("questions", name), f"{name} is a function or a variable too")
        _check_prose(document, ("questions", name, "prompt"), question.prompt)
    return with_own_tests(spec, document.path.parent)


def _read_hint_files(document: Document) -> None:
    """Put the hints that a file lists in the place of its name, which ``hints`` is or holds."""
    for section in ("functions", "variables"):
        entries = document.data.get(section) if isinstance(document.data, dict) else None
        for name, entry in entries.items() if isinstance(entries, dict) else ():
            match entry:
                case {"hints": str() | list() as hints}:
                    items = [hints] if isinstance(hints, str) else hints
                    entry["hints"] = _hints(document, (section, name, "hints"), items)


def _hints(document: Document, at: Location, items: list[Any]) -> list[Any]:
    hints: list[Any] = []
    for position, item in enumerate(items):
        if not isinstance(item, str):
            hints.append(item)
            continue
        if not (path := document.path.parent / item).is_file():
            raise document.error((*at, position), f"hints: there is no file {item}")
        part = read_document(path)
        if not isinstance(part.data, list):
            raise part.error((), "a file of hints holds a list, each item beginning with -")
        for index, hint in enumerate(part.data):
            document.parts[(*at, len(hints))] = part, index
            hints.append(hint)
    return hints


def _explain(data: Any, shape: Any, at: Location, error: Exception) -> tuple[Location, str]:
    """Descend to the innermost value that is wrong: msgspec's own path omits mapping keys."""
    inspect = msgspec.inspect
    for option in shape.types if isinstance(shape, inspect.UnionType) else [shape]:
        option = option.type if isinstance(option, inspect.Metadata) else option
        if isinstance(option, inspect.StructType) and isinstance(data, dict):
            fields = {field.encode_name: field for field in msgspec.structs.fields(option.cls)}
            for key in data:
                if key not in fields:
                    return (*at, str(key)), f"unknown key {key!r}{nearest(key, fields)}"
            children = [(key, value, fields[key].type) for key, value in data.items()]
        elif isinstance(option, inspect.DictType) and isinstance(data, dict):
            children = [(key, value, _struct(option.value_type)) for key, value in data.items()]
        elif isinstance(option, inspect.ListType) and isinstance(data, list):
            children = [(key, value, _struct(option.item_type)) for key, value in enumerate(data)]
        elif isinstance(option, inspect.LiteralType) and isinstance(option.values[0], int):
            return at, f"{at[-1]} must be the number {option.values[-1]}, not {data!r}"
        elif isinstance(option, inspect.LiteralType):
            return at, f"{at[-1]} cannot be {data!r}{nearest(data, map(str, option.values))}"
        else:
            continue
        for key, value, kind in children:
            try:
                msgspec.convert(value, kind)
            except msgspec.ValidationError as inner:
                return _explain(value, inspect.type_info(kind), (*at, key), inner)
    subject = next((key for key in reversed(at) if isinstance(key, str)), "the file")
    return at, f"{subject}: {_FORMS.get(subject) or _reworded(error)}"


def _reworded(error: Exception) -> str:
    message = re.sub(r" - at `.*", "", str(error))
    if re.match(r"Expected `str`, got `(?!null)", message):
        message += "; put it in 'single quotes'"
    for theirs, ours in _WORDS.items():
        message = message.replace(theirs, ours)
    return message[0].lower() + message[1:]


def _struct(shape: Any) -> Any:
    return shape.cls if isinstance(shape, msgspec.inspect.StructType) else Any


def _check_function(document: Document, name: str, function: Function) -> None:
    at = ("functions", name)
    if not name.isidentifier() or keyword.iskeyword(name):
        raise document.error(at, f"{name!r} cannot be the name of a Python function")
    try:
        parameters = parse_signature(function.signature).parameters
    except ValueError as error:
        raise document.error((*at, "signature"), f"signature: {error}") from None
    for parameter in set(parameters) & _RESERVED:
        message = f"{parameter!r} has a meaning of its own in tests and rules; rename the parameter"
        raise document.error((*at, "signature"), message)
    has_calls = any(test.call for test in function.tests)
    for oracle, points in function.budget.items():
        if oracle not in parameters and not has_calls:
            message = f"{name} has no parameter {oracle!r}{nearest(oracle, parameters)}"
            raise document.error((*at, "budget", oracle), message)
        _check_rule(document, (*at, "budget", oracle), points)
    if function.reference and not PYTHON_NAME.fullmatch(function.reference):
        raise document.error((*at, "reference"), "write the reference as module:function")
    for position, rule in enumerate(function.require):
        _check_rule(document, (*at, "require", position), rule)
    for fact, rule in function.facts.items():
        _check_rule(document, (*at, "facts", fact), rule)
    for key in ("prompt", "promises", "erratum"):
        _check_prose(document, (*at, key), getattr(function, key))
    for position, hint in enumerate(function.hints):
        _check_prose(document, (*at, "hints", position, "say"), hint.say)
        _check_rule(document, (*at, "hints", position, "when"), hint.when)
        _check_rule(document, (*at, "hints", position, "always"), hint.always)
        if hint.credit is not None and not hint.mistakes:
            message = "credit goes to answers that behave as a known mistake; list `mistakes`"
            raise document.error((*at, "hints", position, "credit"), message)
    _check_expect(document, (*at, "expect"), function.expect)
    for position, test in enumerate(function.tests):
        here = (*at, "tests", position)
        if any(test.name == earlier.name for earlier in function.tests[:position]):
            raise document.error(here, f"{name} has two tests called {test.name!r}")
        _check_expect(document, (*here, "expect"), test.expect)
        if test.call and not PYTHON_NAME.fullmatch(test.call):
            raise document.error((*here, "call"), "write the call as module:function")


def _check_prose(document: Document, at: Location, text: str) -> None:
    if _ESCAPED_MATHS.search(text):
        raise document.error(at, "double quotes spoil backslashes; use 'single quotes' or >")


def _check_expect(document: Document, at: Location, expect: Expect | None) -> None:
    if expect is None:
        return
    if bool(expect.error) != (expect.at_most != ""):
        raise document.error(at, "error and at_most go together")
    if (expect.reference is not None) == bool(expect.error or expect.check):
        raise document.error(at, "expect takes reference alone, or error, check or both")
    for key in ("error", "at_most", "check"):
        _check_rule(document, (*at, key), getattr(expect, key))


def _check_rule(document: Document, at: Location, rule: str | float) -> None:
    if isinstance(rule, str) and rule and not PYTHON_NAME.fullmatch(rule):
        try:
            tree = ast.parse(f"({rule}\n)", mode="eval")
        except SyntaxError as error:
            message = f"{rule!r} is neither an expression nor module:function ({error.msg})"
            raise document.error(at, message) from None
        for node in ast.walk(tree):
            match node:
                # On whole numbers it would give a wrong number, and no error.
                case ast.BinOp(op=ast.BitXor(), right=ast.Constant()):
                    raise document.error(at, f"{rule!r}: a power is written **, not ^")


def borrow_functions(document: Document, lock: Lock | None) -> Any:
    """Return the document's data with every borrowed function written out."""
    data = document.data
    if not isinstance(data, dict) or not isinstance(data.get("functions"), dict):
        return data
    functions = {
        name: _borrow(document, name, entry, lock) if _is_borrowed(entry) else entry
        for name, entry in data["functions"].items()
    }
    # The lenders' introductions define words that their prompts use, such as "close".
    lenders = [entry["from"] for entry in data["functions"].values() if _is_borrowed(entry)]
    texts = [_lender(name).get("introduction", "").strip() for name in dict.fromkeys(lenders)]
    paragraphs = dict.fromkeys(part for text in texts for part in text.split("\n\n"))
    return {"introduction": "\n\n".join(paragraphs), **data, "functions": functions}


@cache
def _lender(name: str) -> Any:
    document = read_document(bundled_folder(name) / SPEC_FILE)
    _read_hint_files(document)
    return document.data


def _is_borrowed(entry: Any) -> bool:
    return isinstance(entry, dict) and "from" in entry


def _borrow(
    document: Document, name: str, entry: dict[str, Any], lock: Lock | None
) -> dict[str, Any]:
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
    if lock and "tests" not in entry:
        function["tests"] = _as_locked(function["tests"], name, lock)
    if lock and name not in lock.borrowed_credit:
        # It was locked before anything could earn credit.
        function["slips"] = 0.0
    if lock and "hints" not in entry:
        # An upgrade may change a lender's credit, and must not change any grade.
        locked = lock.borrowed_credit.get(name, {})
        for hint in function.get("hints", []):
            hint["credit"] = locked.get(hint["name"]) if hint.get("mistakes") else None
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


def lent_points(origin: str, name: str) -> dict[str, float]:
    """The points of each test that a bundled function has today."""
    return {test["name"]: test["points"] for test in _lender(origin)["functions"][name]["tests"]}


def lent_credit(origin: str, name: str) -> dict[str, float]:
    """The credit of each hint that a bundled function has today."""
    hints = _lender(origin)["functions"][name].get("hints", [])
    return {hint["name"]: hint["credit"] for hint in hints if "credit" in hint}


def _as_locked(tests: list[dict[str, Any]], name: str, lock: Lock) -> list[dict[str, Any]]:
    """An upgrade may add, rename or reweigh a lender's tests, and must not change any grade."""
    points = lock.borrowed.get(name) or first_points(name)
    if points.keys() != lock.tests.get(name, {}).keys():
        return tests
    current = {test["name"]: test for test in tests}
    return [{**current.get(title, {}), "name": title, "points": points[title]} for title in points]


def _qualified(data: Any, origin: str) -> Any:
    """Make each module:function name the folder that it came from."""
    if isinstance(data, dict):
        return {_qualified(key, origin): _qualified(value, origin) for key, value in data.items()}
    if isinstance(data, list):
        return [_qualified(item, origin) for item in data]
    return f"{origin}/{data}" if isinstance(data, str) and PYTHON_NAME.fullmatch(data) else data


def json_schema() -> str:
    schema = msgspec.json.schema(Spec)
    definitions = schema["$defs"]
    written = definitions["Function"]
    for internal in ("origin", "overrides", "variable", "secret"):
        del written["properties"][internal]
    del definitions["Expect"]["properties"]["call"], definitions["Test"]["properties"]["own"]
    for internal in ("pieces", "locked", "seed", "seed_variable"):
        del definitions["OwnTests"]["properties"][internal]
    del definitions["Piece"]
    hint, file = written["properties"]["hints"]["items"], {"type": "string"}
    for owner in (written, definitions["Variable"]):
        owner["properties"]["hints"] = {
            "type": ["array", "string"],
            "items": {"anyOf": [hint, file]},
        }
    borrowed = {
        **written,
        "description": "A function of a bundled assignment, with any keys replaced.",
        "properties": {
            "from": {"enum": bundled_names()},
            "points": {"type": "number", "minimum": 0},
            "waive": {"type": ["string", "array"]},
            **written["properties"],
        },
        "required": ["from"],
    }
    definitions["Function"] = {"anyOf": [written, borrowed]}
    return json.dumps(schema, indent=2) + "\n"
