"""The shape of assignment.yaml. The JSON Schema for editors is generated from these classes."""

import ast
import re
import typing
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from grader.source.lab.own_tests import OwnTests

# module:function, which in a borrowed function has its assignment's name and a slash in front.
PYTHON_NAME = re.compile(r"(?:([\w-]+)/)?([A-Za-z_][\w.]*):([A-Za-z_]\w*)")

# What checks and symptoms can use beside a case's values.
OUTCOME_NAMES = ("result", "expected", "trace", "passed", "raised")

_PROSE = {"title", "introduction", "prompt", "promises", "erratum", "name", "say", "rubric"}
_NO_PYTHON = {*_PROSE, "seed", "allow_in_kit"}

# What strategies know of a case's answer.
FACTS = ("answer", "because", "witness", "x_star", "f_star")
# The value that marks a secret variable's public case, which has no expected result.
TYPE_ONLY = "type_only"

Points = Annotated[float, Meta(ge=0, le=1e6)]
Count = Annotated[int, Meta(ge=0, le=500)]
Tolerance = Annotated[float, Meta(ge=0, le=1e6)]
Share = Annotated[float, Meta(ge=0, le=1)]
Name = Annotated[str, Meta(min_length=1)]
Problem = Literal["value", "type", "shape", "raised", "modified", "budget", "stopped", "state"]

ARRAY_KINDS = {"Vector": 1, "Matrix": 2, "Trajectory": 2, "Array": None}
KINDS = ["bool", "int", "float", "str", "list", "tuple", "dict", "None", *ARRAY_KINDS]
_ARRAY_ANNOTATION = re.compile(r"\b(?:\w+\.)*(?:ndarray|NDArray(?:\[[^]]*\])?|ArrayLike)")
# Annotations may hold these too. They say nothing that the grader checks.
_OTHER_TYPES = {*typing.__all__, "typing", "np", "numpy", "callable", "object", "set", "range"}


class Section(Struct, forbid_unknown_fields=True, kw_only=True, omit_defaults=True):
    """A mapping in the YAML. A key that it does not declare is an error."""


class Closeness(Section):
    """Each entry may be off by max(atol, rtol * the largest expected entry in size).

    With neither given, both are 1e-7. With one given, the other is 0.
    """

    rtol: Tolerance | None = None
    atol: Tolerance | None = None
    # What a right answer is free to choose.
    up_to: Literal["sign", "order", "scale"] | None = None


class Expect(Section):
    """How a result is judged: against the reference, against a bound, or by a function."""

    reference: Closeness | None = None
    error: str = ""
    at_most: str | float = ""
    # The relative slack that ``at_most`` gets for rounding.
    slack: Tolerance = 1e-6
    check: str = ""
    # Set from the test's own ``call``, since a result is judged as it was obtained.
    call: str = ""


class Test(Section):
    """A named group of cases, passed or failed whole."""

    name: Name
    points: Points
    given: dict[str, Any] | list[dict[str, Any]] = []
    # How many cases each entry of ``given`` supplies, unless it says so itself.
    public: Count = 3
    hidden: Count = 5
    cases: list[dict[str, Any]] = []
    hidden_cases: list[dict[str, Any]] = []
    expect: Expect | None = None
    # A function of the author's that uses the student's, beside it, and returns what it saw.
    call: str = ""
    # Gives everyone the points.
    waive: bool = False
    # Set by ``own_tests``: it is one of the source's own tests, and has no cases.
    own: bool = False

    @property
    def entries(self) -> list[dict[str, Any]]:
        return self.given if isinstance(self.given, list) else [self.given]


class Hint(Section):
    """What to say to an answer that behaves as one of the ``mistakes``, or shows the symptom."""

    name: Name
    say: Name
    problem: Problem | list[Problem] = "value"
    # Must hold on the failing case.
    when: str = ""
    # Must hold on every public case of the function, passed or failed.
    always: str = ""
    mistakes: list[str] = []
    # The share of the function's points for behaving as one of those on every case.
    credit: Share | None = None

    @property
    def has_symptom(self) -> bool:
        return bool(self.when or self.always) or self.problem != "value"


class Function(Section):
    """One function that students write."""

    signature: Name
    prompt: Name
    tests: Annotated[list[Test], Meta(min_length=1)]
    reference: str = ""
    # The handout's account of what the cases promise, and where grading departs from lectures.
    promises: str = ""
    erratum: str = ""
    # Expressions that every case must meet, checked when it is locked.
    require: list[str] = []
    # Values worked out when a case is locked, so that a symptom can use an answer without
    # holding its formula.
    facts: dict[str, str] = {}
    budget: dict[str, str | int] = {}
    seconds: Annotated[float, Meta(gt=0, le=600)] = 2.0
    expect: Expect | None = None
    forbid: list[str] = []
    plot: Literal["convergence", "path", "chord"] | None = None
    hints: list[Hint] = []
    # Replaces the assignment's.
    slips: Share | None = None
    # The ids of cases that no longer count.
    withdraw: list[str] = []
    # Set by ``from``: the lending assignment, and the keys given here that shape cases.
    origin: str = ""
    overrides: dict[str, Any] = {}
    # Set by ``variables``: the name's value is graded, and is not called.
    variable: bool = False
    secret: bool = False

    def expect_of(self, test: Test) -> Expect:
        expect = test.expect or self.expect or Expect(reference=Closeness())
        return structs.replace(expect, call=test.call) if test.call else expect


