"""A student or group: who they are, when they handed in, and where their files lie."""

from datetime import datetime

from msgspec import Struct

from grader.submission.tree import Node


class Member(Struct, frozen=True):
    """A person as a platform names them, with ids that other platforms may know too."""

    name: str
    id: str = ""
    email: str = ""


class Student(Struct, frozen=True):
    """Plain data, which a results folder keeps between runs. A new field needs a default."""

    # The name in the download, such as "samplehal". Empty for somebody who sent nothing.
    sent_as: str
    id: str = ""
    # Unique in the class, safe on any filesystem and the same on each run.
    folder: str = ""
    platform: str = "plain"
    members: tuple[Member, ...] = ()
    # Their row in the gradebook, once one has matched them. A group has none.
    listed_as: Member | None = None
    # Naive if the platform gives no zone.
    submitted_at: datetime | None = None
    marked_late: bool = False
    # The platform marks all late work, so what it has not marked was on time.
    marks_late_work: bool = False
    # A number that grows with each upload, or 0 where the platform has none.
    attempt: int = 0
    # What the platform's bulk upload of feedback expects the report to be called.
    feedback_name: str = ""

    @property
    def name(self) -> str:
        return self.listed_as.name if self.listed_as else self.sent_as

    @property
    def sent_nothing(self) -> bool:
        return not self.sent_as

    @property
    def may_be_late(self) -> bool:
        """Whether there is neither a time nor the platform's word that the work was on time."""
        is_on_time = self.marks_late_work and not self.marked_late
        return self.submitted_at is None and not is_on_time

    def is_older_than(self, other: "Student") -> bool:
        """Whether the platform shows that this attempt came before the other."""
        if self.platform != other.platform:
            return False
        if self.submitted_at and other.submitted_at:
            return self.submitted_at < other.submitted_at
        return 0 < self.attempt < other.attempt


class Upload(Struct, frozen=True):
    """A file under the name that its author gave it. A folder's name is not used."""

    name: str
    node: Node


class DownloadEntry(Student, frozen=True):
    """A student in a download. It holds no file's content, so a large class takes little memory."""

    uploads: tuple[Upload, ...] = ()
    # Earlier attempts, newest first. They only supply helper modules that were not sent again.
    earlier: tuple[Upload, ...] = ()
    # For a file that the user named, the folder in which its imports are looked up.
    beside: Node | None = None

    def without_files(self) -> Student:
        return Student(*(getattr(self, field) for field in Student.__struct_fields__))


# An entry for each file or folder that a platform's naming explains, and the rest.
Split = tuple[list[DownloadEntry], list[Node]]
