"""Grade the one submission in a Gradescope container: ``python -m grader.batch.gradescope ROOT``.

The run may be killed at any moment, so results.json always says what holds if it ends now.
Every function's public cases run first, from a copy of the assignment that has no others, and
all that the student sees at once comes from that round. So even a submission that makes a hidden
case use up the time or the memory learns nothing from it.
"""

import json
import signal
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.assignment.loading import Assignment, load_assignment
from grader.assignment.schema import Function
from grader.batch.gradescope_metadata import lateness
from grader.errors import UserError
from grader.intake.submission import read_path
from grader.judge.grade import Failure, FunctionResult, Grade, TestResult, total
from grader.judge.judge import Judge
from grader.reports.files import write_atomically
from grader.reports.record import Record
from grader.reports.results_json import results_json
from grader.sandbox.program import Program
from grader.sandbox.sandbox import Sandbox

# The two copies of the assignment under source/.
PUBLIC, WHOLE = "public", "whole"
# Who runs the student's code on a kernel without Landlock. Every base image has this user.
SPARE_USER = "nobody"
UNFINISHED = Failure(
    "not graded, because the autograder stopped before it finished this function.",
    hint="If your code is slow or needs much memory, mend that. If not, tell your instructor.",
)


class Results:
    """results.json, written again whenever more is known."""

    def __init__(self, root: Path, assignment: Assignment) -> None:
        self._root, self._spec = root, assignment.spec
        functions = [_unreached(*item) for item in self._spec.functions.items()]
        self._grade = Grade(self._spec.title, assignment.revision, functions)

    def refuse(self, status: str, reason: str) -> None:
        """Say why there is no grade. Gradescope has no empty score, so it shows 0."""
        self._write(Record("", status, reason=reason, score=0.0))

    def add_public(self, grade: Grade) -> None:
        """Show one function's public results. Its points wait for the hidden cases."""
        (function,) = grade.functions
        self._grade = replace(self._grade, notes=grade.notes, printed=grade.printed)
        tests = [replace(test, public=_left_to_the_kit(test.public)) for test in function.tests]
        self._put(replace(function, tests=tests), [UNFINISHED] * len(tests))

    def add_hidden(self, grade: Grade) -> None:
        """Award one function's points, leaving what the student sees at once as it is."""
        (function,) = grade.functions
        shown = next(each for each in self._grade.functions if each.name == function.name)
        self._put(shown, [test.failure for test in function.tests])

    def save(self) -> None:
        score = self._grade.score
        late = lateness(self._root / "submission_metadata.json", self._spec.late, score)
        adjustments = [late] if late else []
        score = total([score, *(adjustment.points for adjustment in adjustments)])
        self._write(Record("", grade=self._grade, adjustments=adjustments, score=score))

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

    def _write(self, record: Record) -> None:
        text = json.dumps(results_json(record, self._spec), indent=1, allow_nan=False)
        write_atomically(self._root / "results" / "results.json", text.encode())


def grade_submission(root: Path) -> None:
    """Grade ``root/submission`` with ``root/source``, and write ``root/results``."""
    public = load_assignment(root / "source" / PUBLIC)
    spec, results = public.spec, Results(root, public)
    results.save()
    submission = read_path(root / "submission", file=spec.file, functions=list(spec.functions))
    if submission.program is None:
        upload = f"Upload one {spec.file}, or one notebook, with any modules that it imports."
        results.refuse(submission.status, f"{submission.reason}\n{upload}")
        return

    private = [root / "source" / WHOLE, root / "submission", root / "results"]
    sandbox = Sandbox(confined=True, packages=spec.packages, spare_user=SPARE_USER, private=private)
    with sandbox:
        try:
            sandbox.probe()
        except UserError as error:
            cause = str(error).splitlines()[0]
            results.refuse("grader-error", f"Tell your instructor; the fault is not yours. {cause}")
            return
        seconds = {}
        for grade, taken in _each(Judge(public, sandbox), submission.program, spec.functions):
            results.add_public(grade)
            if any(test.public is None for test in grade.functions[0].tests):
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
