"""What the marking page reads and saves. It needs only the results folder, and runs no code.

Every call sees the folder as it is now, whatever other threads, servers or runs have done to it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from grader.assignment.spec import Question, Spec
from grader.course.outputs.dossier import Dossier, file_meant
from grader.course.outputs.failure_groups import Group, failure_groups
from grader.course.outputs.sheets import Notices, kept_gradebook
from grader.course.outputs.student_row import StudentRow
from grader.course.outputs.writer import OutputWriter
from grader.course.record.addressing import address
from grader.course.record.adjust_sheet import (
    WITHDRAW,
    SheetRow,
    UnlikelyTime,
    check_points,
    read_cell,
)
from grader.course.record.folder import (
    STORED,
    ResultsFolder,
    StoredGrade,
    answer_digests,
    read,
    version_of,
)
from grader.course.record.log import Log, editing, read_log
from grader.course.record.roster import only, shown
from grader.course.record.rulings import COMMON_COLUMNS, points_keys, rubric_edit, work_digest
from grader.errors import UserError
from grader.judge.grade import total
from grader.judge.score import (
    Ruling,
    column_of,
    marked_points,
    maxima,
    own_deadline,
    uncapped_points,
)
from grader.reports.report import StudentReport
from grader.reports.text import printable
from grader.submission.student import Student
from grader.submission.writing import Writing


class QueuedAnswer(NamedTuple):
    """One student's answer to one question, in the line of those to be marked."""

    folder: str
    student: str
    id: str
    answered: bool
    state: Literal["unmarked", "marked", "changed"]
    points: float | None


class Absent(NamedTuple):
    """Somebody who has sent nothing yet."""

    name: str
    id: str
    extension: Ruling | None


class Conflict(UserError):
    """Somebody else has changed this mark or decision since the marker saw it."""

    def __init__(self, current: Ruling | None) -> None:
        who = (current.by or current.sheet) if current else ""
        super().__init__(f"{who or 'Somebody'} has changed this since you opened it.")
        self.current = current


class NeedsConfirming(UserError):
    """This looks like a slip. It is saved if the marker says that they are sure."""


