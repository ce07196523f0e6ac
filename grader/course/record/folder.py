"""The results folder, which is a class's record: what it keeps, and how that stays safe.

Work and decisions cannot be made again, so they are only ever added to. Grades can be made again
from the work, and reports and sheets from both.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from grader.assignment.spec import Question, Spec
from grader.atomic import replacing, write_atomically
from grader.errors import UserError
from grader.judge.grade import Grade
from grader.submission.answer import Submission
from grader.submission.files import is_code
from grader.submission.student import Student
from grader.submission.tree import Kind
from grader.submission.writing import Writing, find_answers

Content = TypeVar("Content")

FORMAT = 1
# What runs remember. The rest of the folder is for people.
MEMORY = ".grader"
CLASS, LOG, SCORES, WRITTEN = "class.json", "rulings.json", "scores.json", "reports.json"
# For the whole class.
GRADES, GRADEBOOK, CHANGES, MARKS = "grades.csv", "gradebook.csv", "changes.csv", "marks.csv"
INDEX, FEEDBACK = "index.html", "feedback.zip"
# In each student's folder.
ATTEMPT, STORED, EARLIER = "submission.json", "grade.json", "earlier"
REPORT, RESULTS, FAULTS = "report.html", "results.json", "faults.txt"


class GradebookChoice(Struct, frozen=True):
    """The last --gradebook, of which the folder has a copy, and the options that came with it."""

    copy: str
    name: str
    given_on: str
    column: str | None
    scale: bool
    overwrite: bool


class Course(Struct, frozen=True, kw_only=True):
    """class.json: the class, and enough of its assignment to score and mark it."""

    format: int = FORMAT
    # It has no cases or hints, and its ``seed`` is a digest.
    spec: Spec
    revision: str
    # By function.
    revisions: dict[str, str]
    # By function: the digest of its cases, on which a group is decided.
    cases: dict[str, str] = {}
    grader: str
    students: list[Student]
    gradebook: GradebookChoice | None = None
    reveal: bool = False
    # Where the staff's own hints or cases would give a secret away in feedback, a sentence each.
    leaks: list[str] = []


class KeptFile(Struct, frozen=True):
    path: str
    kind: Kind
    content: bytes


class StoredAttempt(Struct, frozen=True):
    """submission.json: one student's work, and where it came from."""

    format: Literal[1]
    student: Student
    source: str
    # The digest of the code and the writing.
    work: str
    submission: Submission
    # The functions that it was read for, and its files if there was a choice among them.
    asked: list[str] = []
    files: list[list[KeptFile]] = []
    # The newest date in its download, as a timestamp, or 0. It says nothing of lateness.
    dated: float = 0
    # It was the only work that its run was given.
    came_alone: bool = False
    # The student is known only by the name of such a lone file.
    named_by_file: bool = False
    # Other work has since been passed over, only because it is dated earlier.
    is_disputed: bool = False


class Inputs(Struct, frozen=True):
    """Digests of what decided a grade."""

    submission: str = ""
    assignment: str = ""
    grader: str = ""


class StoredGrade(Struct, frozen=True):
    """grade.json: what the judge made of an attempt."""

    format: Literal[1]
    inputs: Inputs
    grade: Grade | None
    # Why there is no grade, as in a Submission.
    status: str = "graded"
    reason: str = ""
    # The grade of each file that could be the answer, by its path.
    candidates: dict[str, Grade] = {}
    # The revision of each function when it was graded.
    revisions: dict[str, str] = {}
    # Digests of the whole attempt, and of what a marker sees for each question.
    work: str = ""
    answers: dict[str, str] = {}
    unanswered: list[str] = []
    # Why the grader failed in the last run. The grade is then not shown, but may be used again.
    fault: str = ""
    is_disputed: bool = False
    # How this code behaved on earlier cases, oldest first: by candidate ("" if none) and function.
    behaved: dict[str, dict[str, list[str]]] = {}


class LastScore(Struct, frozen=True):
    """A student's entry in scores.json: where they stood when the last run finished."""

    student: str
    id: str
    status: str
    score: float | None
    inputs: Inputs
    # Each function's points, the reason for any late penalty, and a digest of the other rulings.
    # Earlier releases kept none of these.
    tested: dict[str, float] | None = None
    lateness: str = ""
    rulings: str = ""


class Damaged(Exception):
    """A file and its copy are both unreadable."""


class _Versioned(Struct):
    format: int


