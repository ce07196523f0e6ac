"""A class's rulings, as one log that only grows. Sheets and the marking page add to it alike.

Each entry is about one subject, such as a student's deadline or one of their penalties. The latest
entry on a subject counts, and an empty one withdraws it. Two copies of a log are therefore joined
by putting their entries together.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from grader.assignment.spec import Spec
from grader.course.record import upgrade
from grader.course.record.adjust_sheet import RULINGS, GivenSheet
from grader.course.record.folder import (
    LOG,
    MARKS,
    NEVER,
    Damaged,
    ResultsFolder,
    StoredGrade,
    version_of,
)
from grader.errors import UserError
from grader.judge.score import Ruling, column_of, maxima, rubric_of
from grader.platforms.people import Directory, id_key, key
from grader.submission.student import Student

LOG_FORMAT = 2
DEADLINE = "deadline"

# What an entry is about: whom, which column, and a key if they can have several under it.
Subject = tuple[str, str, str]


class _File(Struct):
    """rulings.json."""

    format: int
    entries: list[Ruling] = []
    given: dict[str, GivenSheet] = {}


class Log:
    """``given`` has each sheet as it was last given, by the name that its entries bear."""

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
        """Complete the entries that were made before the work that they are about was read."""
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
        before: _File | None
        try:
            log = _read(results)
            before = _File(LOG_FORMAT, list(log.entries), dict(log.given))
        except DamagedRulings:
            if unless_damaged:
                raise
            log, before = Log([], {}), None
        yield log
        after = _File(LOG_FORMAT, log.entries, log.given)
        if after != before:
            results.write_twin(LOG, after)


def _read(results: ResultsFolder) -> Log:
    try:
        file = results.read_twin(LOG, _File, newest=LOG_FORMAT) or _File(LOG_FORMAT)
        if file.format < LOG_FORMAT:
            return Log(*upgrade.rulings_as_entries(results))
    except Damaged as damage:
        raise DamagedRulings(
            f"{damage} To restore the rulings, grade again with --adjust {results.out / MARKS}"
        ) from None
    return Log(file.entries, file.given)


def subject_of(ruling: Ruling) -> Subject:
    if ruling.student:
        return ruling.student, slot_of(ruling), ruling.key
    if ruling.person:
        name, identifier = ruling.person
        return f"/{id_key(identifier) or key(name)}", slot_of(ruling), ruling.key
    return "", ruling.column, ruling.behaviour or ruling.items[0]


def slot_of(ruling: Ruling) -> str:
    """Return what a ruling decides, in a message's words."""
    names = {"due": DEADLINE, "days": DEADLINE, "submitted": "submission time"}
    return names.get(ruling.column, ruling.column)


def who(ruling: Ruling) -> str:
    if ruling.student or ruling.person:
        return ruling.student or " ".join(ruling.person or ()).strip()
    return "a group" if ruling.behaviour else "the rubric"


def addressed(ruling: Ruling, directory: Directory[Student]) -> Ruling:
    """Give a ruling that names a person their folder, if they are beyond doubt in the class."""
    found = directory.find(*ruling.person) if ruling.person and not ruling.student else []
    return replace(ruling, student=found[0].folder) if len(found) == 1 else ruling


def made_at(ruling: Ruling) -> datetime:
    return ruling.at or NEVER


def now() -> datetime:
    return datetime.now(timezone.utc)


def work_digest(column: str, stored: StoredGrade | None, spec: Spec) -> str:
    """Return the digest of the work, if any, that a student's ruling under this column is about."""
    if column in ("due", "days", "points"):
        return ""
    if stored is None:
        return "nothing"
    for name, answer in stored.answers.items():
        if column == column_of(name):
            return answer
    if column in map(column_of, spec.functions):
        return stored.inputs.submission
    return stored.work


def gives_points(ruling: Ruling) -> bool:
    """Whether this is a score or a part's points, which somebody who sent nothing can have."""
    return not ruling.is_empty and (ruling.column == "score" or ruling.column not in RULINGS)


def is_rubric_edit(ruling: Ruling) -> bool:
    return not (ruling.student or ruling.person or ruling.behaviour)


def rubric_edit(edit: Ruling, spec: Spec) -> Ruling:
    """Tie an edit to the points that its item has in the YAML. A change there ends the edit."""
    return replace(edit, work=str(rubric_of(edit.column, spec).get(edit.items[0], "")))


def is_edit_in_force(ruling: Ruling, spec: Spec) -> bool:
    return is_rubric_edit(ruling) and rubric_edit(ruling, spec) == ruling


def unused(log: Log, spec: Spec) -> Iterator[str]:
    """Name the rulings that change no score."""
    columns = {*RULINGS, *map(column_of, maxima(spec))}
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
