"""The handout, as Markdown and as a page: what all tasks share, once, and then each task."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2

from grader.assignment.assignment import Assignment
from grader.assignment.spec import PYTHON_NAME, Function, Question, Spec, Test
from grader.course.outputs.prose import Prose, prose_style
from grader.gate.secrets import marked_files
from grader.judge.grade import total
from grader.reports.html import Templates
from grader.reports.text import points
from grader.source.lab.lab import Lab
from grader.source.lab.placeholders import shown_pictures, stripped_prose
from grader.source.notebook import Pictures
from grader.submission.writing import heading

TEMPLATES = Path(__file__).with_name("templates")
# What the names in a signature mean. In Python each is np.ndarray.
ARRAY_TYPES = {
    "Vector": "a float array of shape (d,)",
    "Matrix": "a float array with two axes",
    "Trajectory": "a matrix with a row for each point, in the order visited",
    "Array": "a NumPy array of any shape",
}
_DEFAULT_TOLERANCE = 1e-7
_FREEDOMS = {"sign": "Either sign", "order": "Any order", "scale": "Any nonzero multiple"}


class HandoutSection(NamedTuple):
    anchor: str
    text: str


class _UsualLimits(NamedTuple):
    """The limits that most tasks have. They are said once, and a task says only what differs."""

    tolerance: str
    seconds: float


def handout(assignment: Assignment) -> str:
    """Return the kit's README."""
    return "\n\n".join(section.text for section in _sections(assignment)) + "\n"


def handout_page(assignment: Assignment) -> str:
    """Return the same as one HTML file, which shows its maths without a network."""
    prose, lab = Prose(trusted=True), assignment.modules.lab

    def html(text: str) -> str:
        pictures = quoted_pictures(lab, text) if lab else {}
        addresses = {
            name: f"data:{kind};base64,{''.join(data)}"
            for name, forms in pictures.items()
            for kind, data in forms.items()
        }
        return prose.html(text, addresses)

    return _render(
        "handout.html",
        title=assignment.spec.title,
        sections=_sections(assignment),
        html=html,
        styles=[Templates().asset("shared.css"), prose_style()],
    )


def quoted_pictures(lab: Lab, text: str) -> Pictures:
    """Return the pictures of the source's cells whose words this text quotes, as a prompt does."""
    words = " ".join(text.split())
    return {
        name: picture
        for cell in lab.cells
        if cell.attachments and " ".join(stripped_prose(cell, "").split()) in words
        for name, picture in shown_pictures(cell).items()
    }


def function_section(assignment: Assignment, name: str) -> HandoutSection:
    """Return all that a student is told about one function, class or variable."""
    function = assignment.spec.functions[name]
    kind = _return_type(function)
    values = {"name": name, "function": function, "is_class": is_class(assignment, name)}
    text = task_text(assignment.spec, function)
    return HandoutSection(name.lower(), _render("function.md", **values, kind=kind, text=text))


def task_text(spec: Spec, function: Function) -> str:
    """Return the prompt, and all that holds for this task alone."""
    return "\n\n".join(filter(None, [function.prompt.strip(), own_rules(spec, function)]))


def own_rules(spec: Spec, function: Function) -> str:
    """Return what can cost a point in this task and not in all, and then what it promises."""
    paragraphs = [" ".join(_limits(function, _usual(spec)))]
    if function.erratum:
        paragraphs.append(f"**Caution.** {function.erratum.strip()}")
    if function.promises:
        paragraphs.append(f"**You may assume:** {function.promises.strip()}")
    return "\n\n".join(filter(None, paragraphs))


def shared_rules(assignment: Assignment) -> str:
    spec = assignment.spec
    functions = [function for function in spec.functions.values() if _with_cases(function)]
    slips = map(spec.slips_of, functions)
    return _render(
        "rules.md",
        spec=spec,
        usual=_usual(spec),
        array_types=array_types(spec),
        has_budgets=any(function.budget for function in functions),
        gives_credit=any(slips) or any(hint.credit for each in functions for hint in each.hints),
    )


def question_text(name: str, question: Question) -> str:
    """The heading under which answers are looked for, and the prompt. The rubric is the staff's."""
    return f"{heading(name)}\n\n**{_in_points(question.points)}.** {question.prompt.strip()}"


def notebook_name(spec: Spec) -> str:
    return Path(spec.file).with_suffix(".ipynb").name


def is_class(assignment: Assignment, name: str) -> bool:
    function = assignment.spec.functions[name]
    return bool(function.reference) and inspect.isclass(
        assignment.modules.value(function.reference)
    )


def with_self(signature: str) -> str:
    """Turn the signature with which a class is called into that of its ``__init__``."""
    rest = signature.strip().removeprefix("(").lstrip()
    parameters = re.sub(r"\)\s*->.*", ")", rest, flags=re.S)
    return f"(self{parameters}" if rest.startswith(")") else f"(self, {parameters}"


