"""What to say of the code that did not load, and of where the code that was graded stands."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

from msgspec.structs import replace

from grader.assignment.spec import Function, parse_signature
from grader.judge.grade import Definition, Failure, FunctionResult, TestResult
from grader.sandbox.loading import Loading, LoadProblem, Origin

_MOST_NOTES = 10
_MOST_NAMED = 4
# On difflib's scale: one slip in a name of five letters.
_NEARLY_ALIKE = 0.8


def first_cause(loading: Loading, name: str) -> LoadProblem | None:
    """The failed statement that left ``name`` undefined, or the one that made that one fail."""
    cause = _last_to_bind(loading.problems, name)
    return cause and _root(loading.problems, cause)


def _last_to_bind(problems: Sequence[LoadProblem], name: str) -> LoadProblem | None:
    """A failed `import *` might have given the name, so it is blamed only if nothing else is."""
    failed = [problem for problem in problems if name in problem.names]
    blamed = [problem for problem in failed if not problem.is_guess] or failed
    return blamed[-1] if blamed else None


def _root(problems: Sequence[LoadProblem], problem: LoadProblem) -> LoadProblem:
    while True:
        problems = problems[: problems.index(problem)]
        if not (cause := _last_to_bind(problems, problem.missing_name)):
            return problem
        problem = cause


def describe(problem: LoadProblem) -> str:
    return f"{problem.label}, line {problem.line} {problem.reason}"


def cause_detail(cause: LoadProblem) -> tuple[str, str]:
    return "Possible cause" if cause.is_guess else "First cause", describe(cause)


def notes(loading: Loading) -> list[str]:
    """One line for each cause of failed statements, and one each for other errors and reuses."""
    groups: dict[str, list[LoadProblem]] = {}
    for problem in loading.problems:
        if not problem.is_optional:
            root = _root(loading.problems, problem)
            group = groups.setdefault(root.reason, [root])
            if problem is not group[0]:
                group.append(problem)
    lines = []
    for first, *others in groups.values():
        also = f" ({len(others)} more failed for this reason)" if others else ""
        lines.append(describe(first) + also)
    if len(lines) > _MOST_NOTES:
        lines[_MOST_NOTES:] = [f"Statements failed for {len(lines) - _MOST_NOTES} more reasons."]
    if errors := loading.other_errors:
        lines.append(f"No graded code needs the lines with a syntax error: {_listing(errors)}.")
    if loading.reused:
        reuses = _listing([f"{name} ({place})" for name, place in loading.reused.items()])
        lines.append(f"The grader, unlike Python, passes over these reuses of a name: {reuses}.")
    return lines


def _listing(items: Sequence[str]) -> str:
    more = len(items) - _MOST_NAMED
    return "; ".join([*items[:_MOST_NAMED], f"and {more} more"] if more > 0 else items)


def unloaded_result(name: str, function: Function, loading: Loading) -> FunctionResult:
    """The result of a name that cannot be tested, with the same failure for each of its tests."""
    failure, started = _why_unloaded(name, function, loading)
    tests = [TestResult(t.name, t.points, public=failure, waived=t.waive) for t in function.tests]
    return FunctionResult(name, tests, started)


def _why_unloaded(name: str, function: Function, loading: Loading) -> tuple[Failure, bool]:
    state, origin = loading.functions[name], loading.origins.get(name, Origin())
    if state == "missing" and (cause := first_cause(loading, name)) and not cause.is_guess:
        details = [cause_detail(cause), ("The line", cause.text)]
        if origin.earlier:
            details.append(("Not graded", f"the earlier definition at {origin.earlier}"))
        return Failure(
            "its definition did not load",
            [*definition_details(name, loading), *details],
            mistake="syntax error" if cause.is_syntax_error else "",
            problem="unloaded",
            package=cause.broken_rule.name_if("package"),
            missing_module=cause.broken_rule.name_if("module"),
            earlier_definition=origin.earlier,
        ), True
    if origin.out_of_reach:
        return Failure(
            f"it is written at {origin.out_of_reach}, where the grader cannot reach it",
            hint="Define it at the margin of a code cell or file, outside any class, function, "
            "branch or string.",
            problem="unloaded",
        ), True
    if state == "not callable":
        headline = f"{name} is given a value that is not a function"
        return Failure(headline, definition_details(name, loading), problem="unloaded"), True
    kind = "variable" if function.variable else "function"
    if near := _near_name(name, function, loading.other_names):
        headline = f"the {kind} must be called {name}: if your {near} is meant, rename it"
        return Failure(headline, near_name=near), False
    if state == "missing":
        return Failure(f"not started (no {kind} has this name)"), False
    return Failure("not started"), False


def _near_name(name: str, function: Function, others: Mapping[str, Sequence[str] | None]) -> str:
    """The student's name that is spelt nearly as the graded one, or else has its parameters."""

    def letters(text: str) -> str:
        return text.lower().replace("_", "")

    by_letters = {
        letters(other): other
        for other, parameters in others.items()
        if (parameters is None) == function.variable
    }
    for found in get_close_matches(letters(name), by_letters, 1, _NEARLY_ALIKE):
        return by_letters[found]
    wanted = tuple(parse_signature(function.signature).parameters)
    alike = [other for other, parameters in others.items() if parameters == wanted]
    # Many a helper takes just an `x`.
    return alike[-1] if alike and len(wanted) > 1 else ""


def definition_details(name: str, loading: Loading) -> list[tuple[str, str]]:
    origin = loading.origins.get(name, Origin())
    return [("Defined", f"{origin.label}, line {origin.first_line}")] if origin.label else []


def with_origin(
    result: FunctionResult, loading: Loading, result_of: Callable[[str], FunctionResult]
) -> FunctionResult:
    """Add where the name is defined and, to each failure, the others that it uses which fail."""
    origin = loading.origins.get(result.name, Origin())
    if origin.label:
        definition = Definition(origin.label, origin.first_line, origin.last_line)
        result = replace(result, definition=definition)
    if result.fault or not any(test.failure for test in result.tests):
        return result
    used = [other for other in map(result_of, origin.uses) if not other.fault]
    return replace(
        result,
        helpers=[Definition(*helper) for helper in origin.helpers],
        tests=[_blaming(test, used) for test in result.tests],
    )


def _blaming(test: TestResult, used: Sequence[FunctionResult]) -> TestResult:
    """A public failure must not tell of a hidden one."""
    in_public = [other.name for other in used if any(each.public for each in other.tests)]
    anywhere = [other.name for other in used if any(each.failure for each in other.tests)]
    return replace(
        test, public=_using(test.public, in_public), hidden=_using(test.hidden, anywhere)
    )


def _using(failure: Failure | None, failing: Sequence[str]) -> Failure | None:
    if not (failure and failure.case_id and failing):
        return failure
    fail = "fails its own tests" if len(failing) == 1 else "fail their own tests"
    detail = "Uses", f"your {' and '.join(failing)}, which {fail}: mend that first"
    return replace(failure, details=[*failure.details, detail])
