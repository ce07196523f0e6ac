"""Sort a notebook's calls by their form, and write a ``call`` for each that needs one."""

import inspect
import re
import textwrap
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.assignment.spec import FACTS, OUTCOME_NAMES, PYTHON_NAME
from grader.cases.drawing.ranges import Values
from grader.draft.oracles import Callback, stand_in_text
from grader.draft.recording import RecordedCall, RecordedUse
from grader.draft.values import Unjudgeable, is_plain

_RESERVED = {*FACTS, *OUTCOME_NAMES, "public", "hidden", "where", "copy", "itertools", "np", "seen"}
_GENERATORS = {np.random.Generator: "default_rng", np.random.RandomState: "RandomState"}
_MOST_ITEMS = 20
_OPTIONAL_KEY = re.compile(
    r"""(\w+)\.(?:get|setdefault)\(\s*["'](\w+)["'],\s*(\d+\.?\d*(?:e-?\d+)?)\s*\)"""
)
TOLERANCE = re.compile(r"tol|^eps|thresh", re.I)

# What calls.py begins with. A worker is sent only the parts that its call needs.
CALLS_OPENING = '''"""These run beside the student's code, and return what they saw."""

import copy
import itertools

import numpy as np


def numbers(value):
    """Return all the numbers in a result, in order."""
    if isinstance(value, float):
        return [value]
    if isinstance(value, dict):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, (list, tuple)):
        return [number for item in value for number in numbers(item)]
    return np.ravel(value).tolist()


def rows(run, count):
    """Return a row of numbers for each run."""
    return np.array([numbers(run()) for _ in range(count)], float)
'''


