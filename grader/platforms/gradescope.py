"""The program in Gradescope's container.

``python -m grader.platforms.gradescope ROOT`` grades the one submission there. The run may be
killed at any moment, so results.json always says what holds if it ends now. Every function's
public cases run first, from a copy of the assignment that has no others, and all that the student
sees at once comes from that round. So even a submission that makes a hidden case use up the time
or the memory learns nothing from it.
"""

import json
import signal
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import datetime, timezone
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.assignment import Assignment, load_assignment
from grader.assignment.spec import Function, Late
from grader.atomic import write_atomically
from grader.confinement.probe import Confinement
from grader.errors import GraderFault, UserError
from grader.judge.grade import Failure, FunctionResult, Grade, TestResult
from grader.judge.judge import Judge
from grader.judge.score import Adjustment, Timing, in_policy_zone, may_earn_points, score_of
from grader.reports.report import StudentReport
from grader.reports.results_json import results_json
from grader.reports.withholding import withheld
from grader.sandbox.host import Sandbox
from grader.source.program import Program
from grader.submission.answer import asked_by, read_path

# The two copies of the assignment under source/.
PUBLIC, WHOLE = "public", "whole"
UNFINISHED = Failure(
    "not graded, because the autograder stopped before it finished this function.",
    hint="If your code is slow or needs much memory, mend that. If not, tell your instructor.",
)
WRONG_VALUE = "this is not the right value."
WITHHELD = "a hidden case failed. It is not shown while late work can still earn points."
NO_DATES = Adjustment(0, "Gradescope gave no usable dates, so no late penalty was applied.")


class _Dates(Struct):
    due_date: datetime | None = None
    late_due_date: datetime | None = None


class _User(Struct):
    assignment: _Dates | None = None


class _SubmissionMetadata(Struct):
    # A regrade runs later than this, so the clock is never used.
    created_at: datetime
    users: list[_User] | None = None
    assignment: _Dates | None = None


def _read_metadata(path: Path) -> _SubmissionMetadata | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=_SubmissionMetadata)
    except (OSError, msgspec.DecodeError):
        return None


def _late_work_is_open(metadata: _SubmissionMetadata | None, policy: Late) -> bool:
    """Whether Gradescope still takes work, as far as it says, and that work could earn points."""
    now = datetime.now(timezone.utc)
    known = [metadata.assignment, *(u.assignment for u in metadata.users or [])] if metadata else []
    deadlines = [dates.due_date for dates in known if dates and dates.due_date]
    closings = [*deadlines, *(d.late_due_date for d in known if d and d.late_due_date)]
    is_closed = closings and all(in_policy_zone(time, policy) < now for time in closings)
    return not is_closed and may_earn_points(policy, now, deadlines)


def _timing(metadata: _SubmissionMetadata | None, policy: Late) -> Timing | None:
    """Return when the work came, and the student's own deadline or the latest in their group."""
    if metadata is None:
        return None
    deadlines = [
        in_policy_zone((user.assignment or _Dates()).due_date or policy.due, policy)
        for user in metadata.users or []
    ]
    return Timing(metadata.created_at, max(deadlines, default=None))


