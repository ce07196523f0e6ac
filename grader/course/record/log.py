"""A class's rulings, as one log that only grows. Sheets and the marking page add to it alike.

Each entry is about one subject, such as a student's deadline or one of their penalties. The latest
entry on a subject counts, and an empty one withdraws it. Two copies of a log are therefore joined
by putting their entries together.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record import upgrade
from grader.course.record.folder import LOG, MARKS, Damaged, ResultsFolder, StoredGrade, version_of
from grader.course.record.rulings import (
    COMMON_COLUMNS,
    NEVER,
    GivenSheet,
    Subject,
    addressed,
    is_edit_in_force,
    is_rubric_edit,
    made_at,
    now,
    subject_of,
    who,
    work_digest,
)
from grader.errors import UserError
from grader.judge.score import Ruling, column_of, maxima
from grader.platforms.people import Directory
from grader.submission.student import Student

LOG_FORMAT = 2


class _StoredLog(Struct):
    """rulings.json."""

    format: int
    entries: list[Ruling] = []
    given: dict[str, GivenSheet] = {}


class Log:
    """Every ruling ever made, and which of them count.

    ``given`` has each sheet as it was last given, by the name that its entries bear.
    """

    def __init__(self, entries: Iterable[Ruling], given: dict[str, GivenSheet]) -> None:
        self.entries: list[Ruling] = []
        self.given = given
        # The position of the latest entry on each subject, by student's folder or "" for the rest.
        self._latest: dict[str, dict[Subject, int]] = {}
        for entry in entries:
            self.append(entry)

    def add(self, ruling: Ruling) -> Ruling:
        """Enter a ruling that is made now. It counts even if the last one's clock was ahead."""
        last = self.latest(ruling)
        after_last = made_at(last) + timedelta(microseconds=1) if last else NEVER
        ruling = replace(ruling, at=max(now(), after_last))
        self.append(ruling)
        return ruling

    def append(self, entry: Ruling) -> None:
        """Enter a ruling with its own time. It counts unless there is a later one."""
        last = self.latest(entry)
        if last is None or made_at(last) <= made_at(entry):
            self._latest.setdefault(entry.student, {})[subject_of(entry)] = len(self.entries)
        self.entries.append(entry)
        if entry.student and entry.person:
            self._latest.get("", {}).pop(subject_of(replace(entry, student="")), None)

    def latest(self, like: Ruling) -> Ruling | None:
        """Return the latest entry on this ruling's subject, which may be a withdrawal."""
        position = self._latest.get(like.student, {}).get(subject_of(like))
        return None if position is None else self.entries[position]

    def counting(self, like: Ruling) -> Ruling | None:
        """Return the ruling that counts on this one's subject."""
        latest = self.latest(like)
        return latest if latest and _counts(latest) else None

    def latest_entries(self) -> list[Ruling]:
        return [entry for folder in self._latest for entry in self._latest_entries_for(folder)]

    def standing(self) -> list[Ruling]:
        """Return the rulings that count."""
        return list(filter(_counts, self.latest_entries()))

    def of(self, student: Student) -> list[Ruling]:
        return list(filter(_counts, self._latest_entries_for(student.folder)))

    def points_of(self, folder: str) -> list[Ruling]:
        return [r for r in self._latest_entries_for(folder) if r.column == "points" and _counts(r)]

    def waiting(self) -> list[Ruling]:
        """Return the extensions of people who are not in the class yet."""
        return [entry for entry in self._latest_entries_for("") if entry.person and _counts(entry)]

    def admit(self, students: Sequence[Student]) -> None:
        """Hand the rulings that were waiting to the students who have since joined the class."""
        if waiting := self.waiting():
            directory = Directory(students)
            for ruling in (addressed(each, directory) for each in waiting):
                if ruling.student:
                    self.append(ruling)

    def tie(self, student: Student, stored: StoredGrade | None, spec: Spec) -> None:
        """Note which work a sheet's rulings are about, which is known only once it is graded."""
        for position in self._latest.get(student.folder, {}).values():
            entry = self.entries[position]
            if not (entry.work or entry.is_empty):
                self.entries[position] = replace(
                    entry, work=work_digest(entry.column, stored, spec)
                )

    def applied_to(self, spec: Spec) -> Spec:
        """Return the assignment with its rubrics as markers have edited them."""
        edits = [each for each in self._latest_entries_for("") if is_edit_in_force(each, spec)]
        questions = {}
        for name, question in spec.questions.items():
            own = (edit for edit in edits if edit.column == column_of(name))
            edited = {edit.items[0]: edit.number for edit in own if edit.number is not None}
            questions[name] = replace(question, rubric=question.rubric | edited)
        return replace(spec, questions=questions)

    def _latest_entries_for(self, folder: str) -> list[Ruling]:
        return [self.entries[position] for position in self._latest.get(folder, {}).values()]


class DamagedRulings(UserError):
    """Going on without them would change scores."""


def read_log(results: ResultsFolder) -> Log:
    """Return the log as it is now. Readers share it, so only ``editing`` may add to one."""
    return _read_once(results, version_of(results.memory / LOG))


@lru_cache(maxsize=1)
def _read_once(results: ResultsFolder, version: tuple[int, ...]) -> Log:
    with results.lock():
        return _read(results)


@contextmanager
def editing(results: ResultsFolder, *, unless_damaged: bool = True) -> Iterator[Log]:
    """Yield the log as it is now. If the block ends normally, what it added is on disk."""
    with results.lock():
        before: _StoredLog | None
        try:
            log = _read(results)
            before = _StoredLog(LOG_FORMAT, list(log.entries), dict(log.given))
        except DamagedRulings:
            if unless_damaged:
                raise
            log, before = Log([], {}), None
        yield log
        after = _StoredLog(LOG_FORMAT, log.entries, log.given)
        if after != before:
            results.write_twin(LOG, after)


def _read(results: ResultsFolder) -> Log:
    try:
        file = results.read_twin(LOG, _StoredLog, newest=LOG_FORMAT) or _StoredLog(LOG_FORMAT)
        if file.format < LOG_FORMAT:
            return Log(*upgrade.rulings_as_entries(results))
    except Damaged as damage:
        raise DamagedRulings(
            f"{damage} To restore the rulings, grade again with --adjust {results.out / MARKS}"
        ) from None
    return Log(file.entries, file.given)


def unused(log: Log, spec: Spec) -> Iterator[str]:
    """Name the rulings that change no score."""
    columns = {*COMMON_COLUMNS, *map(column_of, maxima(spec))}
    for ruling in log.standing():
        if ruling.column not in columns and not is_rubric_edit(ruling):
            yield (
                f'The assignment no longer has "{ruling.column}", so the points that {who(ruling)} '
                "has for it do not count. If it was renamed, give them again under its new name."
            )
    for name in dict.fromkeys(map(who, log.waiting())):
        yield (
            f'No submission is from "{name}" yet, so their extension has no effect '
            "until one comes. Check that the name is right."
        )


def _counts(entry: Ruling) -> bool:
    """Whether this is a ruling, or a marker's comment on an answer that has no points yet."""
    return not entry.is_empty or bool(entry.note and not entry.sheet)