class Marking:
    """A graded class, as markers read and change it.

    Methods that take a ``column`` take a part's name too. Those that take ``replaces`` raise
    Conflict unless it is the time of the ruling that counts.
    """

    def __init__(self, directory: Path) -> None:
        self._results = ResultsFolder(directory)
        self._results.course()

    @property
    def spec(self) -> Spec:
        """The assignment, with its rubrics as edited."""
        return self._log().applied_to(self._results.course().spec)

    def rows(self) -> list[StudentRow]:
        writer = self._writer()
        return list(filter(None, map(writer.row, writer.course.students)))

    def groups(self) -> list[Group]:
        return failure_groups(self.rows())

    def absent(self) -> list[Absent]:
        """Return those with a waiting extension, and the rest of the gradebook."""
        listed = self._only_in_gradebook()
        extensions: dict[tuple[str, str], Ruling | None] = {(s.name, s.id): None for s in listed}
        extensions |= {each.person: each for each in self._log().waiting() if each.person}
        return [Absent(*person, extensions[person]) for person in sorted(extensions)]

    def queue(self, question: str) -> list[QueuedAnswer]:
        course, log = self._results.course(), self._log()
        asked, column = _question(question, log.applied_to(course.spec)), column_of(question)
        queue = []
        for student in course.students:
            stored = self._digests(student)
            if not Dossier(student, stored, course, log).is_in_class:
                continue
            mark = log.counting(Ruling(column, student=student.folder))
            points = marked_points(mark, asked.rubric, asked.points) if mark else None
            answer = work_digest(column, stored, course.spec)
            state: Literal["unmarked", "marked", "changed"] = "unmarked"
            if mark and points is not None:
                state = "marked" if mark.work in ("", answer) else "changed"
            answered = bool(stored and stored.answers and question not in stored.unanswered)
            queue.append(
                QueuedAnswer(student.folder, student.name, student.id, answered, state, points)
            )
        return queue

    def report(self, folder: str) -> StudentReport:
        student = self._student(folder)
        return self._writer().dossier(student).with_work(self._results.attempt(student))

    def writing(self, folder: str) -> Writing:
        student = self._student(folder)
        attempt = self._results.attempt(student)
        return self._writer().dossier(student).writing(attempt) if attempt else Writing()

    def earlier(self, folder: str, question: str) -> Writing | None:
        """Return the replaced work that the mark for this question was about."""
        student, mark = self._student(folder), self.ruling(folder, question)
        if mark is None or mark.work == self.digest(folder, question):
            return None
        questions = self.spec.questions
        writings = (attempt.submission.writing for attempt in self._results.replaced(student))
        return next(
            (each for each in writings if answer_digests(each, questions)[question] == mark.work),
            None,
        )

    def digest(self, folder: str, column: str) -> str:
        """Return the digest of the work that a mark or ruling would be about."""
        course = self._results.course()
        stored = self._digests(_in_folder(folder, course.students))
        return work_digest(_column(column, course.spec), stored, course.spec)

    def standing(self, folder: str) -> list[Ruling]:
        """Return a student's own rulings that count."""
        return self._log().of(self._student(folder))

    def ruling(self, folder: str, column: str) -> Ruling | None:
        column = _column(column, self._results.course().spec)
        return self._log().counting(Ruling(column, student=folder))

    def rubric(self, question: str) -> dict[str, float]:
        return _question(question, self.spec).rubric

    def comments(self, question: str) -> list[str]:
        """Return the comments that markers have given, commonest first."""
        column = column_of(question)
        notes = Counter(each.note for each in self._log().standing() if each.column == column)
        return [note for note, _ in notes.most_common() if note]

    def mark(
        self,
        folder: str,
        question: str,
        *,
        items: Sequence[str] = (),
        points: float | None = None,
        comment: str = "",
        by: str,
        work: str,
        replaces: datetime | None,
    ) -> Ruling:
        """With neither items nor points, the answer stays unmarked and keeps the comment."""
        course = self._results.course()
        mark = Ruling(
            column_of(question),
            points,
            items=tuple(dict.fromkeys(items)),
            note=_typed(comment),
            work=work,
            student=_in_folder(folder, course.students).folder,
        )
        with editing(self._results) as log, _as_user_error():
            spec = log.applied_to(course.spec)
            asked = _question(question, spec)
            if unknown := set(items) - asked.rubric.keys():
                raise UserError(f'The rubric of {question} has no item "{min(unknown)}".')
            check_points(mark.column, uncapped_points(mark, asked.rubric), spec)
            return _enter(log, mark, by, replaces)

    def add_item(self, question: str, item: str, points: float, *, by: str) -> None:
        for known in self.rubric(question):
            if known.casefold() == _item_name(item).casefold():
                raise UserError(f'The rubric already has "{known}". Change its points there.')
        self.set_item(question, item, points, by=by)

    def set_item(self, question: str, item: str, points: float | None, *, by: str) -> None:
        """Change a rubric's item, for everyone who has it. None takes an added one away."""
        spec, column, item = self._results.course().spec, column_of(question), _item_name(item)
        if points is None and item in _question(question, spec).rubric:
            raise UserError(f'"{item}" is in assignment.yaml. Take it out there.')
        with editing(self._results) as log:
            own = (each for each in log.standing() if each.student and each.column == column)
            marks = [mark for mark in own if item in mark.items]
            if points is not None:
                _check_item(item, points, _question(question, log.applied_to(spec)), marks)
            elif marks:
                raise UserError(f'Somebody has "{item}". Take it off their mark first.')
            log.add(rubric_edit(Ruling(column, points, items=(item,), by=_typed(by)), spec))

    def rule(
        self,
        folder: str,
        column: str,
        text: str,
        *,
        note: str = "",
        by: str,
        replaces: datetime | None = None,
        sure: bool = False,
    ) -> Ruling:
        """Save what a cell of the --adjust sheet would say. Points are added to any others."""
        course = self._results.course()
        student, column = _in_folder(folder, course.students), _column(column, course.spec)
        ruling = replace(_read(column, text, note, course.spec, sure=sure), student=folder)
        if not ruling.is_empty:
            ruling = replace(ruling, work=self.digest(folder, column))
        if ruling.file:
            stored = self._results.stored(student)
            if not stored or not file_meant(ruling.file, stored.candidates):
                raise UserError(f'"{ruling.file}" is not among the files that could be the answer.')
        with editing(self._results) as log:
            if column == "points":
                return _enter(log, _further_points(ruling, log), by, None)
            return _enter(log, ruling, by, replaces)

    def withdraw(
        self,
        folder: str,
        column: str,
        *,
        key: str = "",
        by: str = "",
        replaces: datetime | None = None,
    ) -> None:
        student = self._student(folder)
        with editing(self._results) as log:
            _enter(log, Ruling(column, student=student.folder, key=key), by, replaces)

    def extend(
        self,
        name: str,
        id: str,
        column: str,
        text: str,
        *,
        note: str = "",
        by: str,
        replaces: datetime | None,
        sure: bool = False,
    ) -> Ruling:
        """Give a deadline to somebody who is named as in a sheet, and may have sent nothing."""
        course = self._results.course()
        if column not in ("due", "days") or not _typed(name + id):
            raise UserError("An extension needs a name or an id, and a time or a number of days.")
        extension = _read(column, text, note, course.spec, sure=sure)
        row = SheetRow(_typed(name), _typed(id), [extension], where="Not saved")
        (extension,) = address([row], course.students, self._only_in_gradebook())
        with editing(self._results) as log:
            return _enter(log, extension, by, replaces)

    def decide(
        self,
        function: str,
        behaviour: str,
        *,
        points: float | None = None,
        accept: bool = False,
        comment: str = "",
        by: str,
        replaces: datetime | None,
    ) -> Ruling:
        """Give a group points, or accept its answer as right. With neither, withdraw that."""
        course, column = self._results.course(), column_of(function)
        if function not in course.cases or not behaviour:
            raise UserError(f'There is no such group of answers to "{function}".')
        decision = Ruling(
            column,
            None if accept else points,
            accepts=accept,
            note=_typed(comment) if accept or points is not None else "",
            work=course.cases[function],
            behaviour=behaviour,
        )
        with _as_user_error():
            check_points(column, decision.number or 0, course.spec)
        with editing(self._results) as log:
            # After the cases change, ``replaces`` is the decision on the group's old behaviour.
            is_first = log.latest(decision) is None
            return _enter(log, decision, by, None if is_first else replaces)

    def sheet(self) -> bytes:
        """Return every mark, ruling and edit to a rubric, as a sheet for --adjust."""
        return self._writer().marks_sheet()

    def publish(self) -> list[str]:
        """Bring the reports, sheets and feedback up to date, and return any warnings."""
        results, notices = self._results, Notices()
        with results.occupied(lambda _: None):
            writer = self._writer()
            rows = [(each, row) for each in writer.course.students if (row := writer.refresh(each))]
            writer.write_class(rows, kept_gradebook(results, writer.course, notices), notices)
        return notices.warnings

    def _log(self) -> Log:
        return read_log(self._results)

    def _writer(self) -> OutputWriter:
        return OutputWriter(self._results, self._results.course(), self._log())

    def _only_in_gradebook(self) -> list[Student]:
        course = self._results.course()
        gradebook = kept_gradebook(self._results, course, Notices())
        return gradebook.absent(course.students) if gradebook else []

    def _student(self, folder: str) -> Student:
        return _in_folder(folder, self._results.course().students)

    def _digests(self, student: Student) -> StoredGrade | None:
        """Return grade.json without its grades, reading it only if it has been replaced."""
        path = self._results.folder(student) / STORED
        return _without_grades(path, version_of(path))