@dataclass(frozen=True)
class Form:
    """Uses that pass the same kinds of value to the same parameters, and their values by name."""

    name: str
    uses: list[RecordedUse]
    values: list[Values]
    # The object's attributes that the notebook looks at.
    attributes: list[str]
    # What students see of the definition.
    given_code: str
    # The positions in a returned tuple that are compared, if not all are.
    compared: tuple[int, ...] = ()

    @property
    def needs_a_call(self) -> bool:
        first = self.uses[0]
        kinds = {each.kind for each in first.steps[0].signature.parameters.values()}
        return bool(
            first.made is not None
            or len(first.steps) > 1
            or self._changed
            or self.compared
            or kinds & {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}
            or isinstance(first.steps[0].result, Iterator)
            or any(type(value) in _GENERATORS for value in first.steps[0].arguments.values())
        )

    @property
    def _changed(self) -> list[str]:
        changed = {each for use in self.uses for each in use.changed}
        return [own_name(parameter, position) for position, parameter in sorted(changed)]

    def call_text(self, title: str) -> str:
        """Return a function that does what the notebook did, with a case's values."""
        use = self.uses[0]
        lines = [f"{name} = copy.deepcopy({name})" for name in self._changed]
        first, *later = use.steps
        opening = f"{self.name}({self._arguments(first, 0)})"
        if use.made is None and not later:
            lines += self._single(opening, first)
        else:
            lines += [f"made = {opening}", "seen = {}", *self._later(later), "return seen"]
        parameters = ", ".join([self.name, *self.values[0]])
        return f"def {title}({parameters}):\n" + textwrap.indent("\n".join(lines), "    ")

    def draws_text(self, title: str, once: str, count: int) -> str:
        """Return a function that repeats the call ``once``, with a row for each result."""
        parameters = ", ".join([self.name, *self.values[0]])
        body = f"def run():\n    return {once}({parameters})\n\nreturn rows(run, {count})"
        return f"def {title}({parameters}):\n{textwrap.indent(body, '    ')}"

    def _single(self, call: str, step: RecordedCall) -> list[str]:
        if isinstance(step.result, Iterator):
            return [f"return list(itertools.islice({call}, {_MOST_ITEMS}))"]
        if step.result is None and self._changed:
            return [call, f"return {', '.join(self._changed)}"]
        if self.compared:
            items = ", ".join(f"returned[{position}]" for position in self.compared)
            return [f"returned = {call}", f"return {items}"]
        return [f"return {call}"]

    def _later(self, steps: list[RecordedCall]) -> Iterator[str]:
        shown = False
        for position, step in enumerate(steps, 1):
            method = "" if step.method == "__call__" else f".{step.method}"
            call = f"made{method}({self._arguments(step, position)})"
            label = f"call {position}{method and ', of ' + step.method}"
            if step.result is not None and is_plain(step.result):
                yield f'seen["{label}"] = copy.deepcopy({call})'
                shown = True
                continue
            yield call
            for name in self._changed:
                yield f'seen["{name} after {label}"] = copy.deepcopy({name})'
        for attribute in self.attributes:
            yield f'seen["{attribute} at the end"] = made.{attribute}'
        if not (shown or self._changed or self.attributes):
            raise Unjudgeable("the notebook never looks at a result or an attribute of it")

    def _arguments(self, step: RecordedCall, position: int) -> str:
        """Pass by position for as long as that is possible, since names are the student's own."""
        parts, by_position = [], True
        for name, parameter in step.signature.parameters.items():
            text = own_name(name, position)
            if generator := _GENERATORS.get(type(step.arguments.get(name))):
                text = f"np.random.{generator}(np.random.randint(2**31))"
            elif text not in self.values[0]:
                by_position = False
                continue
            if parameter.kind is parameter.VAR_POSITIONAL:
                parts.append(f"*{text}")
            elif parameter.kind is parameter.VAR_KEYWORD:
                parts.append(f"**{text}")
            elif by_position and parameter.kind is not parameter.KEYWORD_ONLY:
                parts.append(text)
            else:
                parts.append(f"{name}={text}")
        return ", ".join(parts)

    def without_counts(self) -> "Form":
        """For a function that stops at a tolerance: right answers may stop a step apart."""
        result = self.uses[0].steps[0].result
        items = result if isinstance(result, tuple) else (result,)
        compared = tuple(n for n, item in enumerate(items) if type(item) not in (int, list))
        if not compared:
            raise Unjudgeable("it returns its steps, and right answers may stop a step apart")
        return replace(self, compared=compared) if len(compared) < len(items) else self

    def with_options(self) -> "Form":
        """Return the form that also passes the optional settings that the notebook left alone."""
        step = self.uses[0].steps[0]
        defaults = {
            own_name(name): parameter.default
            for name, parameter in step.signature.parameters.items()
            if name not in step.arguments and _is_an_option(name, parameter.default)
        }
        return replace(self, values=[self._with_keys(each) | defaults for each in self.values])

    def _with_keys(self, values: Values) -> Values:
        """Add to each dictionary the keys that the function looks up with a default."""
        values = dict(values)
        for name, key, default in _OPTIONAL_KEY.findall(self.given_code):
            if isinstance(values.get(name), dict) and _is_an_option(key, float(default)):
                number = int(default) if default.isdigit() else float(default)
                values[name] = {key: number} | values[name]
        return values


def _is_an_option(name: str, default: Any) -> bool:
    """Right answers differ where a tolerance or a generous cap on the steps is what stops them."""
    if isinstance(default, float):
        return not TOLERANCE.search(name)
    return isinstance(default, int) and abs(default) <= 12


def own_name(parameter: str, position: int = 0) -> str:
    """The name under which a case holds a step's argument."""
    if position:
        return f"{parameter}_{position}"
    return f"{parameter}_" if parameter in _RESERVED else parameter


