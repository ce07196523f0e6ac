"""A student's report in Gradescope's results.json format.

Gradescope hides only whole entries, so each test has two: a visible one for its public cases,
worth 0 of 0, and the scored one. Neither the visible entries nor the top-level output may depend
on a hidden case, and so neither may depend on the score.
"""

from grader.assignment.spec import Spec
from grader.judge.grade import FunctionResult, TestResult, total
from grader.reports.report import StudentReport
from grader.reports.text import failure_text, mark_text, printable, why_these_points

JsonObject = dict[str, object]

STILL_TO_COME = {
    "visible": "Each test has an entry for its public cases, and one for its points.",
    "after_published": "You will see your points when grades are published.",
    "after_due_date": "You will see your points after the last due date.",
    "hidden": "Your points are not shown here.",
}


def results_json(report: StudentReport, spec: Spec) -> JsonObject:
    """Return the file's content. Its score is None where a person must still decide."""
    grade = report.grade
    entries = []
    for number, function in enumerate(grade.functions if grade else [], 1):
        for part, test in enumerate(function.tests, 1):
            entries += _test_entries(function, test, f"{number}.{part}", spec.visibility)
        if function.credit:
            entries.append(_credit_entry(function, number, spec.visibility))
    # On Gradescope a report has no marks, since questions are left to its own manual grading.
    entries += [
        {
            "name": mark.name,
            "score": mark.points,
            "max_score": mark.max_score,
            "output": mark_text(mark),
            "tags": ["question"],
            "visibility": spec.visibility,
        }
        for mark in report.questions
        if mark.points is not None
    ]
    entries += [
        {
            "name": "Adjustment",
            "score": adjustment.points,
            "max_score": 0,
            "output": printable(adjustment.reason),
            "tags": ["adjustment of the total"],
            "visibility": spec.visibility,
        }
        for adjustment in report.adjustments
    ]
    return {
        "score": report.score,
        "output": _overview(report, spec),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": {"status": report.status, "revision": grade.revision if grade else None},
        "tests": entries,
    }


def _test_entries(
    result: FunctionResult, test: TestResult, number: str, visibility: str
) -> list[JsonObject]:
    function = result.name
    if test.public:
        public_output = failure_text(function, test.public)
    else:
        public_output = "The public cases pass."
        if test.printed:
            public_output += f"\nYour code printed:\n{printable(test.printed)}"

    passed = test.waived or not test.failure
    if result.fault:
        passed = False
        scored_output = "The grader could not judge this function. Tell your instructor."
    elif test.waived:
        scored_output = "Everyone gets these points."
    elif test.public:
        scored_output = "The entry for its public cases says why there are no points."
    elif test.hidden:
        lead = "A hidden case failed.\n" if test.hidden.case_id else ""
        scored_output = lead + failure_text(function, test.hidden)
    else:
        scored_output = "The public and hidden cases pass."

    return [
        {
            "name": f"{function}: {test.name} (public cases)",
            "number": f"{number}.1",
            "score": 0,
            "max_score": 0,
            "status": "failed" if test.public else "passed",
            "output": public_output,
            "tags": [function],
            "visibility": "visible",
        },
        {
            "name": f"{function}: {test.name}",
            "number": f"{number}.2",
            "score": 0.0 if result.fault else test.score,
            "max_score": test.points,
            "status": "passed" if passed else "failed",
            "output": scored_output,
            "tags": [function],
            "visibility": visibility,
        },
    ]


def _credit_entry(function: FunctionResult, number: int, visibility: str) -> JsonObject:
    """The credit's points beyond the tests', so that the entries add up to the score."""
    return {
        "name": f"{function.name}: partial credit",
        "number": f"{number}.{len(function.tests) + 1}",
        "score": total([function.score, -function.tests_score]),
        "max_score": 0,
        "output": printable("\n".join(why_these_points(function, public_only=False))),
        "tags": [function.name],
        "visibility": visibility,
    }


def _overview(report: StudentReport, spec: Spec) -> str:
    reasons = [adjustment.reason for adjustment in report.adjustments]
    grade = report.grade
    if grade is None:
        return "\n".join(map(printable, [f"Not graded. {report.reason}", *reasons]))
    tests = [test for function in grade.functions for test in function.tests]
    passed = sum(test.public is None for test in tests)
    lines = [
        f"{grade.title}, revision {grade.revision}",
        f"Your code passes the public cases of {passed} of {len(tests)} tests.",
        "A test earns its points if its hidden cases pass too. " + STILL_TO_COME[spec.visibility],
    ]
    if spec.questions:
        lines.append(f"A person marks your answers to: {', '.join(spec.questions)}.")
    for function in grade.functions:
        lines += [f"{function.name}: {why}" for why in why_these_points(function, public_only=True)]
    lines += [*reasons, *grade.notes]
    if grade.printed:
        lines += ["When it was loaded, your code printed:", grade.printed]
    return "\n".join(map(printable, lines))