def remove_students(directory: Path, names: Sequence[str], *, undo: bool) -> Iterator[str]:
    """`grader remove`: take students out of the class, or put them back. Yield what to say."""
    marking = Marking(directory)
    students = ResultsFolder(directory).course().students
    for student in [only(name, students) for name in names]:
        last = marking.ruling(student.folder, "removed")
        text, replaces = WITHDRAW if undo else "yes", last.at if last else None
        marking.rule(student.folder, "removed", text, by="grader remove", replaces=replaces)
        yield f"{shown(student)} is {'back in' if undo else 'out of'} the class."
    yield from marking.publish()


def _enter(log: Log, ruling: Ruling, by: str, replaces: datetime | None) -> Ruling:
    current = log.counting(ruling)
    if (current.at if current else None) != replaces:
        raise Conflict(current)
    return log.add(replace(ruling, by=_typed(by)))


def _read(column: str, text: str, note: str, spec: Spec, *, sure: bool) -> Ruling:
    with _as_user_error():
        ruling = read_cell(column, text, spec, sure=sure)
    if ruling.is_empty:
        return ruling
    deadline = own_deadline(ruling, spec.late) if spec.late else None
    if spec.late and deadline and deadline < spec.late.due and not sure:
        raise NeedsConfirming("This deadline is before everyone's, so it is no extension.")
    return replace(ruling, note=_typed(note))


