"""The three ways to judge a result: against the reference, against a bound, or by a function."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from types import CodeType
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from grader.assignment.modules import Modules
from grader.assignment.nested import Labelled, leaves
from grader.assignment.spec import PYTHON_NAME, Closeness, Expect
from grader.judge.relations import equivalents
from grader.judge.return_types import Wrong, as_kind, show, show_apart
from grader.judge.sampling import same_mean, unbiased, uniform
from grader.problems.tolerance import allowance, close, misses

_DEFAULT_TOLERANCE = 1e-7

HELPERS: dict[str, object] = {
    "np": np,
    "math": math,
    "sqrt": np.sqrt,
    "norm": np.linalg.norm,
    "close": close,
    "unbiased": unbiased,
    "same_mean": same_mean,
    "uniform": uniform,
}


def check(expect: Expect, scope: Mapping[str, Any], returns: str, modules: Modules) -> None:
    """Raise Wrong unless ``scope["result"]``, already of the right kind, is right."""
    result, expected = scope["result"], scope["expected"]
    if expect.reference is not None:
        compare(result, expected, expect.reference, steps=returns == "Trajectory")
        return
    if _finite(expected) and not _finite(result):
        raise Wrong("your answer holds nan or infinity", yours=result)
    if expect.error and isinstance(expected, np.ndarray):
        _same_shape(result, expected)
    if expect.check:
        _custom(expect.check, scope, modules)
    if expect.error:
        _bound(expect, scope, modules)


def compare(
    result: object,
    expected: object,
    closeness: Closeness,
    *,
    steps: bool = False,
    what: str = "your answer",
) -> None:
    if closeness.up_to:
        _compare_up_to(result, expected, closeness, closeness.up_to)
    elif isinstance(expected, Labelled):
        _compare_tables(result, expected, closeness, what)
    elif isinstance(expected, complex | np.ndarray) and np.iscomplexobj(expected):
        _close_in_the_plane(result, expected, closeness, what)
    elif isinstance(expected, float | np.ndarray):
        _close(result, expected, closeness, steps, what)
    elif isinstance(expected, list | tuple | dict):
        _compare_items(result, expected, closeness, what)
    elif as_kind(result, "None" if expected is None else type(expected).__name__) != expected:
        raise Wrong(f"{what} should be {show(expected)}", yours=show(result))


def _compare_tables(result: object, expected: Labelled, closeness: Closeness, what: str) -> None:
    if not isinstance(result, Labelled) or result.kind != expected.kind:
        raise Wrong(f"{what} should be a {expected.kind}", yours=show(result)).of_kind("type")
    for part, right in expected.items():
        compare(result[part], right, closeness, what=f"{what}.{part}")


def _compare_items(
    result: object, expected: Sequence[object] | dict[Any, object], closeness: Closeness, what: str
) -> None:
    items = as_kind(result, type(expected).__name__)
    by_key = expected if isinstance(expected, dict) else dict(enumerate(expected))
    if len(items) != len(by_key) or (isinstance(items, dict) and items.keys() != by_key.keys()):
        raise Wrong(f"{what} has the wrong items", yours=show(result), expected=show(expected))
    for key, right in by_key.items():
        compare(items[key], right, closeness, what=f"{what}[{key!r}]")


def is_close(result: object, expected: object, closeness: Closeness) -> bool:
    try:
        with np.errstate(all="ignore"):
            compare(result, expected, closeness)
    except Wrong:
        return False
    return True


def tolerances(closeness: Closeness) -> tuple[float, float]:
    """The relative and the absolute one."""
    if closeness.rtol is None and closeness.atol is None:
        return _DEFAULT_TOLERANCE, _DEFAULT_TOLERANCE
    return closeness.rtol or 0.0, closeness.atol or 0.0


def at_precision(expect: Expect, epsilon: float) -> Expect:
    """Widen the default tolerance for arguments of less than double precision."""
    closeness, tolerance = expect.reference, min(1000 * epsilon, math.sqrt(epsilon))
    if tolerance <= _DEFAULT_TOLERANCE or not closeness or closeness.rtol or closeness.atol:
        return expect
    return replace(expect, reference=replace(closeness, rtol=tolerance, atol=tolerance))


def _compare_up_to(result: object, expected: object, closeness: Closeness, up_to: str) -> None:
    exactly = replace(closeness, up_to=None)
    if any(is_close(each, expected, exactly) for each in equivalents(result, expected, up_to)):
        return
    try:
        compare(result, expected, exactly)
    except Wrong as wrong:
        if wrong.problem != "value":
            raise
        yours, right = show_apart(result, expected)
        headline = f"your answer is not the right value, whatever its {up_to}"
        raise Wrong(headline, yours=yours, expected=right) from None


def _close(result: Any, expected: Any, closeness: Closeness, steps: bool, what: str) -> None:
    rtol, atol = tolerances(closeness)
    if _plainly_close(result, expected, rtol, atol):
        return
    kind = {0: "float", 1: "Vector", 2: "Matrix"}.get(np.ndim(expected), "Array")
    result = as_kind(result, kind)
    _same_shape(result, expected)
    wrong = misses(np.asarray(result, float), np.asarray(expected, float), rtol, atol)
    if not wrong.any():
        return
    allowed = f"a difference of {allowance(expected, rtol, atol):.2g}"
    details, index = {}, None
    headline = f"{what} is not the right value"
    if np.ndim(expected) > 1 or np.size(expected) > 8:
        index = int(np.argwhere(wrong)[0][0])
        part = "row" if np.ndim(expected) > 1 else "entry"
        headline = f"{part} {index} is the first that is wrong in {what}"
        if steps and index:
            headline = f"step {index} is the first that goes wrong (row {index} of your answer)"
            details["step from"] = expected[index - 1]
        result, expected = result[index], expected[index]
    yours, right = show_apart(result, expected)
    error = Wrong(headline, **details, yours=yours, expected=right, allowed=allowed)
    error.row = index
    raise error


def _close_in_the_plane(
    result: object, expected: ArrayLike, closeness: Closeness, what: str
) -> None:
    try:
        numbers = np.asarray(result).astype(complex, casting="same_kind")
    except (TypeError, ValueError):
        raise Wrong(f"{what} should hold complex numbers", yours=show(result)).of_kind(
            "type"
        ) from None
    _same_shape(numbers, expected)
    yours, right = (np.stack([np.real(each), np.imag(each)]) for each in (numbers, expected))
    if misses(yours.ravel(), right.ravel(), *tolerances(closeness)).any():
        raise Wrong(f"{what} is not the right value", yours=result, expected=expected)


def _plainly_close(result: Any, expected: Any, rtol: float, atol: float) -> bool:
    """Accept a finite, right answer in the expected form, as most are, in a tenth of the time."""
    if type(result) is not type(expected):
        return False
    if isinstance(expected, float):
        gap, size = abs(result - expected), abs(expected)
    elif result.shape == expected.shape and result.dtype == expected.dtype == float and result.size:
        gap, size = abs(result - expected).max(), abs(expected).max()
    else:
        return False
    return bool(gap <= max(atol, rtol * size) < math.inf)


def _same_shape(result: ArrayLike, expected: ArrayLike) -> None:
    if np.shape(result) != np.shape(expected):
        headline = f"your answer has shape {np.shape(result)}, not {np.shape(expected)}"
        raise Wrong(headline, yours=result).of_kind("shape")


def error_and_bound(
    expect: Expect, scope: Mapping[str, Any], modules: Modules
) -> tuple[float, float]:
    try:
        error = float(evaluate(expect.error, scope, modules))
    except OverflowError:
        error = np.inf
    return error, float(evaluate(expect.at_most, scope, modules))


def _bound(expect: Expect, scope: Mapping[str, Any], modules: Modules) -> None:
    error, bound = error_and_bound(expect, scope, modules)
    if not error <= bound + expect.slack * abs(bound):
        yours, allowed = show_apart(error, bound)
        raise Wrong(
            "your answer misses the bound",
            yours=scope["result"],
            error=_worked(expect.error, yours),
            bound=_worked(expect.at_most, allowed),
        )


def _worked(rule: str | float, value: str) -> str:
    return (
        f"{rule} = {value}" if isinstance(rule, str) and not PYTHON_NAME.fullmatch(rule) else value
    )


def _custom(rule: str, scope: Mapping[str, Any], modules: Modules) -> None:
    is_function = PYTHON_NAME.fullmatch(rule)
    try:
        verdict = evaluate(rule, scope, modules)
    except AssertionError as error:
        raise Wrong(str(error) or "your answer is not right", yours=show(scope["result"])) from None
    if not verdict and not (is_function and verdict is None):
        headline = "your answer is not right" if is_function else f"your answer breaks {rule}"
        raise Wrong(headline, yours=show(scope["result"]))


def _finite(value: object) -> bool:
    numbers = (leaf for leaf in leaves(value) if isinstance(leaf, float | np.ndarray))
    return all(np.isfinite(each).all() for each in numbers)


def evaluate(rule: str | float, scope: Mapping[str, Any], modules: Modules) -> Any:
    """Assignments are trusted code, and a student's result is only ever a value in ``scope``."""
    if not isinstance(rule, str):
        return rule
    if not PYTHON_NAME.fullmatch(rule):
        return eval(_compiled(rule), {**HELPERS, **scope})
    function = modules.function(rule)
    wanted = _parameters(function)
    for name, parameter in wanted.items():
        if name not in scope and parameter.default is parameter.empty:
            raise NameError(f"name {name!r} is not defined", name=name)
    with modules.inside():
        return function(**{name: scope[name] for name in wanted if name in scope})


@cache
def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


@cache
def _compiled(rule: str) -> CodeType:
    return compile(f"({rule}\n)", rule, "eval")
