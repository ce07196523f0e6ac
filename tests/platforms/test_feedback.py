"""A report as the text that Canvas returns in a script."""

from msgspec.structs import replace

from grader.judge import grade
from grader.judge.score import Adjustment, Mark
from grader.platforms.feedback import feedback_file
from grader.reports.report import StudentReport
from grader.source.program import Source
from grader.submission.student import Student

FAILURE = grade.Failure("too big", example="area(2)", script="failed/c1.py", hint="Halve it.")
TESTS = [grade.TestResult("squares", 4), grade.TestResult("circles", 6, hidden=FAILURE)]
REPORT = StudentReport(
    "Ada",
    grade=grade.Grade("Homework", "r1", [grade.FunctionResult("area", TESTS)]),
    score=5.5,
    max_score=15,
    adjustments=[Adjustment(-0.5, "One day late.")],
    questions=[Mark("proof", 5, 2, [("Base case", 2)], r"Take $\frac12$ of it.")],
    code=[Source("hw.py", "a < b\n\n  c\n")],
)


def script_of(report):
    _, script = feedback_file(Student("a", feedback_name="a_1_2_hw.py"), report, page_of=None)
    return script.decode()


def test_it_has_the_points_their_reasons_formulas_and_the_code():
    script = script_of(REPORT)
    for line in [
        "Ada: 5.5 / 15",
        "-0.5  One day late.",
        "proof: 2 / 5",
        "Base case",
        r"Take $\frac12$ of it.",
        "area, circles: too big.",
        "area(2)",
        "  Hint: Halve it.",
    ]:
        assert f"# {line}\n" in script
    assert script.splitlines()[-3:] == ["#    1  a < b", "#    2", "#    3    c"]
    assert "failed/c1.py" not in script


def test_a_score_that_is_open_or_withheld_is_not_given_as_a_number():
    assert "Ada: not fully marked yet" in script_of(replace(REPORT, score=None))
    assert "Ada: your score comes later" in script_of(replace(REPORT, provisional=True))
