"""What feedback keeps back while it could help somebody who has yet to hand in."""

from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record.folder import Course
from grader.course.record.log import Log, now
from grader.judge.score import may_earn_points, own_deadline
from grader.reports.report import StudentReport
from grader.reports.withholding import on_public_cases, withheld


def may_reveal(course: Course, log: Log) -> bool:
    """Whether feedback may show hidden cases: with --reveal, or once no work can earn points."""
    policy = course.spec.late
    if course.spec.visibility == "hidden":
        return False
    if course.reveal or policy is None:
        return course.reveal
    extensions = (own_deadline(ruling, policy) for ruling in log.standing())
    return not may_earn_points(policy, now(), filter(None, extensions))


def without_hidden_cases(report: StudentReport, spec: Spec) -> StudentReport:
    """Return the report with nothing that tells a hidden case, or a secret variable's value."""
    if report.grade is None:
        return report
    grade = report.grade
    if not any(function.secret for function in spec.functions.values()):
        functions = [withheld(each, "a hidden case failed.") for each in grade.functions]
        return replace(report, grade=replace(grade, functions=functions))
    # Any total would tell whether a secret value is right.
    functions = [on_public_cases(each) for each in grade.functions]
    grade = replace(grade, functions=functions, public_only=True)
    return replace(
        report, grade=grade, score=None, parts={}, overrides=[], adjustments=[], provisional=True
    )
