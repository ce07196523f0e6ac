"""What feedback keeps back while it could help somebody who has yet to hand in."""

from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record.log import Log, now
from grader.course.record.results import Course
from grader.judge.grade import Failure, FunctionResult, TestResult
from grader.judge.score import may_earn_points, own_deadline
from grader.reports.record import Record

WITHHELD = Failure("a hidden case failed.")


def may_reveal(course: Course, log: Log) -> bool:
    """Whether feedback may show hidden cases: with --reveal, or once no work can earn points."""
    policy = course.spec.late
    if course.spec.visibility == "hidden":
        return False
    if course.reveal or policy is None:
        return course.reveal
    extensions = (own_deadline(ruling, policy) for ruling in log.standing())
    return not may_earn_points(policy, now(), filter(None, extensions))


def without_hidden_cases(record: Record, spec: Spec) -> Record:
    """Return the record with nothing that tells a hidden case, or a secret variable's value."""
    if record.grade is None:
        return record
    # Every total tells whether a secret value is right, so then only public cases are shown.
    has_secrets = any(function.secret for function in spec.functions.values())

    def test_shown(test: TestResult) -> TestResult:
        hidden = WITHHELD if test.hidden and not has_secrets else None
        return replace(test, hidden=hidden, hidden_passed=0)

    def function_shown(function: FunctionResult) -> FunctionResult:
        tests = list(map(test_shown, function.tests))
        credit = None if has_secrets else function.credit
        return replace(function, tests=tests, credit=credit, behaviour="", fault_traceback="")

    functions = list(map(function_shown, record.grade.functions))
    grade = replace(record.grade, functions=functions, public_only=has_secrets)
    if not has_secrets:
        return replace(record, grade=grade)
    return replace(
        record, grade=grade, score=None, parts={}, overrides=[], adjustments=[], provisional=True
    )
