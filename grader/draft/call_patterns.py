"""Group a notebook's calls by what they pass, and write the Python that repeats each group."""

import inspect
import re
import textwrap
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from grader.assignment.spec import FACTS, OUTCOME_NAMES, PYTHON_NAME
from grader.cases.drawing.ranges import Values
from grader.draft.invariants import FEW
from grader.draft.oracles import Callback, OraclesModule
from grader.draft.recording import RecordedCall, RecordedUse
from grader.draft.seen_values import Unjudgeable, is_plain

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
class CallPattern:
    """The uses of a name that call the same methods with the same kinds of argument."""

    name: str
    uses: list[RecordedUse]
    # The arguments of each use, by the names that a case gives them.
    values: list[Values]
    # The object's attributes that the notebook looks at.
    attributes: list[str]
    # What students see of the definition.
    given_code: str
    # The positions in a returned tuple that are compared, if not all are.
    compared: tuple[int, ...] = ()

    @property
    def needs_a_call(self) -> bool:
        """Whether a test has to do more than pass a case's values and compare the result."""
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
        """The arguments that the notebook's function changed in place."""
        changed = {each for use in self.uses for each in use.changed}
        return [name_in_case(parameter, position) for position, parameter in sorted(changed)]

    def call_text(self, title: str) -> str:
        """Return a function that does what the notebook did, with a case's values."""
        use = self.uses[0]
        lines = [f"{name} = copy.deepcopy({name})" for name in self._changed]
        first, *later = use.steps
        opening = f"{self.name}({self._arguments(first, 0)})"
        if use.made is None and not later:
            lines += self._only_call(opening, first)
        else:
            lines += [f"made = {opening}", "seen = {}", *self._later_calls(later), "return seen"]
        parameters = ", ".join([self.name, *self.values[0]])
        return f"def {title}({parameters}):\n" + textwrap.indent("\n".join(lines), "    ")

    def draws_text(self, title: str, once: str, count: int) -> str:
        """Return a function that repeats the call ``once``, with a row for each result."""
        parameters = ", ".join([self.name, *self.values[0]])
        body = f"def run():\n    return {once}({parameters})\n\nreturn rows(run, {count})"
        return f"def {title}({parameters}):\n{textwrap.indent(body, '    ')}"

    def _only_call(self, call: str, step: RecordedCall) -> list[str]:
        if isinstance(step.result, Iterator):
            return [f"return list(itertools.islice({call}, {_MOST_ITEMS}))"]
        if step.result is None and self._changed:
            return [call, f"return {', '.join(self._changed)}"]
        if self.compared:
            items = ", ".join(f"returned[{position}]" for position in self.compared)
            return [f"returned = {call}", f"return {items}"]
        return [f"return {call}"]

    def _later_calls(self, steps: list[RecordedCall]) -> Iterator[str]:
        """Yield the lines that call the object's methods, and note what can be seen after each."""
        has_result = False
        for position, step in enumerate(steps, 1):
            callee, label = "made", f"call {position}"
            if step.method != "__call__":
                callee, label = f"made.{step.method}", f"{label}, of {step.method}"
            call = f"{callee}({self._arguments(step, position)})"
            if step.result is not None and is_plain(step.result):
                yield f'seen["{label}"] = copy.deepcopy({call})'
                has_result = True
                continue
            yield call
            for name in self._changed:
                yield f'seen["{name} after {label}"] = copy.deepcopy({name})'
        for attribute in self.attributes:
            yield f'seen["{attribute} at the end"] = made.{attribute}'
        if not (has_result or self._changed or self.attributes):
            raise Unjudgeable("the notebook never looks at a result or an attribute of it")

    def _arguments(self, step: RecordedCall, position: int) -> str:
        """Pass by position for as long as that is possible, since names are the student's own."""
        parts, by_position = [], True
        for name, parameter in step.signature.parameters.items():
            text = name_in_case(name, position)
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

    def without_counts(self) -> "CallPattern":
        """Compare no count or list of steps, since right answers may stop a step apart."""
        result = self.uses[0].steps[0].result
        items = result if isinstance(result, tuple) else (result,)
        compared = tuple(n for n, item in enumerate(items) if type(item) not in (int, list))
        if not compared:
            raise Unjudgeable("it returns its steps, and right answers may stop a step apart")
        return replace(self, compared=compared) if len(compared) < len(items) else self

    def with_options(self) -> "CallPattern":
        """Return a pattern that also passes the optional settings that the notebook left alone."""
        step = self.uses[0].steps[0]
        defaults = {
            name_in_case(name): parameter.default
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


def _is_an_option(name: str, default: object) -> bool:
    """Whether cases may vary this default.

    Not a tolerance or a large cap on the steps: right answers differ in where those stop them.
    """
    if isinstance(default, float):
        return not TOLERANCE.search(name)
    return isinstance(default, int) and abs(default) <= FEW


def name_in_case(parameter: str, position: int = 0) -> str:
    """Return the name under which a case holds an argument of the call at this position."""
    if position:
        return f"{parameter}_{position}"
    return f"{parameter}_" if parameter in _RESERVED else parameter


def call_patterns(
    name: str, uses: Sequence[RecordedUse], oracles: OraclesModule, shown: str, given_code: str
) -> list[CallPattern]:
    """Return the patterns, the longest and then the commonest first.

    ``shown`` is all the code that students and tests see.
    """
    patterns: dict[Hashable, CallPattern] = {}
    refusal = Unjudgeable("the notebook never calls it")
    for use in (each for recorded in uses if recorded.steps for each in _rotations(recorded)):
        try:
            values = _values(use, oracles)
        except Unjudgeable as error:
            refusal = error
            continue
        key = _pattern_key(use, values)
        if key not in patterns:
            patterns[key] = CallPattern(name, [], [], _attributes(use, shown), given_code)
        patterns[key].uses.append(use)
        patterns[key].values.append(values)
    if not patterns:
        raise refusal
    return sorted(patterns.values(), key=lambda each: (-len(each.uses[0].steps), -len(each.uses)))


def _pattern_key(use: RecordedUse, values: Values) -> Hashable:
    methods = tuple(step.method for step in use.steps)
    kinds = tuple((name, _kind(value)) for name, value in sorted(values.items()))
    # Arguments that gave True often have a structure that those that gave False lack.
    verdict = use.steps[0].result if isinstance(use.steps[0].result, bool) else None
    return methods, kinds, verdict


def _rotations(use: RecordedUse) -> Iterator[RecordedUse]:
    """Yield the use, and its calls of one method in each rotated order.

    Every position then has seen the same arguments, and so gets the same range.
    """
    yield use
    first, *later = use.steps
    if len({step.method for step in later}) == 1:
        for start in range(1, len(later)):
            yield replace(use, steps=[first, *later[start:], *later[:start]])


def _values(use: RecordedUse, oracles: OraclesModule) -> Values:
    values = {
        name_in_case(name, position): value
        for position, step in enumerate(use.steps)
        for name, value in step.arguments.items()
        if type(value) not in _GENERATORS
    }
    callbacks = {name: value for name, value in values.items() if isinstance(value, Callback)}
    # A function and its gradient go together, so either both are the notebook's or neither is.
    are_own = all(callback.text for callback in callbacks.values())
    for name, callback in callbacks.items():
        text = callback.text if are_own else callback.stand_in() or callback.text
        if not text:
            raise Unjudgeable(
                f"the function passed as {name} needs a solution, a test or much data"
            )
        values[name] = oracles.name_of(name, text)
    return values


def _kind(value: object) -> Hashable:
    if isinstance(value, np.ndarray):
        return "array", value.ndim
    if isinstance(value, dict):
        return type(value), tuple(value)
    if isinstance(value, tuple):
        return type(value), len(value)
    if isinstance(value, str) and PYTHON_NAME.fullmatch(value):
        return value
    return "float" if type(value) is int else type(value).__name__


def _attributes(use: RecordedUse, shown: str) -> list[str]:
    return [
        name
        for name, value in getattr(use.made, "__dict__", {}).items()
        if is_plain(value) and re.search(rf"(?<!self)\.{name}\b(?!\()", shown)
    ]
