"""Grades as plain text: the same words in a terminal and in results.json."""

import re
import textwrap
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from grader.atomic import write_atomically
from grader.judge.grade import Failure, FunctionResult, Grade, TestResult
from grader.judge.score import Mark
from grader.reports.report import StudentReport

# Controls but for tab and newline, the marks that reorder text, and lone surrogates.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Spell out whatever could drive a terminal or fail to encode."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def points(value: float) -> str:
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def _sentence(text: str) -> str:
    text = text.rstrip(".")
    return text if text.endswith(("?", "!")) else f"{text}."


def failure_text(function_name: str, failure: Failure) -> str:
    lines = [f"{function_name}: {_sentence(failure.headline)}"]
    width = max((len(label) for label, _ in failure.details), default=0)
    lines += [
        f"  {label:<{width}}  {' '.join(text.splitlines())}" for label, text in failure.details
    ]
    lines += [f"  At {frame}" for frame in failure.traceback]
    if failure.script:
        module = failure.script.removesuffix(".py").replace("/", ".")
        lines.append(f"  Case {failure.case_id} is too large to print. It is in {failure.script}.")
        lines.append(
            f"  In your notebook, run: %run -i {failure.script}"
            if failure.in_notebook
            else f"  Beside your solution, run: python -m {module}"
        )
    elif failure.example:
        # Not indented, so that it can be pasted as it stands.
        where = " into your notebook" if failure.in_notebook else ""
        lines += [f"  Case {failure.case_id}, to paste{where} and run:", failure.example]
    if failure.hint:
        lines += textwrap.wrap(
            failure.hint, 100, initial_indent="  Hint: ", subsequent_indent=" " * 8
        )
    return printable("\n".join(lines))


def score_table(grade: Grade) -> str:
    rows = [(f.name, _score(f.score, f.fault), f.max_score, _remark(f)) for f in grade.functions]
    faults = "".join(function.fault for function in grade.functions)
    rows.append(("total", _score(grade.score, faults), grade.max_score, ""))
    width = max(len(row[0]) for row in rows)
    lines = [f"{grade.title} (revision {grade.revision})"]
    lines += [
        f"  {name:<{width}}  {score:>5} / {points(most):<5} {remark}".rstrip()
        for name, score, most, remark in rows
    ]
    for function in grade.functions:
        for sentence in why_these_points(function, public_only=grade.public_only):
            lines += textwrap.wrap(f"{function.name}: {sentence}", 100, subsequent_indent="  ")
    if grade.notes:
        lines += ["Notes on loading the code:", *(f"  {note}" for note in grade.notes)]
    if grade.public_only:
        lines.append(what_remains(grade))
    return printable("\n".join(lines))


def report_text(report: StudentReport) -> str:
    """Return a student's report for a file that cannot hold a page."""
    grade = report.grade
    paragraphs = [f"{report.student}: {_final_score(report)}", report.reason]
    if grade:
        paragraphs.append(score_table(grade))
    paragraphs += [f"{each.points:+g}  {each.reason}" for each in report.adjustments]
    for mark in report.questions:
        given = "not marked yet" if mark.points is None else points(mark.points)
        paragraphs.append(f"{mark.name}: {given} / {points(mark.max_score)}\n{mark_text(mark)}")
    for function in grade.functions if grade else []:
        paragraphs += _failures_text(function)
    for source in report.code:
        lines = enumerate(source.text.removesuffix("\n").split("\n"), 1)
        paragraphs.append("\n".join([source.label, *(f"{n:>4}  {line}" for n, line in lines)]))
    return printable("\n\n".join(each.rstrip() for each in paragraphs if each)) + "\n"


def _final_score(report: StudentReport) -> str:
    if report.provisional:
        return "your score comes later"
    if report.score is None:
        return "not fully marked yet" if report.grade else "not graded"
    return f"{points(report.score)} / {points(report.max_score or 0)}"


def _failures_text(function: FunctionResult) -> list[str]:
    if function.fault or not function.started:
        return []
    # No script comes with this text, so each example is printed however large it is.
    return [
        failure_text(f"{function.name}, {test.name}", replace(test.failure, script=""))
        for test in function.tests
        if test.failure and verdict(test) != "hidden"
    ]


def mark_text(mark: Mark) -> str:
    lines = [item for item, _ in mark.items]
    if mark.extra:
        lines.append(f"The marker's own adjustment: {mark.extra:+g}")
    return printable("\n".join([*lines, mark.comment]))


def why_these_points(function: FunctionResult, *, public_only: bool) -> list[str]:
    """Return what, beside its tests, decides a function's points.

    With ``public_only``, nothing in it rests on a hidden case.
    """
    sentences = []
    if function.top_to_bottom:
        sentences.append(
            "These results are from running your whole file from top to bottom, which did better "
            "than running only the lines that this name seemed to need."
        )
    if public_only and (likely := function.likely_credit):
        sentences.append(
            f"{likely.reason} If the hidden cases agree, you get {points(likely.points)} of "
            f"{points(function.max_score)}, so it costs "
            f"{points(function.max_score - likely.points)}."
        )
    if not public_only and function.credit:
        sentences.append(
            f"{function.credit.reason} The tests alone give {points(function.tests_score)}."
        )
    return sentences


def why_not_started(function: FunctionResult) -> str:
    """Say that the work seems to be there under another name, if it does."""
    failure = function.tests[0].failure
    return failure.headline if failure and failure.near_name and not function.started else ""


def verdict(test: TestResult) -> Literal["passed", "failed", "waived", "hidden"]:
    """A notebook's hidden test is in no kit, and so neither passes nor fails there."""
    if test.waived:
        return "waived"
    if test.failure is None:
        return "passed"
    return "hidden" if test.failure.problem == "withheld" else "failed"


def what_remains(grade: Grade) -> str:
    """Say what a score from public cases leaves open."""
    if any(verdict(test) == "hidden" for function in grade.functions for test in function.tests):
        return "This counts public tests only. Hidden tests remain, and can add their points."
    return "This counts public cases only. Hidden cases remain, and can lower the score."


def _score(score: float, fault: str) -> str:
    return "?" if fault else points(score)


def _remark(function: FunctionResult) -> str:
    if function.fault:
        return "the grader failed, and this is not your fault"
    names = {
        word: [test.name for test in function.tests if verdict(test) == word]
        for word in ("failed", "hidden")
    }
    if names["failed"] and not function.started:
        return why_not_started(function) or "not started"
    return "; ".join(f"{word}: {', '.join(tests)}" for word, tests in names.items() if tests)


def save_script(failure: Failure | None, folder: Path) -> None:
    if failure and failure.script:
        (folder / failure.script).parent.mkdir(exist_ok=True)
        write_atomically(folder / failure.script, f"{failure.example}\n".encode())


def save_scripts(grade: Grade, folder: Path, *, hidden: bool) -> None:
    for function in grade.functions:
        for test in function.tests:
            save_script(test.failure if hidden else test.public, folder)
