"""One student's line in the class's sheets and report."""

from msgspec import Struct

from grader.course.outputs.findings import StudentFindings
from grader.judge.score import Flag, Ruling

GRADER_ERROR, UNMARKED = "grader-error", "unmarked"


class GroupedAnswer(Struct, frozen=True):
    """An answer to one function that is in a group."""

    behaviour: str
    # What the tests and any credit give it.
    tested: float
    failed_tests: list[str]
    # These three are of its first failure.
    headline: str
    mistake: str
    hint: str
    decision: Ruling | None
    # That decision was made on other cases.
    cases_changed: bool
    # A ruling for this student alone counts instead.
    is_overruled: bool


class StudentRow(Struct, frozen=True):
    """The part of a student's report that stays in memory, however large the class."""

    student: str
    id: str = ""
    folder: str = ""
    status: str = "graded"
    # Why there is no grade. It is empty once a ruling has given a score.
    reason: str = ""
    score: float | None = None
    attention: list[Flag] = []
    # The points of each function, variable and question, or None where they are open.
    parts: dict[str, float | None] = {}
    # Whether each test passed, in the assignment's order. Empty unless all were run.
    passed: list[bool] = []
    # Lateness or a ruling has moved the score.
    adjusted: bool = False
    # The points of each file that could be the answer, by its path.
    candidates: dict[str, float] = {}
    findings: StudentFindings = StudentFindings()
    # By function.
    failing: dict[str, GroupedAnswer] = {}
    # They handed in after their deadline, or the LMS says so.
    late: bool = False

    @property
    def note(self) -> str:
        """All that a person should know about this row."""
        return " ".join([self.reason, *(flag.text for flag in self.attention)]).strip()

    @property
    def is_fault(self) -> bool:
        return self.status == GRADER_ERROR and self.score is None
