"""Put together what the folder holds on one student: their grade, their rulings and their work."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.outputs.student_row import (
    GRADER_ERROR,
    UNMARKED,
    GroupedAnswer,
    StudentRow,
    findings,
)
from grader.course.record.folder import Course, StoredAttempt, StoredGrade
from grader.course.record.log import Log
from grader.course.record.rulings import gives_points, work_digest
from grader.judge.grade import FunctionResult, Grade
from grader.judge.score import Flag, Ruling, Score, Timing, column_of, score_of
from grader.platforms.people import folder_key
from grader.reports.report import StudentReport
from grader.source.program import Program, Source
from grader.submission.student import Student
from grader.submission.writing import Writing, find_answers

STALE = Flag(
    "stale",
    "This grade is from an earlier version of the assignment, and was not made again.",
)
DISPUTED = Flag(
    "other-work",
    "Other work of theirs was passed over, because its files are dated earlier than these.",
)


class _GradingOutcome(NamedTuple):
    """What grading made of the work, before any marks."""

    status: str
    reason: str
    grade: Grade | None = None


class Dossier:
    """One student's grade and rulings, and all that follows from them.

    The ``course`` has its rubrics as the log has edited them.
    """

    def __init__(
        self, student: Student, stored: StoredGrade | None, course: Course, log: Log
    ) -> None:
        self.student, self.stored = student, stored
        self._course, self._spec, self._log = course, course.spec, log
        self.own = log.of(student)

    @property
    def is_in_class(self) -> bool:
        """Whether they are listed.

        Somebody who was removed is out until they send other work. Somebody who sent nothing is
        in only once they are given points.
        """
        if any(r.column == "removed" and not self._has_changed(r) for r in self.own):
            return False
        is_scored = any(map(gives_points, self.own))
        return self.stored is not None or not self.student.sent_nothing or is_scored

    @property
    def rulings(self) -> list[Ruling]:
        """Those of their groups, and their own."""
        return [*self._decisions.values(), *self.own]

    @cached_property
    def report(self) -> StudentReport:
        """Their report without their code and answers, which take far longer to read."""
        student, spec, score = self.student, self._spec, self.score
        status, reason, grade = self._outcome
        flags = [*score.flags, *self._idle_choice()]
        is_ruled = any(ruling.column == "score" for ruling in self.own)
        if self.stored and self.stored.is_disputed and not is_ruled:
            flags.append(DISPUTED)
        code_is_settled = all(score.parts[name] is not None for name in spec.functions)
        if grade and self._is_stale and not is_ruled:
            status, flags = "stale", [STALE, *flags]
        elif score.total is None and code_is_settled:
            status, reason = UNMARKED, ""
        elif score.total is None and grade:
            status = GRADER_ERROR
        prompts = {name: question.prompt for name, question in spec.questions.items()}
        report = StudentReport(student.name, status, student.id, student.folder, reason, grade)
        return replace(report.scored(score), prompts=prompts, attention=flags)

    def with_work(self, attempt: StoredAttempt | None) -> StudentReport:
        if attempt is None:
            return self.report
        submission, writing = attempt.submission, self.writing(attempt)
        program = submission.program or submission.candidates.get(self._chosen_file)
        answers = find_answers(writing, self._spec.questions)
        # Only grading has the starter, by which an untouched cell is known.
        unanswered = self.stored.unanswered if self.stored else []
        # Any Markdown with a command may define the macros that an answer uses.
        with_commands = [b for b in writing.blocks if b.kind == "markdown" and "\\" in b.text]
        return replace(
            self.report,
            code=_sources(program) if program else [],
            candidates={path: _sources(each) for path, each in submission.candidates.items()},
            answers={name: blocks for name, blocks in answers.items() if name not in unanswered},
            documents=list(writing.documents),
            preamble=with_commands if self._spec.questions else [],
        )

    def writing(self, attempt: StoredAttempt) -> Writing:
        """Return what they wrote, less the files that the chosen one was preferred to."""
        writing = attempt.submission.writing
        if not self._chosen_file:
            return writing
        rivals = attempt.submission.candidates.keys() - {self._chosen_file}
        chosen = replace(writing, blocks=[b for b in writing.blocks if b.file not in rivals])
        # The code may be best in one file, and the only proof be in another.
        answered, kept = (find_answers(each, self._spec.questions) for each in (writing, chosen))
        return chosen if kept.keys() >= answered.keys() else writing

    def row(self, report: StudentReport) -> StudentRow:
        """Return the row for the report that ``with_work`` gave."""
        functions = report.grade.functions if report.grade else []
        is_whole = len(functions) == len(self._spec.functions)
        passed = [test.failure is None for function in functions for test in function.tests]
        candidates = self.stored.candidates if self.stored else {}
        return StudentRow(
            student=report.student,
            id=report.id,
            folder=report.folder,
            status=report.status,
            reason=report.reason if report.score is None else "",
            score=report.score,
            attention=report.attention,
            parts=report.parts,
            passed=passed if is_whole and report.status != GRADER_ERROR else [],
            adjusted=any(adjustment.points for adjustment in report.adjustments),
            candidates={path: grade.score for path, grade in candidates.items()},
            findings=findings(report),
            failing={each.name: self._failing(each) for each in functions if each.behaviour},
            late=bool(self.score.lateness) or any(f.kind == "late" for f in report.attention),
        )

    @cached_property
    def score(self) -> Score:
        student, grade = self.student, self._outcome.grade
        changed = [
            ruling
            for ruling in self.rulings
            if ruling.column not in ("file", "removed") and self._has_changed(ruling)
        ]
        timing = Timing(student.submitted_at, None, student.marked_late, student.may_be_late)
        return score_of(self._spec, grade, timing, self.rulings, changed)

    @cached_property
    def _outcome(self) -> _GradingOutcome:
        stored = self.stored
        if stored is None and self.student.sent_nothing:
            return _GradingOutcome("missing", "Nothing was handed in.")
        if stored is None:
            reason = "The work is not on record. Grade it, or use `grader remove`."
            return _GradingOutcome(GRADER_ERROR, reason)
        if stored.fault:
            reason = f"The grader failed, through no fault of this work: {stored.fault}"
            return _GradingOutcome(GRADER_ERROR, reason)
        grade = stored.candidates.get(self._chosen_file, stored.grade)
        if grade and self._is_stale:
            grade = replace(grade, functions=[f for f in grade.functions if _fits(f, self._spec)])
        if self._chosen_file:
            return _GradingOutcome("graded", "", grade)
        return _GradingOutcome(stored.status, stored.reason, grade)

    @property
    def _is_stale(self) -> bool:
        stored, course = self.stored, self._course
        if stored is None:
            return False
        return stored.revisions != course.revisions and stored.inputs.assignment != course.revision

    @cached_property
    def _chosen_file(self) -> str:
        typed = next((ruling.file for ruling in self.own if ruling.column == "file"), "")
        return file_meant(typed, self.stored.candidates) if typed and self.stored else ""

    def _idle_choice(self) -> Iterator[Flag]:
        for ruling in self.own:
            if ruling.column == "file" and not (self._chosen_file or self._has_changed(ruling)):
                others = " or ".join(self.stored.candidates if self.stored else [])
                advice = f"Choose {others}." if others else "There is none to choose among."
                yield Flag("ruling", f'The chosen file "{ruling.file}" is no candidate. {advice}')

    @cached_property
    def _decisions(self) -> dict[str, Ruling]:
        """The decisions on the groups that their answers are in, by function."""
        grade = self._outcome.grade
        functions = grade.functions if grade else []
        decisions = {each.name: self._decision(each) for each in functions if not each.fault}
        return {name: ruling for name, ruling in decisions.items() if ruling}

    def _decision(self, function: FunctionResult) -> Ruling | None:
        """Return the decision on this answer's group.

        New cases give every answer a new behaviour, so a decision on an earlier one counts too.
        """
        name, column = function.name, column_of(function.name)
        behaved = self.stored.behaved.get(self._chosen_file, {}) if self.stored else {}
        earlier = behaved.get(name, []) if function.score < function.max_score else []
        for behaviour in filter(None, [function.behaviour, *reversed(earlier)]):
            ruling = self._log.latest(Ruling(column, behaviour=behaviour))
            if ruling and (behaviour == function.behaviour or self._has_other_cases(ruling)):
                return None if ruling.is_empty else ruling
        return None

    def _failing(self, function: FunctionResult) -> GroupedAnswer:
        failures = {test.name: test.failure for test in function.tests if test.failure}
        first = next(iter(failures.values()))
        decision = self._decisions.get(function.name)
        return GroupedAnswer(
            function.behaviour,
            tested=function.score,
            failed_tests=list(failures),
            headline=first.headline,
            mistake=first.mistake,
            hint=first.hint,
            decision=decision,
            cases_changed=decision is not None and self._has_other_cases(decision),
            is_overruled=any(ruling.column == column_of(function.name) for ruling in self.own),
        )

    def _has_changed(self, ruling: Ruling) -> bool:
        """Whether what this ruling was about is different now."""
        if ruling.behaviour:
            return self._has_other_cases(ruling)
        work = work_digest(ruling.column, self.stored, self._spec)
        return not ruling.is_empty and ruling.work not in ("", work)

    def _has_other_cases(self, decision: Ruling) -> bool:
        cases = {column_of(name): digest for name, digest in self._course.cases.items()}
        return decision.work != cases.get(decision.column)


def file_meant(typed: str, paths: Collection[str]) -> str:
    """Return the one path that was typed, in any case and with or without its folders, or ""."""
    if typed in paths:
        return typed
    wanted = PurePosixPath(folder_key(typed).replace("\\", "/")).parts
    found = [p for p in paths if PurePosixPath(folder_key(p)).parts[-len(wanted) :] == wanted]
    return found[0] if len(found) == 1 else ""


def _fits(result: FunctionResult, spec: Spec) -> bool:
    """Whether the assignment still has this function, with these tests and points."""
    tests = spec.functions[result.name].tests if result.name in spec.functions else []
    return [(t.name, t.points) for t in tests] == [(t.name, t.points) for t in result.tests]


def _sources(program: Program) -> list[Source]:
    return [*program.main, *program.modules.values()]
