"""A grade as plain data: the judge writes it, and every report reads it."""

import math
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

Role = Literal["yours", "right", "bound", "function", "mark"]


class Series(Struct, frozen=True):
    """Finite points to draw, joined by a line or not. A mark is one, with its label beside it."""

    label: str
    role: Role
    x: list[float]
    y: list[float]
    joined: bool = True


class Figure(Struct, frozen=True):
    """A plot, not yet drawn. Values on a logarithmic axis are positive."""

    title: str
    x_label: str
    y_label: str
    series: list[Series]
    log_x: bool = False
    log_y: bool = False


class Failure(Struct, frozen=True):
    """Why one case failed."""

    headline: str
    # Labelled facts: ("Yours", "0.5"), ("Expected", "0.25").
    details: list[tuple[str, str]] = []
    case_id: str = ""
    # Python that repeats the failure. If it is too large to print, ``script`` is the
    # relative path under which pytest and the class's results save it.
    example: str = ""
    script: str = ""
    # The example then runs in the notebook's kernel, where the function is already defined.
    in_notebook: bool = False
    traceback: list[str] = []
    # The hint's short name, by which a class report counts it, and its text.
    mistake: str = ""
    hint: str = ""
    printed: str = ""
    figure: Figure | None = None
    # Its kind, as hints name it, or else "timeout", "skipped", "unasked" or "unloaded".
    problem: str = ""
    # The package whose import was refused, if that is the cause.
    package: str = ""
    # Where an earlier definition stands, if the last one did not load.
    earlier_definition: str = ""
    # The points that one of nbgrader's cells gives in spite of it.
    earned: float = 0.0
    # What the student called it, if the graded name is missing and this one is nearly it.
    near_name: str = ""
    # The student's own module that the code imports, and that was not handed in.
    missing_module: str = ""


class TestResult(Struct, frozen=True):
    """One test. Until grades are published, students may see ``public`` and nothing else.

    There is no ``hidden`` failure beside a public one.
    """

    name: str
    points: float
    public: Failure | None = None
    hidden: Failure | None = None
    # What the public cases printed.
    printed: str = ""
    # The instructor gave these points to everyone.
    waived: bool = False
    # How many hidden cases passed. They run smallest first, up to the first that fails.
    hidden_passed: int = 0

    @property
    def failure(self) -> Failure | None:
        return self.public or self.hidden

    @property
    def score(self) -> float:
        return self.points if self.waived or self.failure is None else self.failure.earned


class Definition(Struct, frozen=True):
    """Where in the student's code a graded name is defined."""

    label: str
    first_line: int
    last_line: int


class Credit(Struct, frozen=True):
    """Points for a whole function, in place of its tests', and a sentence that says why."""

    points: float
    reason: str


class FunctionResult(Struct, frozen=True):
    """One function's tests. If it is not ``started``, each has a one-line public failure."""

    name: str
    tests: list[TestResult]
    started: bool = True
    # Drawn from public cases only.
    summary: Figure | None = None
    definition: Definition | None = None
    # The student's own functions and classes that it uses.
    helpers: list[Definition] = []
    # Why the grader could not judge this function, whose score is then left open, and the
    # traceback, which may quote a hidden case and so is for the instructor alone.
    fault: str = ""
    fault_traceback: str = ""
    # Set if it is more than the tests give. It rests on the hidden cases, so it is withheld
    # like them.
    credit: Credit | None = None
    # The credit that the public cases alone point to, which students may see at once.
    likely_credit: Credit | None = None
    # A digest of a failing answer's results on every case, hidden ones too. It is empty for
    # an answer that mostly raises, is stopped, or returns a constant or an argument.
    behaviour: str = ""
    # Whether the tests are those of the file as run from top to bottom.
    top_to_bottom: bool = False

    @property
    def tests_score(self) -> float:
        return total(test.score for test in self.tests)

    @property
    def score(self) -> float:
        return self.credit.points if self.credit else self.tests_score

    @property
    def max_score(self) -> float:
        return total(test.points for test in self.tests)


class Grade(Struct, frozen=True):
    """One submission's result."""

    title: str
    revision: str
    functions: list[FunctionResult]
    # Top-level statements that failed, a line each, and what the top level printed.
    notes: list[str] = []
    printed: str = ""
    # True in a kit, whose lock lacks the hidden cases.
    public_only: bool = False

    @property
    def faults(self) -> list[FunctionResult]:
        """The functions whose score is left open. While there are any, so is the total."""
        return [function for function in self.functions if function.fault]

    @property
    def score(self) -> float:
        return total(function.score for function in self.functions)

    @property
    def max_score(self) -> float:
        return total(function.max_score for function in self.functions)


def total(points: Iterable[float]) -> float:
    """Add points without the rounding dust that 0.1 + 0.2 would put in a gradebook."""
    return round(math.fsum(points), 6)
