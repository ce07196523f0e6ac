"""Add one student's work to the record, and grade what has changed. This runs in the jobs."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.assignment.assignment import Assignment
from grader.confinement.probe import Confinement
from grader.course.record.arrivals import Age, age_of, date_on_disk, is_same_work
from grader.course.record.folder import (
    ATTEMPT,
    EARLIER,
    STORED,
    Course,
    Inputs,
    ResultsFolder,
    StoredAttempt,
    StoredGrade,
    answer_digests,
    digest,
    write,
)
from grader.course.record.roster import sender
from grader.course.record.uploads import chosen_again, files_to_keep, listed_files
from grader.errors import UserError
from grader.judge.grade import FunctionResult, Grade
from grader.judge.judge import Judge
from grader.sandbox.host import Sandbox
from grader.source.program import Program
from grader.submission.answer import Submission, asked_by, read_submission
from grader.submission.student import DownloadEntry, Student
from grader.submission.writing import Writing, find_answers

# Grades the named functions of a program.
GradeFunctions = Callable[[Program, Sequence[str]], Grade]


class Progress(NamedTuple):
    """What a job did for one student."""

    student: Student
    ran_code: bool = False
    passed_over_older_work: bool = False


@dataclass(frozen=True)
class ClassGrading:
    """What every job knows."""

    assignment: Assignment
    results: ResultsFolder
    course: Course
    # This run's submissions by the student's folder, and the path that they came from.
    entries: Mapping[str, DownloadEntry]
    source: str
    # The newest date in the submissions, if they are a zip.
    dated: float
    # The one submission went to the student of its own name, and not by --student.
    is_named_by_file: bool
    # These submissions count even where the record has later work.
    replace: bool
    confinement: Confinement | None

    @contextmanager
    def set_up_job(self) -> Iterator[Callable[[int], Progress | UserError | OSError]]:
        """Yield a function that grades student number n, or returns an error that ends the run."""
        with ExitStack() as resources:
            judge: Judge | None = None

            def grade(program: Program, names: Sequence[str]) -> Grade:
                nonlocal judge
                if judge is None:
                    sandbox = Sandbox(
                        self.confinement,
                        packages=self.assignment.spec.packages,
                        files=self.assignment.files,
                        rules=self.confinement is not None,
                    )
                    judge = Judge(self.assignment, resources.enter_context(sandbox))
                try:
                    with judge.begin(program) as submission:
                        return submission.grade(names)
                except Exception:
                    # Whatever broke must not be there for the next student.
                    judge = None
                    resources.close()
                    raise

            def do(number: int) -> Progress | UserError | OSError:
                student = self.course.students[number]
                try:
                    return self._update(student, grade)
                except UserError as error:
                    return error
                except Exception as error:
                    cause = traceback.format_exception_only(error)[-1].strip()
                    try:
                        return self.fail(student, cause)
                    except OSError as unwritable:
                        return unwritable

            yield do

    def fail(self, student: Student, cause: str) -> Progress:
        """Record the grader's failure, which leaves the score empty until a run succeeds."""
        folder = self.results.folder(student)
        if student.folder in self.entries or (folder / ATTEMPT).exists():
            stored = self.results.stored(student) or StoredGrade(1, Inputs(), None)
            write(folder / STORED, replace(stored, fault=ascii(cause)[1:-1]))
        return Progress(student)

    def _update(self, student: Student, grade: GradeFunctions) -> Progress:
        attempt, is_older = self.results.attempt(student), False
        if attempt:
            # After a run that was killed, this is ahead of the list of students.
            student = replace(attempt.student, folder=student.folder, listed_as=student.listed_as)
        if entry := self.entries.get(student.folder):
            arrival = self._read(entry, student, attempt)
            age = self._age(arrival, student, attempt)
            is_older = age != "newer"
            if not is_older:
                attempt, student = self._keep(arrival, attempt), arrival.student
                return Progress(student, self._grade(attempt, student, grade, is_fresh=True))
            if attempt and age == "dated earlier":
                write(self._earlier(arrival), arrival)
                attempt = replace(attempt, is_disputed=True)
                write(self.results.folder(student) / ATTEMPT, attempt)
        if attempt is None:
            return Progress(student, False, is_older)
        return Progress(student, self._grade(attempt, student, grade, is_fresh=False), is_older)

    def _read(
        self, entry: DownloadEntry, student: Student, kept: StoredAttempt | None
    ) -> StoredAttempt:
        asked = asked_by(self.assignment)
        submission, files = read_submission(entry, asked), listed_files(entry, asked)
        return StoredAttempt(
            1,
            sender(student, entry),
            self.source,
            digest([submission.program, submission.candidates, submission.writing]),
            submission,
            asked=list(asked.functions),
            files=files_to_keep(entry, files, asked),
            dated=self.dated or date_on_disk(entry, files),
            came_alone=len(self.entries) == 1 and entry.platform == "plain",
            named_by_file=self.is_named_by_file and (kept is None or kept.named_by_file),
        )

    def _age(self, arrival: StoredAttempt, student: Student, kept: StoredAttempt | None) -> Age:
        if self.replace:
            return "newer"
        if arrival.student.is_older_than(student):
            return "older"
        if kept is None or is_same_work(arrival, kept):
            return "newer"
        return age_of(arrival, kept, self.results.replaced(student))

    def _earlier(self, attempt: StoredAttempt) -> Path:
        return self.results.folder(attempt.student) / EARLIER / f"{attempt.work[:16]}.json"

    def _keep(self, arrival: StoredAttempt, kept: StoredAttempt | None) -> StoredAttempt:
        if kept and is_same_work(arrival, kept):
            dated = max(arrival.dated, kept.dated)
            arrival = replace(arrival, source=kept.source, work=kept.work, dated=dated)
        elif kept:
            write(self._earlier(kept), kept)
        if arrival != kept:
            write(self.results.folder(arrival.student) / ATTEMPT, arrival)
        return arrival

    def _grade(
        self, attempt: StoredAttempt, student: Student, grade: GradeFunctions, *, is_fresh: bool
    ) -> bool:
        """Bring grade.json up to date, and return whether that ran any of the student's code."""
        course, folder = self.course, self.results.folder(student)
        old = self.results.stored(student) or StoredGrade(1, Inputs(), None)
        submission = attempt.submission if is_fresh else self._chosen_again(attempt, old)
        inputs = Inputs(
            digest(submission.candidates or submission.program), course.revision, course.grader
        )
        is_same_code = replace(old.inputs, assignment=course.revision) == inputs
        revisions = old.revisions if is_same_code else {}
        ran_code = False

        def regraded(program: Program, before: Grade | None) -> Grade:
            nonlocal ran_code
            standing = _still_valid(before, revisions, course.revisions)
            names = [name for name in course.revisions if name not in standing]
            if names or before is None:
                ran_code, before = True, grade(program, names)
                standing |= {function.name: function for function in before.functions}
            functions = [standing[name] for name in course.revisions]
            title = course.spec.title
            return replace(before, title=title, revision=course.revision, functions=functions)

        digests, unanswered = self._written_answers(submission.writing, attempt, old)
        new = StoredGrade(
            format=1,
            inputs=inputs,
            grade=regraded(submission.program, old.grade) if submission.program else None,
            status=submission.status,
            reason=submission.reason,
            candidates={
                path: regraded(program, old.candidates.get(path))
                for path, program in submission.candidates.items()
            },
            revisions=course.revisions,
            work=attempt.work,
            answers=digests,
            unanswered=unanswered,
            is_disputed=attempt.is_disputed,
        )
        new = replace(new, behaved=_behaved(old, new))
        if new != old:
            write(folder / STORED, new)
            _remove_scripts(_scripts(old) - _scripts(new), folder)
        return ran_code

    def _written_answers(
        self, writing: Writing, attempt: StoredAttempt, old: StoredGrade
    ) -> tuple[dict[str, str], list[str]]:
        """Return the digest of the answer to each question, and the questions that have none."""
        questions, starter = self.course.spec.questions, asked_by(self.assignment).starter
        digests = answer_digests(writing, questions, starter)
        # The same work keeps its digests, so that neither an edit nor an upgrade flags a ruling.
        if old.work == attempt.work:
            digests = {name: old.answers.get(name, digests[name]) for name in digests}
        answers = find_answers(writing, questions, starter)
        return digests, [name for name in questions if name not in answers]

    def _chosen_again(self, attempt: StoredAttempt, old: StoredGrade) -> Submission:
        """Choose among the student's files for the assignment as it is now, and keep that."""
        course = self.course
        is_current = (old.inputs.assignment, old.inputs.grader) == (course.revision, course.grader)
        if attempt.files and is_current and old.work == attempt.work:
            return attempt.submission
        asked = attempt.asked or list(old.revisions or course.revisions)
        submission = chosen_again(attempt, asked_by(self.assignment), asked)
        if attempt.files:
            chosen = replace(attempt, submission=submission, asked=list(course.revisions))
        else:
            chosen = replace(attempt, asked=asked)
        if chosen != attempt:
            write(self.results.folder(attempt.student) / ATTEMPT, chosen)
        return submission


