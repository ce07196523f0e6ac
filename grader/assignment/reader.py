"""Turn assignment.yaml into a checked Spec, or an error that names the line."""

import ast
import json
import keyword
import re
from pathlib import Path

import msgspec
from msgspec import inspect

from grader.assignment.borrowing import borrow_functions
from grader.assignment.document import Document, Location, nearest, read_document, read_hint_files
from grader.assignment.folder import SPEC_FILE, bundled_names
from grader.assignment.lockfile import Lock
from grader.assignment.own_tests import with_own_tests
from grader.assignment.spec import (
    OUTCOME_NAMES,
    PYTHON_NAME,
    Expect,
    Function,
    Hint,
    Spec,
    parse_signature,
)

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
    read_hint_files(document)
    data = borrow_functions(document, lock)
    match data:
        case {"late": {"due": str(due)} as late}:
            # YAML reads a time as such only if it has seconds.
            late["due"] = _TIME.sub(lambda time: f"{time[1]}{time[2] or ':00'}{time[3]}", due)
    try:
        spec = msgspec.convert(data, Spec)
    except msgspec.ValidationError as error:
        raise document.error(*_explain(data, Spec, (), error)) from None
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


def _explain(data: object, kind: object, at: Location, error: Exception) -> tuple[Location, str]:
    """Descend to the innermost value that is wrong: msgspec's own path omits mapping keys."""
    shape = inspect.type_info(kind)
    for option in shape.types if isinstance(shape, inspect.UnionType) else [shape]:
        option = option.type if isinstance(option, inspect.Metadata) else option
        if isinstance(option, inspect.LiteralType):
            if isinstance(option.values[0], int):
                return at, f"{at[-1]} must be the number {option.values[-1]}, not {data!r}"
            return at, f"{at[-1]} cannot be {data!r}{nearest(data, map(str, option.values))}"
        if isinstance(option, inspect.StructType) and isinstance(data, dict):
            valid = option.cls.__struct_fields__
            for key in data:
                if key not in valid:
                    return (*at, str(key)), f"unknown key {key!r}{nearest(key, valid)}"
        for key, value, wanted in _children(data, option):
            try:
                msgspec.convert(value, wanted)
            except msgspec.ValidationError as inner:
                return _explain(value, wanted, (*at, key), inner)
    subject = next((key for key in reversed(at) if isinstance(key, str)), "the file")
    return at, f"{subject}: {_FORMS.get(subject) or _reworded(error)}"


def _children(data: object, shape: inspect.Type) -> list[tuple[str | int, object, object]]:
    """The key, the value and the wanted type of each item in a mapping or a list."""
    match shape, data:
        case inspect.StructType(cls), dict(items):
            types = {field.name: field.type for field in msgspec.structs.fields(cls)}
            return [(key, value, types[key]) for key, value in items.items()]
        case inspect.DictType(value_type=inspect.StructType(cls)), dict(items):
            return [(key, value, cls) for key, value in items.items()]
        case inspect.ListType(inspect.StructType(cls)), list(listed):
            return [(index, value, cls) for index, value in enumerate(listed)]
    return []


def _reworded(error: Exception) -> str:
    message = re.sub(r" - at `.*", "", str(error))
    if re.match(r"Expected `str`, got `(?!null)", message):
        message += "; put it in 'single quotes'"
    for theirs, ours in _WORDS.items():
        message = message.replace(theirs, ours)
    return message[0].lower() + message[1:]


def _check_function(document: Document, name: str, function: Function) -> None:
    at = ("functions", name)
    if not name.isidentifier() or keyword.iskeyword(name):
        raise document.error(at, f"{name!r} cannot be the name of a Python function")
    _check_parameters(document, name, function)
    if function.reference and not PYTHON_NAME.fullmatch(function.reference):
        raise document.error((*at, "reference"), "write the reference as module:function")
    for position, rule in enumerate(function.require):
        _check_rule(document, (*at, "require", position), rule)
    for fact, rule in function.facts.items():
        _check_rule(document, (*at, "facts", fact), rule)
    for key in ("prompt", "promises", "erratum"):
        _check_prose(document, (*at, key), getattr(function, key))
    for position, hint in enumerate(function.hints):
        _check_hint(document, (*at, "hints", position), hint)
    _check_expect(document, (*at, "expect"), function.expect)
    for position, test in enumerate(function.tests):
        here = (*at, "tests", position)
        if any(test.name == earlier.name for earlier in function.tests[:position]):
            raise document.error(here, f"{name} has two tests called {test.name!r}")
        _check_expect(document, (*here, "expect"), test.expect)
        if test.call and not PYTHON_NAME.fullmatch(test.call):
            raise document.error((*here, "call"), "write the call as module:function")


def _check_parameters(document: Document, name: str, function: Function) -> None:
    """Check the signature, and the budgets that name its parameters."""
    at = ("functions", name)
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


def _check_hint(document: Document, at: Location, hint: Hint) -> None:
    _check_prose(document, (*at, "say"), hint.say)
    _check_rule(document, (*at, "when"), hint.when)
    _check_rule(document, (*at, "always"), hint.always)
    if hint.credit is not None and not hint.mistakes:
        message = "credit goes to answers that behave as a known mistake; list `mistakes`"
        raise document.error((*at, "credit"), message)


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