class Oracles:
    """The text of oracles.py, which grows as calls need its functions."""

    def __init__(self, module: str) -> None:
        self.module = module
        self._names: dict[str, str] = {}

    def name_of(self, parameter: str, text: str) -> str:
        if text not in self._names:
            taken = set(self._names.values())
            names = (parameter, *(f"{parameter}_{n}" for n in range(2, len(taken) + 2)))
            self._names[text] = next(name for name in names if name not in taken)
        return f"{self.module}:{self._names[text]}"

    def function(self, value: Any) -> Any:
        """Return the function that a case's value names, or None."""
        if not (isinstance(value, str) and value.startswith(f"{self.module}:")):
            return None
        names: Values = {}
        exec(self.text(value), names)
        return names[value.partition(":")[2]]

    def text(self, used: str) -> str:
        """Return the file, with the functions that ``used`` names, or "" if there are none."""
        definitions = [
            re.sub(r"\boracle\(", f"{name}(", text)
            for text, name in self._names.items()
            if re.search(rf"{self.module}:{name}\b", used)
        ]
        opening = '"""The functions that cases pass. A failure shows them."""\n\n'
        imports = "import math\n\nimport numpy as np"
        return opening + "\n\n\n".join([imports, *definitions]) + "\n" if definitions else ""


def forms_of(
    name: str, uses: Sequence[RecordedUse], oracles: Oracles, shown: str, given_code: str
) -> list[Form]:
    """Return the forms, commonest first. ``shown`` is the code that students and tests see."""
    groups: dict[Hashable, list[tuple[RecordedUse, Values]]] = {}
    refusal = Unjudgeable("the notebook never calls it")
    for use in (turn for made in uses if made.steps for turn in _turns(made)):
        try:
            values = _values(use, oracles)
        except Unjudgeable as error:
            refusal = error
            continue
        # Arguments that gave True often have a structure that those that gave False lack.
        verdict = use.steps[0].result if isinstance(use.steps[0].result, bool) else None
        methods = tuple(step.method for step in use.steps)
        kinds = tuple((key, _kind(value)) for key, value in sorted(values.items()))
        groups.setdefault((methods, kinds, verdict), []).append((use, values))
    if not groups:
        raise refusal
    forms = [
        Form(
            name,
            [u for u, _ in group],
            [v for _, v in group],
            _attributes(group[0][0], shown),
            given_code,
        )
        for group in groups.values()
    ]
    return sorted(forms, key=lambda form: (-len(form.uses[0].steps), -len(form.uses)))


def _turns(use: RecordedUse) -> Iterator[RecordedUse]:
    """Yield the use, and then with a method's calls in other orders, so that they share a range."""
    yield use
    first, *later = use.steps
    if len({step.method for step in later}) == 1:
        for start in range(1, len(later)):
            yield replace(use, steps=[first, *later[start:], *later[:start]])


def _values(use: RecordedUse, oracles: Oracles) -> Values:
    values = {
        own_name(name, position): value
        for position, step in enumerate(use.steps)
        for name, value in step.arguments.items()
        if type(value) not in _GENERATORS
    }
    callbacks = {name: value for name, value in values.items() if isinstance(value, Callback)}
    # A function and its gradient go together, so either both are the notebook's or neither is.
    are_own = all(callback.text for callback in callbacks.values())
    for name, callback in callbacks.items():
        stand_in = "" if are_own else callback.stand_in()
        text = stand_in_text(stand_in) if stand_in else callback.text
        if not text:
            raise Unjudgeable(
                f"the function passed as {name} needs a solution, a test or much data"
            )
        values[name] = oracles.name_of(name, text)
    return values


def _kind(value: Any) -> Hashable:
    if isinstance(value, np.ndarray):
        return "array", value.ndim
    if isinstance(value, tuple | dict):
        return type(value), tuple(value) if isinstance(value, dict) else len(value)
    if isinstance(value, str) and PYTHON_NAME.fullmatch(value):
        return value
    return "float" if type(value) is int else type(value).__name__


def _attributes(use: RecordedUse, shown: str) -> list[str]:
    return [
        name
        for name, value in getattr(use.made, "__dict__", {}).items()
        if is_plain(value) and re.search(rf"(?<!self)\.{name}\b(?!\()", shown)
    ]