def _still_valid(
    grade: Grade | None, revisions_then: Mapping[str, str], revisions_now: Mapping[str, str]
) -> dict[str, FunctionResult]:
    """Return the results of the functions that were judged, and have not been edited since."""
    judged = [function for function in grade.functions if not function.fault] if grade else []
    return {
        function.name: function
        for function in judged
        if revisions_then.get(function.name, "") == revisions_now.get(function.name)
    }


def _behaved(old: StoredGrade, new: StoredGrade) -> dict[str, dict[str, list[str]]]:
    """Return the behaviours that the same code has had, and has no longer."""
    if old.inputs.submission != new.inputs.submission:
        return {}
    behaved = {path: dict(functions) for path, functions in old.behaved.items()}
    grades = {"": new.grade, **new.candidates}
    for path, before in {"": old.grade, **old.candidates}.items():
        after = grades.get(path)
        present = {each.name: each.behaviour for each in after.functions} if after else {}
        for function in before.functions if before else []:
            if function.behaviour not in ("", present.get(function.name)):
                own = behaved.setdefault(path, {})
                own[function.name] = [*own.get(function.name, []), function.behaviour]
    return behaved


def _scripts(stored: StoredGrade) -> set[str]:
    """Return the paths of the scripts that repeat this student's large failed cases."""
    grades = filter(None, [stored.grade, *stored.candidates.values()])
    tests = (test for grade in grades for function in grade.functions for test in function.tests)
    return {test.failure.script for test in tests if test.failure and test.failure.script}


def _remove_scripts(scripts: set[str], folder: Path) -> None:
    for script in scripts:
        if folder.resolve() in (folder / script).resolve().parents:
            (folder / script).unlink(missing_ok=True)