class Variable(Section):
    """One value that students work out and assign to a name."""

    type: Name
    points: Points
    prompt: Name
    reference: str = ""
    expect: Expect | None = None
    hints: list[Hint] = []
    # Kits then check only that it is set, and of the right type.
    secret: bool = False
    waive: bool = False

    def as_function(self) -> Function:
        """Return the form in which it is locked, graded and reported, like any function."""
        test = Test(name="value", points=self.points, cases=[{}], waive=self.waive)
        if self.secret:
            test.cases, test.hidden_cases = [{TYPE_ONLY: True}], [{}]
        return Function(
            signature=f"() -> {self.type}",
            prompt=self.prompt,
            tests=[test],
            reference=self.reference,
            expect=self.expect,
            hints=self.hints,
            variable=True,
            secret=self.secret,
        )


class Question(Section):
    """A written answer, which a person marks. ``rubric`` gives the points of each item."""

    points: Points
    prompt: Name
    rubric: dict[str, Annotated[float, Meta(ge=-1e6, le=1e6)]] = {}


class Late(Section):
    """A late policy. The penalty is a percentage of the score for each day begun."""

    due: Annotated[datetime, Meta(tz=True)]
    percent_a_day: Annotated[float, Meta(ge=0, le=100)]
    grace_minutes: Annotated[float, Meta(ge=0, le=1e6)] = 0


class Spec(Section):
    """A whole assignment."""

    grader: Literal[1]
    title: Name
    functions: dict[str, Function] = {}
    # Once the file has been read, these are among the functions.
    variables: dict[str, Variable] = {}
    questions: dict[str, Question] = {}
    # A notebook or script with solution markers: the reference and, stripped, the starter.
    source: str = ""
    own_tests: OwnTests | None = None
    # The staff's modules, data and folders, which students' code may read.
    files: list[str] = []
    file: Annotated[str, Meta(pattern=r"^[A-Za-z_]\w*\.py$")] = "solution.py"
    introduction: str = ""
    # Without one, cases are drawn from a secret that is never stored.
    seed: int | str | None = None
    packages: list[str] = []
    visibility: Literal["visible", "hidden", "after_due_date", "after_published"] = (
        "after_published"
    )
    late: Late | None = None
    # What the gate would stop, and is meant: each entry as its message spells it.
    allow_in_kit: list[str] = []
    # The share of a function's points for an answer that is right but for its form.
    slips: Share = 0.0

    def slips_of(self, function: Function) -> float:
        return self.slips if function.slips is None else function.slips


def python_names(data: object) -> set[str]:
    """Every module:function in some part of a Spec, but for its prose."""
    if isinstance(data, Struct):
        data = [value for key, value in structs.asdict(data).items() if key not in _NO_PYTHON]
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        return {name for item in data for name in python_names(item)}
    return {data} if isinstance(data, str) and PYTHON_NAME.fullmatch(data) else set()


@dataclass(frozen=True)
class Signature:
    """Annotations and defaults are text. ``kinds`` lacks parameters with none, such as oracles."""

    parameters: tuple[str, ...]
    kinds: dict[str, str]
    returns: str
    defaults: dict[str, str]
    keyword_only: frozenset[str]


@cache
def parse_signature(text: str) -> Signature:
    """Raise ValueError if ``text`` is not like ``(x: Vector, n: int = 1) -> float``."""
    try:
        (definition,) = ast.parse(f"def function{text}: pass").body
    except (SyntaxError, ValueError):
        raise ValueError("write it like (x: Vector, n: int) -> float") from None
    assert isinstance(definition, ast.FunctionDef)
    arguments = definition.args
    positional, keyword_only = arguments.posonlyargs + arguments.args, arguments.kwonlyargs
    defaults = [
        *zip(reversed(positional), reversed(arguments.defaults), strict=False),
        *zip(keyword_only, arguments.kw_defaults, strict=True),
    ]
    kinds = {each.arg: _kind(each.annotation) for each in positional + keyword_only}
    return Signature(
        parameters=tuple(kinds),
        kinds={name: kind for name, kind in kinds.items() if kind},
        returns=_kind(definition.returns),
        defaults={each.arg: ast.unparse(default) for each, default in defaults if default},
        keyword_only=frozenset(each.arg for each in keyword_only),
    )


def _kind(annotation: ast.expr | None) -> str:
    """Return an annotation in terms of ``KINDS``, or "" if it cannot be put in them."""
    if annotation is None:
        return ""
    text = _ARRAY_ANNOTATION.sub("Array", ast.unparse(annotation))
    nodes = list(ast.walk(ast.parse(text)))
    others = {node.id for node in nodes if isinstance(node, ast.Name)} - set(KINDS)
    for name in sorted(others - _OTHER_TYPES):
        raise ValueError(f"{name} is not a type here; use {', '.join(KINDS)}")
    is_quoted = "'" in text
    return "" if others or is_quoted else text