class ResultsFile:
    """results.json, written again whenever more is known."""

    def __init__(self, root: Path, assignment: Assignment) -> None:
        self._root, self._spec = root, assignment.spec
        self._metadata = _read_metadata(root / "submission_metadata.json")
        functions = [_unreached(*item) for item in self._spec.functions.items()]
        self._grade = Grade(self._spec.title, assignment.revision, functions)

    def refuse(self, status: str, reason: str) -> None:
        """Say why there is no grade. Gradescope has no empty score, so it shows 0."""
        self._write(StudentReport("", status, reason=reason, score=0.0))

    def add_public(self, grade: Grade) -> None:
        """Show one function's public results. Its points wait for the hidden cases."""
        (function,) = grade.functions
        self._grade = replace(self._grade, notes=grade.notes, printed=grade.printed)
        tests = [replace(test, public=_left_to_the_kit(test.public)) for test in function.tests]
        self._put(replace(function, tests=tests, credit=None), [UNFINISHED] * len(tests))

    def add_hidden(self, grade: Grade) -> None:
        """Award one function's points, leaving what the student sees at once as it is."""
        (function,) = grade.functions
        shown = next(each for each in self._grade.functions if each.name == function.name)
        # A public case that failed only in this round is news to the student, like a hidden one.
        tests = [replace(test, hidden=test.failure) for test in function.tests]
        function, spec = replace(function, tests=tests), self._spec
        if spec.functions[function.name].secret and spec.visibility == "visible":
            # Students may submit again, and would only have to copy the expected value.
            function = withheld(function, WRONG_VALUE)
        elif spec.visibility == "after_published" and self._is_open_to_late_work():
            # Grades may be published before late work is in. Gradescope itself waits for that
            # only under after_due_date.
            function = withheld(function, WITHHELD)
        hidden = [test.hidden for test in function.tests]
        self._put(replace(shown, fault=function.fault, credit=function.credit), hidden)

    def _is_open_to_late_work(self) -> bool:
        policy = self._spec.late
        return policy is not None and _late_work_is_open(self._metadata, policy)

    def save(self) -> None:
        policy = self._spec.late
        timing = _timing(self._metadata, policy) if policy else Timing()
        # Questions are marked in Gradescope itself, which adds their points to ours.
        score = score_of(replace(self._spec, questions={}), self._grade, timing or Timing())
        if timing is None:
            score = replace(score, adjustments=[*score.adjustments, NO_DATES])
        # Gradescope has no empty score, so a function that is left open counts as 0.
        score = replace(score, total=score.subtotal)
        self._write(StudentReport("", grade=self._grade).scored(score))

    def _put(self, shown: FunctionResult, hidden: list[Failure | None]) -> None:
        tests = [
            replace(test, hidden=None if test.public else _printed_whole(failure))
            for test, failure in zip(shown.tests, hidden, strict=True)
        ]
        functions = [
            replace(shown, tests=tests) if function.name == shown.name else function
            for function in self._grade.functions
        ]
        self._grade = replace(self._grade, functions=functions)
        self.save()

    def _write(self, report: StudentReport) -> None:
        text = json.dumps(results_json(report, self._spec), indent=1, allow_nan=False)
        write_atomically(self._root / "results" / "results.json", text.encode())


def grade_submission(root: Path) -> None:
    """Grade ``root/submission`` with ``root/source``, and write ``root/results``."""
    public = load_assignment(root / "source" / PUBLIC)
    spec, results = public.spec, ResultsFile(root, public)
    results.save()
    submission = read_path(root / "submission", asked_by(public))
    if submission.program is None:
        upload = f"Upload one {spec.file}, or one notebook, with any modules that it imports."
        results.refuse(submission.status, f"{submission.reason}\n{upload}")
        return

    private = [root / "source" / WHOLE, root / "submission", root / "results"]
    with ExitStack() as resources:
        try:
            sandbox = Sandbox(
                Confinement(private=private), packages=spec.packages, files=public.files
            )
            resources.enter_context(sandbox).probe()
        except (UserError, GraderFault) as error:
            cause = str(error).splitlines()[0]
            results.refuse("grader-error", f"Tell your instructor; the fault is not yours. {cause}")
            return
        seconds = {}
        for grade, taken in _each(Judge(public, sandbox), submission.program, spec.functions):
            results.add_public(grade)
            # One that fails every public test may still earn credit.
            if grade.functions[0].started:
                seconds[grade.functions[0].name] = taken
        # The quickest go first, so that a slow function costs only its own points.
        names = sorted(seconds, key=seconds.__getitem__)
        judge = Judge(load_assignment(root / "source" / WHOLE), sandbox)
        for grade, _ in _each(judge, submission.program, names):
            results.add_hidden(grade)


def _each(judge: Judge, program: Program, names: Iterable[str]) -> Iterator[tuple[Grade, float]]:
    """Yield the grade of one function at a time, with the seconds that it took."""
    with judge.begin(program) as grading:
        for name in names:
            start = time.monotonic()
            try:
                grade = grading.grade([name])
            except Exception:
                # Only staff see this. The function stays unfinished, and the others go on.
                traceback.print_exc()
            else:
                for function in grade.faults:
                    cause = f"{function.fault}\n{function.fault_traceback}"
                    print(f"{name} was not judged: {cause}", file=sys.stderr)
                yield grade, time.monotonic() - start


def _left_to_the_kit(failure: Failure | None) -> Failure | None:
    """Gradescope shows no files, but the student's kit can write a large public case's script."""
    if failure is None or not failure.script:
        return failure
    where = f"{failure.case_id} is too large to print. In your kit, pytest saves it as a script."
    return replace(failure, details=[*failure.details, ("Case", where)], example="", script="")


def _printed_whole(failure: Failure | None) -> Failure | None:
    """A hidden case is nowhere else to be had, so it is printed however large it is."""
    return failure and replace(failure, script="")


def _unreached(name: str, function: Function) -> FunctionResult:
    tests = [TestResult(t.name, t.points, UNFINISHED, waived=t.waive) for t in function.tests]
    return FunctionResult(name, tests)


if __name__ == "__main__":
    # Leaving by an exception lets the sandbox end the student's processes.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("The autograder ran out of time."))
    grade_submission(Path(sys.argv[1]))