def _further_points(ruling: Ruling, log: Log) -> Ruling:
    if ruling.is_empty:
        raise UserError("Points are withdrawn one at a time, from the list of decisions.")
    ruling = replace(ruling, key=next(points_keys(ruling)))
    if log.counting(ruling):
        raise UserError("They already have these points for this reason. Give another reason.")
    return ruling


def _check_item(item: str, points: float, asked: Question, marks: Sequence[Ruling]) -> None:
    """Refuse points for an item that would take full marks, or anyone's mark, past the maximum."""
    if not abs(points) <= asked.points:
        raise UserError(f"An item can give or take at most {asked.points:g}.")
    if item not in asked.rubric or points <= asked.rubric[item]:
        return
    rubric = asked.rubric | {item: points}
    sums = [uncapped_points(mark, rubric) for mark in marks if mark.fits(rubric)]
    # A rubric whose items are alternatives has always added up to more than the maximum.
    if _sum_of_gains(asked.rubric) <= asked.points:
        sums.append(_sum_of_gains(rubric))
    highest = max(sums, default=0)
    if highest > asked.points:
        raise UserError(
            f"A mark would then come to {highest:g}, and the maximum is {asked.points:g}. "
            "Lower another item first."
        )


def _sum_of_gains(rubric: Mapping[str, float]) -> float:
    return total(worth for worth in rubric.values() if worth > 0)


@lru_cache(maxsize=10_000)
def _without_grades(path: Path, version: tuple[int, ...]) -> StoredGrade | None:
    stored = read(path, StoredGrade)
    return stored and replace(stored, grade=None, candidates={})


@contextmanager
def _as_user_error() -> Iterator[None]:
    """Turn the complaint about a cell into a sentence for the page."""
    try:
        yield
    except ValueError as error:
        refusal = NeedsConfirming if isinstance(error, UnlikelyTime) else UserError
        raise refusal(str(error)[:1].upper() + str(error)[1:]) from None


def _typed(text: str) -> str:
    return printable(text).strip()


def _item_name(text: str) -> str:
    if not _typed(text):
        raise UserError("A rubric's item needs a name.")
    return " ".join(_typed(text).split())


def _in_folder(folder: str, students: Sequence[Student]) -> Student:
    for student in students:
        if student.folder == folder:
            return student
    raise UserError(f'Nobody in the class has the folder "{folder}".')


def _question(name: str, spec: Spec) -> Question:
    if name not in spec.questions:
        raise UserError(f'The assignment has no question "{name}".')
    return spec.questions[name]


def _column(name: str, spec: Spec) -> str:
    parts = maxima(spec)
    if name in COMMON_COLUMNS or name in map(column_of, parts):
        return name
    if name in parts:
        return column_of(name)
    raise UserError(f'There is nothing called "{name}" to decide.')