def array_types(spec: Spec) -> dict[str, str]:
    """The array types that the assignment's signatures use, with their meanings."""
    signatures = " ".join(function.signature for function in spec.functions.values())
    return {
        name: text for name, text in ARRAY_TYPES.items() if re.search(rf"\b{name}\b", signatures)
    }


def _sections(assignment: Assignment) -> list[HandoutSection]:
    spec = assignment.spec
    values = {
        "assignment": assignment,
        "spec": spec,
        "notebook": notebook_name(spec),
        "first": next(iter(spec.functions)),
        "modules": [each.path.name for each in marked_files(assignment)[1:]],
    }
    return [
        HandoutSection("top", _render("opening.md", **values)),
        HandoutSection("rules-for-every-task", shared_rules(assignment)),
        *(function_section(assignment, name) for name in spec.functions),
        *(
            HandoutSection(_anchor(name), question_text(name, q))
            for name, q in spec.questions.items()
        ),
        HandoutSection("running-the-tests", _render("running.md", **values)),
    ]


def _anchor(question: str) -> str:
    """The address that GitHub and editors give to a question's heading."""
    return "question-" + re.sub(r"[^\w-]", "", question.lower().replace(" ", "-"))


def _usual(spec: Spec) -> _UsualLimits:
    functions = [each for each in spec.functions.values() if _with_cases(each)]
    tolerances = Counter(text for function in functions for text in _tolerances(function))
    seconds = Counter(function.seconds for function in functions if not function.variable)
    return _UsualLimits(
        max(tolerances, key=tolerances.__getitem__, default=""),
        max(seconds, key=seconds.__getitem__, default=0),
    )


def _with_cases(function: Function) -> list[Test]:
    """The tests that limits apply to: not those without points, nor a notebook's own."""
    return [test for test in function.tests if test.points and not test.own]


def _limits(function: Function, usual: _UsualLimits) -> Iterator[str]:
    tests = _with_cases(function)
    if function.budget:
        asked = [f"`{name}` at {_budget(limit)} points" for name, limit in function.budget.items()]
        yield f"**Budget:** call {', and '.join(asked)}."
    for tolerance, names in _tolerances(function).items():
        where = "" if len(names) == len(tests) else f"in {_quoted(names)}, "
        if tolerance != usual.tolerance:
            yield f"**Rounding:** {where}{tolerance}."
    references = filter(None, (function.expect_of(test).reference for test in tests))
    for freedom in sorted({each.up_to for each in references if each.up_to}):
        yield f"{_FREEDOMS[freedom]} is right."
    if tests and not function.variable and function.seconds != usual.seconds:
        yield f"**Time:** {points(function.seconds)} s a call."
    if function.forbid:
        yield f"**Do not use** {_as_code(function.forbid)}."
    if function.secret and tests:
        yield "The kit checks only that your value has the right type."


def _return_type(function: Function) -> str:
    return function.signature.partition("->")[2].strip()


def _tolerances(function: Function) -> dict[str, list[str]]:
    """Say how close the numbers must be, with the names of the tests for which that holds."""
    if _return_type(function) in ("bool", "int", "str"):
        return {}
    found: dict[str, list[str]] = {}
    for test in _with_cases(function):
        if closeness := function.expect_of(test).reference:
            found.setdefault(_tolerance(closeness.atol, closeness.rtol), []).append(test.name)
    return found


def _tolerance(atol: float | None, rtol: float | None) -> str:
    if atol is None and rtol is None:
        atol = rtol = _DEFAULT_TOLERANCE
    if not rtol:
        return f"each number may be off by {atol:g}" if atol else "each number must be exact"
    text = f"each number may be off by {rtol:g} times the largest in its array"
    if atol:
        text += f", or by {atol:g} if that is more"
    return text.replace("e-0", "e-")


def _in_points(worth: float) -> str:
    return "1 point" if worth == 1 else f"{points(worth)} points"


def _quoted(names: list[str]) -> str:
    return " and ".join(f'"{name}"' for name in names)


def _as_code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _worth(function: Function) -> float:
    return total(test.points for test in function.tests)


def _budget(limit: str | int) -> str:
    """A formula can be shown, but the name of the instructor's function would mean nothing."""
    return "a limited number of" if PYTHON_NAME.fullmatch(str(limit)) else f"no more than `{limit}`"


def _render(template: str, **values: object) -> str:
    return _ENVIRONMENT.get_template(template).render(values).strip()


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    autoescape=jinja2.select_autoescape(["html"]),
)
_ENVIRONMENT.filters.update(
    points=points,
    in_points=_in_points,
    worth=_worth,
    anchor=_anchor,
    with_self=with_self,
    code=_as_code,
    cell=lambda text: " ".join(text.split()).replace("|", r"\|"),
)