@dataclass(frozen=True)
class ResultsFolder:
    """The folder that --out names. A "twin" is a file that is kept twice, against damage."""

    out: Path

    @property
    def memory(self) -> Path:
        return self.out / MEMORY

    def folder(self, student: Student) -> Path:
        return self.out / "students" / student.folder

    def attempt(self, student: Student) -> StoredAttempt | None:
        return read(self.folder(student) / ATTEMPT, StoredAttempt)

    def replaced(self, student: Student) -> list[StoredAttempt]:
        """Return the work that later work has taken the place of."""
        paths = sorted((self.folder(student) / EARLIER).glob("*.json"))
        return list(filter(None, (read(path, StoredAttempt) for path in paths)))

    def stored(self, student: Student) -> StoredGrade | None:
        return read(self.folder(student) / STORED, StoredGrade)

    def course(self) -> Course:
        """Open the record of a class that has been graded."""
        if self.memory.is_dir():
            with suppress(Damaged), self.lock():
                if course := self.read_twin(CLASS, Course):
                    return course
            raise UserError(f"{self.out} is damaged, or from 0.1.0. Run `grader grade` on it once.")
        raise UserError(f"{self.out} is not a folder of results. `grader grade --out` makes one.")

    def save_course(self, course: Course) -> None:
        with self.lock():
            self.write_twin(CLASS, course)

    @contextmanager
    def occupied(self, say: Callable[[str], None]) -> Iterator[None]:
        """Hold the grades, reports and sheets, after waiting for any other run to leave them."""
        if self.out.exists() and not self.out.is_dir():
            raise UserError(f"--out must be a folder, and {self.out} is a file.")
        self.memory.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.memory / "lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            say(f"Waiting for another run that is writing to {self.out}")
            held = lock.acquire()
        with held:
            yield

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Hold the files that are kept twice. Nobody does so for long, so markers never wait."""
        with FileLock(self.memory / "rulings.lock").acquire(poll_interval=0.005):
            yield

    def read_twin(self, name: str, shape: type[Content], newest: int = FORMAT) -> Content | None:
        """Read a file that is kept twice, and mend a damaged copy. The caller holds ``lock``."""
        paths = self._twins(name)
        contents = [path.read_bytes() if path.exists() else None for path in paths]
        for content in filter(None, contents):
            versioned = _decode(content, _Versioned)
            if versioned and versioned.format > newest:
                raise UserError(f"{self.out} was made by a newer grader; upgrade convex-grader.")
            if value := _decode(content, shape):
                if contents[0] != contents[1]:
                    self._write_twins(name, content)
                return value
        if contents != [None, None]:
            raise Damaged(f"{paths[0]} and its copy are damaged.")
        return None

    def write_twin(self, name: str, value: object) -> None:
        self._write_twins(name, msgspec.json.encode(value))

    def _write_twins(self, name: str, content: bytes) -> None:
        for path in self._twins(name):
            with replacing(path) as stream:
                stream.write(content)
                stream.flush()
                os.fsync(stream.fileno())

    def _twins(self, name: str) -> list[Path]:
        return [self.memory / name, self.memory / f"{name}.copy"]


def read(path: Path, shape: type[Content]) -> Content | None:
    """Return None for a file that is missing or damaged."""
    return _decode(path.read_bytes(), shape) if path.exists() else None


def version_of(path: Path) -> tuple[int, ...]:
    """Return what changes whenever a file is replaced, for a cache of its content."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return ()
    return status.st_ino, status.st_mtime_ns, status.st_size


def write(path: Path, value: object) -> None:
    write_atomically(path, msgspec.json.encode(value))


def digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()


def answer_digests(
    writing: Writing, questions: Mapping[str, Question], starter: Iterable[str] = ()
) -> dict[str, str]:
    """Digest what a marker sees for each question, but for file names, which an LMS changes."""
    answers = find_answers(writing, questions, starter)
    documents = list(writing.documents.values())
    # An answer may link to a picture that lies beside it, or only say "see my photo".
    pictures = [b for b in writing.blocks if b.kind == "image" and not is_code(b.file)]
    seen = {
        name: answers[name] + pictures if name in answers else writing.blocks for name in questions
    }
    return {
        name: digest([[(block.kind, block.text) for block in blocks], documents])
        for name, blocks in seen.items()
    }


def _decode(content: bytes, shape: type[Content]) -> Content | None:
    try:
        return msgspec.json.decode(content, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
